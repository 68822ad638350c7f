import type { Spoke } from '../analysis/spokes/spoke';
import type { Wants } from '../analysis/wants';
import type { Connection } from '../api/connection';
import type { RepositoryFacts } from '../flux/repository-facts';
import type { Coverage } from '../kube/coverage';
import type { KubeObject } from '../kube/object';
import type { Finding } from '../report/report';

export interface Observation {
  /** Trimmed by `trim`. An object that has not changed keeps its identity from one observation to the next. */
  readonly objects: readonly KubeObject[];
  readonly coverage: Coverage;
  /** The input's own clock, in milliseconds since the epoch. */
  readonly now: number;
  /** The kubeconfig context, where it was chosen by a flag and so need not be the current one. */
  readonly context?: string;
  /** The list keeps its identity until one of them changes. */
  readonly spokes?: readonly Spoke[];
  readonly repository?: RepositoryFacts;
  /** What only the input can tell, such as a path that does not build. The analysis merges them with its own. */
  readonly findings?: readonly Finding[];
}

/** A cluster, a dump, a checkout or a recording. */
export interface Input {
  readonly name: string;
  readonly origin: Coverage['origin'];
  /** What was skipped or assumed on opening, to be shown once. */
  readonly notes?: readonly string[];
  /** What the present observation leaves out, though it was asked for. */
  caveat?(): string | undefined;
  /** `onChange` is called after each change of the observation or the connection; the caller batches. */
  start(onChange: () => void): void;
  /** Undefined until the first complete read. */
  observe(): Observation | undefined;
  connection(): Connection;
  /** For an input whose time is not the wall's: milliseconds since the epoch, and how fast they pass. */
  clock?(): { readonly now: number; readonly speed: number };
  /** What happened before the moment at which it opens. To be read through once, before `start`. */
  past?(): Iterable<Observation>;
  want(wants: Wants): void;
  /** Resolves once the first read and all that is wanted have been answered, or have failed. */
  settled(): Promise<void>;
  stop(): Promise<void>;
}
