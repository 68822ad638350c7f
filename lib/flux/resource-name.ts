import type { Coverage } from '../kube/coverage';
import { type GroupKind, guessResource, kindKey } from '../kube/group-kind';
import { fluxKindNamed, isFluxKind } from './kinds';

/** The plural that RBAC rules use. For a kind that discovery has not named, it is guessed. */
export const resourceName = (kind: GroupKind, coverage: Coverage | undefined): string =>
  coverage?.kinds[kindKey(kind)]?.resource ??
  (isFluxKind(kind) ? fluxKindNamed(kind.kind)?.resource : undefined) ??
  guessResource(kind.kind);
