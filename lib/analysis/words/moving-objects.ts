import { pruneWarning } from '../../report/prune-warning';
import type { FixStep } from '../../report/report';
import { fullName } from '../../report/words';
import type { ResolvedNode } from '../graph/graph';

/** The step that goes with advice to take objects out of an applier. Only a Kustomization can have pruning off. */
export const beforeMovingFrom = (applier: ResolvedNode | undefined): FixStep[] =>
  applier?.flux?.rules.applies && applier.flux.spec.prune !== false ? [{ text: pruneWarning(fullName(applier)) }] : [];
