import type { Draft } from '../graph/build/draft';
import type { Root } from '../graph/build/root-causes';
import type { Vertex } from '../graph/build/vertex';
import type { FindingCode, FixStep, Severity } from '../graph/report';
import type { Sentence } from '../graph/sentence';

export interface Fault {
  readonly code: FindingCode;
  readonly severity: Severity;
  /** Every party, the Flux object to edit first. */
  readonly parties: readonly Pick<Vertex, 'id'>[];
  readonly message: Sentence;
  readonly fix: readonly FixStep[];
}

/** A rule that cannot be sure stays silent or says `info`. */
export type Rule = (draft: Draft, roots: readonly Root[]) => Fault[];
