import type { Draft } from '../tracers/graph-builder';
import type { Root } from '../causes/root-causes';
import type { Vertex } from '../graph/graph';
import type { FindingCode, FixStep, Severity } from '../../report/report';
import type { Sentence } from '../../report/sentence';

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
