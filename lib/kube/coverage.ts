import { type GroupKind, kindKey } from './group-kind';

/**
 * - `read`: every object is known, so one that is not there is absent.
 * - `pending`: asked for, with no answer yet.
 * - `not-served`: the API server has no such kind.
 * - `unread`: not asked for, outside `-n`, or not in the dump.
 */
export type Readability = 'read' | 'forbidden' | 'pending' | 'not-served' | 'unread';

export interface KindCoverage {
  /** Holds for every namespace that `namespaces` does not name. */
  readonly status: Readability;
  readonly namespaces?: Readonly<Record<string, Readability>>;
  /** The namespaces in which only some objects were asked for, and all of those were read. */
  readonly partlyRead?: readonly string[];
  /** From discovery, where there is one. */
  readonly resource?: string;
  readonly namespaced?: boolean;
}

/** Which kinds and namespaces could be read, so that absent and forbidden differ. */
export interface Coverage {
  readonly origin: 'cluster' | 'dump' | 'repository' | 'recording';
  /** By `kindKey`. A kind that is not listed is `unread`. */
  readonly kinds: Readonly<Record<string, KindCoverage>>;
}

export function readability(coverage: Coverage, target: GroupKind & { readonly namespace: string }): Readability {
  const key = kindKey(target);
  const kind = Object.hasOwn(coverage.kinds, key) ? coverage.kinds[key] : undefined;
  if (!kind) return 'unread';
  const { namespaces, status } = kind;
  return namespaces && Object.hasOwn(namespaces, target.namespace) ? (namespaces[target.namespace] ?? status) : status;
}
