import { perObject } from '../../base/collections';
import type { Sentence } from '../../base/sentence';
import type { FindingCode, FixStep, Severity } from '../../report/report';
import type { FluxNode, ResolvedGraph, ResolvedNode } from '../graph/graph';
import type { RootCause } from '../states/roots';

export interface FindingFacts {
  readonly code: FindingCode;
  readonly severity: Severity;
  /** Every party, the Flux object to edit first. */
  readonly parties: readonly Pick<ResolvedNode, 'id'>[];
  readonly message: Sentence;
  readonly fix: readonly FixStep[];
}

/**
 * A rule that cannot be sure stays silent or says `info`. It need only look at the active nodes: the first party of a
 * finding stays active, and a change of wiring makes all nodes active.
 */
export type FindingRule = (graph: ResolvedGraph, roots: readonly RootCause[]) => FindingFacts[];

export const failingNodes = perObject(({ activeFlux }: ResolvedGraph): readonly FluxNode[] =>
  activeFlux.filter(({ progress }) => progress?.failure),
);
