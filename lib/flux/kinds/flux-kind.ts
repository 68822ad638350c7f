import type { Condition } from '../../kube/conditions';
import type { Fields } from '../../kube/fields';
import type { GroupKind } from '../../kube/group-kind';
import type { KubeObject } from '../../kube/object';
import type { NodeId, Ref, Target } from '../../kube/ref';
import type { Failure, Retry } from '../failure';
import type { FluxObject } from '../flux-object';
import type { ErrorRule } from '../messages/diagnosis';
import type { Progress } from '../progress';

/** All that differs from one of Flux's kinds to the next. Each kind has one module, and a line in `index.ts`. */
export interface FluxKind extends GroupKind {
  readonly resource: string;
  readonly shortNames: readonly string[];
  /** The usual name of its controller's Deployment. */
  readonly controller: string;
  readonly references: ReferenceRules;
  readonly gates: GateRules;
  /** Undefined for a kind that applies nothing to a cluster. */
  readonly applies: ApplyRules | undefined;
  /** Whether deleting it removes what it made, unless it is suspended. Absent where it makes nothing, or that is not known. */
  prunes?(spec: Fields): boolean;
  readonly progress: ProgressRules;
  readonly messages: MessageRules;
  readonly commands: CommandRules;
}

export interface ReferenceRules {
  /** What its `dependsOn` may name. */
  readonly dependsOn: 'nothing' | 'own-kind' | 'any-kind';
  /** What must hold an artifact before it can work, as `{ kind, name, namespace? }`. */
  sources(spec: Fields, owner: Ref): readonly unknown[];
  /** The Secret that it writes. */
  output?(flux: FluxObject): Target | undefined;
  /** Where it makes its own source: the reference that it writes into that one. */
  indirectSource?(spec: Fields): unknown;
  /** The sources that it makes for others, in its own namespace. */
  artifacts?(spec: Fields, owner: Ref): readonly Target[];
  /** The Git repository whose commits its revisions are. */
  gitUrl?(spec: Fields): string;
  /** The branch that it follows. */
  branch?(spec: Fields): string;
  /** It works with its source's credentials. */
  readonly borrowsCredentials?: true;
}

export interface GateRules {
  /** What keeps a source that exists from letting it through. */
  source(source: FluxObject, consumer: FluxObject): 'no-artifact' | 'not-ready' | undefined;
  /** The Secret with a dependency's outputs, which its message says that it waits for. */
  awaitedOutputs?(flux: FluxObject): Target | undefined;
  /** Its `dependsOn` also waits for a dependency on the same source to reach that source's revision. */
  readonly comparesRevisions: boolean;
}

export interface ApplyRules {
  /** The prefix of the two labels with which it marks what it applies. */
  readonly ownerLabel: string;
  /** How to stop it from deleting the objects that are taken out of it. */
  readonly pruneOptOut: string;
  /** Whether it waits for the health of all that it applies. */
  waits(spec: Fields, status: Fields): boolean;
  /** Whether its wait passes over an object. */
  skips?(flux: FluxObject, target: GroupKind, object: KubeObject): boolean;
  /** Whether its apply leaves an existing object alone. From Flux 2.7 on, it does not wait for those. */
  leavesAlone?(object: KubeObject): boolean;
  /** It builds `spec.path` of its source, at each new revision. */
  readonly buildsPath?: true;
  /** Its inventory lists all that it waits for, from before the wait begins. */
  readonly inventoryIsComplete?: true;
  readonly readsHealthChecks?: true;
  /** The minor version of Flux 2 from which it takes `healthCheckExprs`. */
  readonly expressionsSince?: number;
  /** Whether it is meant to share an object with another applier. */
  sharesOwnership?(id: NodeId): boolean;
}

export interface ProgressRules {
  hasStatus(spec: Fields): boolean;
  /** The annotation that suspends it when set to `disabled`, for a kind that has one. */
  readonly suspendAnnotation?: string;
  timeout(object: KubeObject, interval: number): number;
  /** How far past its timeout a run may rightly go. Undefined where nothing limits a run. */
  overrun(flux: FluxObject): number | undefined;
  isAtWork(flux: FluxObject): boolean;
  /** Of one that is at work: whether it has come as far as waiting for health. */
  isCheckingHealth(flux: FluxObject): boolean;
  /** Of one that is at work: whether this can be a routine re-run. */
  mayBeRoutine(flux: FluxObject): boolean;
  /** The revision that its status says it is working on. */
  announcedRevision(flux: FluxObject): string | undefined;
  /** What it last applied or, as a source, holds. */
  revision(flux: FluxObject): string;
  /** The Git revision that this was built from, where it is another and its status says so. */
  originRevision(flux: FluxObject): string;
  isAtRevision(revision: string, offered: string): boolean;
  /** When its status last recorded a run. */
  lastRun(flux: FluxObject): number | undefined;
  /** The failure that Ready=False, or Stalled, stands for. */
  shownFailure(flux: FluxObject, shown: Condition): Failure;
  /** What it still shows, while it is at work again, of a failed attempt at the same thing. */
  earlierFailure(flux: FluxObject, retry: Retry): Failure | undefined;
  /** Whether a run that has reached its health checks has got past this failure. */
  hasGotPast(failure: Failure): boolean;
  /** The failure that it will meet again once a gate lets it through, since nothing has changed. */
  failureBehindGate?(flux: FluxObject, offered: string | undefined, before: Progress | undefined): Failure | undefined;
  /** When it tries again, for a kind that retries on a timer and does not back off. */
  retryAt?(flux: FluxObject, failure: Failure): number | undefined;
  /** The id of a plan that waits for a person, or '' where it has none. */
  pendingPlan?(flux: FluxObject): string | undefined;
}

export interface MessageRules {
  /** Whether a failure is that of its wait for health. */
  isHealthFailure(flux: FluxObject, failure: Failure): boolean;
  /** The first rule that knows an error words it. */
  readonly errors: readonly ErrorRule[];
  /** Goes before an error that no rule knows. */
  readonly failureVerb: string;
  /** Goes before its revision once it is Ready. */
  readonly readyVerb: string;
  atWork(flux: FluxObject, progress: Progress): string;
}

export interface CommandRules {
  /** What the `flux` CLI calls it, if it knows the kind. */
  readonly noun: string | undefined;
  readonly takesWithSource: boolean;
  /** The flag of `flux reconcile` without which it would not apply again. */
  readonly forceFlag?: string;
  /** It gives up after its retries, until it is reset. */
  readonly resets?: true;
}
