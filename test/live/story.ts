import type { KubeObject } from '@/lib/kube/object';
import type { NodeId } from '@/lib/kube/ref';
import type { State } from '@/lib/report/report';
import type { Fate } from './cluster/fates';

/** The whole tree of a commit: the YAML documents of each file. */
export type Files = Readonly<Record<string, readonly object[]>>;

/** A question to the cluster itself, never to Holdup. */
export type Check = (objects: ReadonlyMap<NodeId, KubeObject>) => boolean;

export type Step =
  /** Pushes this tree, and tells the GitRepository, as a webhook would. */
  | { readonly commit: Files }
  | { readonly run: string }
  /** From now on, this is what becomes of the containers of each image. */
  | { readonly images: Readonly<Record<string, Fate>> }
  | { readonly until: Check }
  | { readonly seconds: number };

/** What is so while the fault stands. It follows from the fault, not from what Holdup says. */
export interface Truth {
  /** The one cause, which needs a person. Of several, any may be named, but the same one throughout. */
  readonly cause?: NodeId | readonly NodeId[];
  readonly holdsUp?: readonly NodeId[];
  readonly states?: Readonly<Record<NodeId, State>>;
  /** Each matches the cause's summary, evidence or fix. */
  readonly says?: readonly RegExp[];
  readonly neverSays?: readonly RegExp[];
  /** What may need a person as well while the fault comes on or is repaired, such as a release that has given up. */
  readonly passing?: readonly NodeId[];
}

export interface Story {
  readonly about: string;
  /** The public bug report that it rebuilds. */
  readonly report?: string;
  /** More flags, by controller. */
  readonly flags?: Readonly<Record<string, readonly string[]>>;
  /** Bootstraps a cluster, which becomes healthy. */
  readonly start: readonly Step[];
  /** Ordinary work, which must raise no alarm either. */
  readonly work?: readonly Step[];
  readonly fault?: {
    /** Ends once the cluster shows the fault. */
    readonly inject: readonly Step[];
    /** What to sit through while it stands, such as retries and timeouts. */
    readonly meanwhile?: readonly Step[];
    readonly truth: Truth;
    /** What no printed command can do, such as a commit. Holdup's commands are run after it. */
    readonly repair?: readonly Step[];
    /** Ends the story when Holdup's commands have not brought the cluster back. */
    readonly fallback?: readonly Step[];
  };
}
