import type { FINDING_TITLES } from './finding-titles';
import type { NodeId } from '../kube/ref';
import type { Location, Unread } from '../flux/repository-facts';
import { plain, type Sentence } from '../base/sentence';

export const STATES = [
  'failed',
  'missing',
  'blocked',
  'terminating',
  'suspended',
  'unknown',
  'progressing',
  'declared',
  'ready',
] as const;
export type State = (typeof STATES)[number];

export const EDGE_TYPES = ['dependsOn', 'source', 'healthCheck', 'input', 'appliedBy', 'needs'] as const;
export type EdgeType = (typeof EDGE_TYPES)[number];

/** Worst first. */
export const OUTLOOKS = ['deadlock', 'needs-action', 'self-heals'] as const;
export type Outlook = (typeof OUTLOOKS)[number];

/** Worst first. */
export const SEVERITIES = ['error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

export type FindingCode = keyof typeof FINDING_TITLES;

/** Times are ISO strings. No text holds a relative time, so a Report changes only when its facts do. */
export interface Report {
  readonly schemaVersion: 1;
  readonly observedAt: string;
  /** Sorted by id. */
  readonly nodes: readonly ReportNode[];
  /** Sorted by `from`, then `to`, then `type`; the three together are unique. */
  readonly edges: readonly Edge[];
  /** Ranked: those that need a person first, then by how much they hold up. */
  readonly causes: readonly Cause[];
  readonly findings: readonly Finding[];
  /** Flux kinds that could not be read. While there is one, no causes does not mean that all is well. */
  readonly blindSpots: readonly BlindSpot[];
}

export interface ReportNode {
  readonly id: NodeId;
  readonly group: string;
  readonly kind: string;
  /** Empty when cluster-scoped. */
  readonly namespace: string;
  readonly name: string;
  readonly state: State;
  /** One line of why. */
  readonly message: string;
  /** The same line, when it mentions other nodes. */
  readonly messageParts?: Sentence;
  readonly blockedBy: readonly NodeId[];
  readonly rootCauses: readonly NodeId[];
  /** On a Ready node: the causes upstream of it, or the unhealthy workloads that it owns. */
  readonly atRisk?: readonly NodeId[];
  /** When it entered this state, as far as is known. */
  readonly since?: string;
  /** Where it has been in other states since it was last ready: when the first of them began. */
  readonly notReadySince?: string;
  /** For a Flux object that is not ready: held at a gate, free to go at its next retry, or at work (health checks too). */
  readonly activity?: 'gated' | 'awaiting-retry' | 'working';
  /** On a node that is progressing or terminating: it is paused, awaits approval, or has not moved for too long. */
  readonly stuck?: true;
  /** On a node that awaits its retry: its last run failed, and what that lacked is there now. */
  readonly lastRunFailed?: true;
  /** On a blocked Flux object: its last run failed, and the reason is still there. */
  readonly failing?: true;
  /** The revision last applied or, on a source, held. */
  readonly revision?: string;
  /** The revision that its source offers, when that is another. */
  readonly availableRevision?: string;
  /** The Git revision that `revision` was built from, for an OCI artifact or a chart. */
  readonly originRevision?: string;
  /** A newer revision than `revision` that it has applied, and whose health checks are running or have failed. */
  readonly checkingRevision?: string;
  /** On a Flux object that is not ready: its present spec has never been reconciled with success. */
  readonly specPending?: true;
  /** It has a new revision or spec that its controller has yet to try. */
  readonly untried?: true;
  /** How many of its workloads and Flux objects Holdup has not seen, and Flux has not found healthy either. */
  readonly unverified?: number;
  /** On an object that has to pass a `dependsOn`: how often its controller looks again. */
  readonly requeueSeconds?: number;
  /** On a source of manifests: when it fetched `revision`, the web page of its Git repository, and its branch. */
  readonly fetchedAt?: string;
  readonly repositoryUrl?: string;
  readonly branch?: string;
  readonly labels?: Readonly<Record<string, string>>;
  /** Other namespaces that it applies into: `targetNamespace`, its inventory, workloads that carry its owner labels. */
  readonly appliesTo?: readonly string[];
  readonly inventory?: { readonly total: number; readonly unreadable: number };
  /** Whether deleting it now would remove what it applied. Absent where that is not known. */
  readonly prunes?: boolean;
  /** On an `unknown` node that RBAC hides from Holdup: the rule to add, as YAML. */
  readonly rbacRule?: string;
  readonly location?: Location;
  /** On an applier in a checkout whose output is not wholly known. */
  readonly unread?: Unread;
  /** Set by scoping: the viewer may learn its name and state, and no more. */
  readonly restricted?: true;
}

/** Runs `from` the node that needs `to` the node that it needs. */
export interface Edge {
  readonly from: NodeId;
  readonly to: NodeId;
  readonly type: EdgeType;
  readonly blocking: boolean;
  /** Why it blocks. It may quote either end. */
  readonly reason?: string;
  /** Set on a `dependsOn` that also waits for the same revision, and so orders updates as well as first installs. */
  readonly checksRevision?: true;
  /** Set on a `dependsOn` that has a `readyExpr`, which need not wait for its target to be Ready. */
  readonly readyExpr?: 'asks-for-ready' | 'other';
  /** Set where the edge orders nothing: an optional input, an existence-only check, a health check that proves nothing. */
  readonly weak?: true;
}

export interface Evidence {
  /** Where it was read. `pod` and `event` take the right to read those kinds beside the node. */
  readonly source: 'status' | 'pod' | 'event' | 'expression' | 'analysis';
  readonly about: NodeId;
  readonly text: Sentence;
}

export interface FixStep {
  readonly text: Sentence;
  /** Ready to paste into a POSIX shell. */
  readonly command?: string;
  readonly yaml?: string;
  /** The nodes that `command` and `yaml` name or quote. A command runs in the cluster of the first. */
  readonly names?: readonly NodeId[];
}

/** The fault came with a commit after `lastGood`, up to and including `firstBad`. */
export interface BlamedCommit {
  readonly lastGood: string;
  readonly firstBad: string;
  readonly compareUrl?: string;
  /** The Kustomization whose revisions these are, and its source. */
  readonly applier: NodeId;
  readonly source?: NodeId;
}

export interface Cause {
  /** One node, or the members of a cycle, sorted. The first stands for the cause in URLs and metrics. */
  readonly nodes: readonly NodeId[];
  readonly summary: string;
  readonly evidence: readonly string[];
  readonly outlook: Outlook;
  /** Set beside `self-heals` when what would confirm it could not be read. Nobody is needed yet, and nothing is promised. */
  readonly unconfirmed?: true;
  readonly fix: string;
  readonly blocks: readonly NodeId[];
  readonly atRisk: readonly NodeId[];
  readonly since?: string;
  /** The next moment at which Flux acts on it by itself. */
  readonly next?: { readonly event: 'retry' | 'timeout'; readonly at: string };
  /** Set when it needs a person, and the cluster shows that a commit brought it. */
  readonly commit?: BlamedCommit;
  /** What `summary`, `evidence` and `fix` were written from. */
  readonly parts: {
    readonly summary: Sentence;
    readonly evidence: readonly Evidence[];
    readonly fix: readonly FixStep[];
  };
  /** Set by scoping: the real cause lies at or behind `nodes`, where the viewer may not look. */
  readonly restricted?: true;
}

export interface Finding {
  readonly code: FindingCode;
  readonly severity: Severity;
  /** Every party, the Flux object to edit first. */
  readonly nodes: readonly NodeId[];
  readonly message: string;
  readonly fix: string;
  readonly parts: { readonly message: Sentence; readonly fix: readonly FixStep[] };
  readonly location?: Location;
}

export interface BlindSpot {
  readonly kind: string;
  /** Empty when it is the whole cluster. */
  readonly namespace: string;
  readonly rbacRule: string;
}

export const edgeKey = ({ from, to, type }: Edge): string => `${from} ${to} ${type}`;

export const findingKey = ({ code, nodes, message }: Finding): string => `${code} ${nodes.join(' ')} ${message}`;

export const causeId = (cause: Pick<Cause, 'nodes'>): NodeId => cause.nodes[0] ?? '';

export const needsPerson = ({ outlook }: Pick<Cause, 'outlook'>): boolean => outlook !== 'self-heals';

/** Those that need a person first, then by how much they hold up. */
export const byRank = (a: Cause, b: Cause): number =>
  Number(needsPerson(b)) - Number(needsPerson(a)) ||
  b.blocks.length - a.blocks.length ||
  b.atRisk.length - a.atRisk.length;

const fixText = (steps: readonly FixStep[]): string =>
  steps.flatMap((step) => [plain(step.text), step.command ?? [], step.yaml ?? []].flat()).join('\n');

/** The plain fields of a cause, written from its parts. */
export const causeText = (parts: Cause['parts']): Pick<Cause, 'summary' | 'evidence' | 'fix' | 'parts'> => ({
  summary: plain(parts.summary),
  evidence: parts.evidence.map((item) => plain(item.text)),
  fix: fixText(parts.fix),
  parts,
});

/** The plain fields of a finding, written from its parts. */
export const findingText = (parts: Finding['parts']): Pick<Finding, 'message' | 'fix' | 'parts'> => ({
  message: plain(parts.message),
  fix: fixText(parts.fix),
  parts,
});

/** For building one of the above. */
export type Writable<T> = { -readonly [Key in keyof T]: T[Key] };
