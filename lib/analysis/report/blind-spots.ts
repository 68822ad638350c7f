import { FLUX_KINDS, kindKey } from '../../flux/kinds';
import { rbacRule } from '../../flux/snippets';
import type { BlindSpot } from '../../report/report';
import type { Draft } from '../tracers/graph-builder';

export function blindSpotsOf({ world: { coverage } }: Draft): BlindSpot[] {
  return FLUX_KINDS.flatMap((kind) => {
    const { status, namespaces = {} } = coverage.kinds[kindKey(kind)] ?? {};
    const refused = Object.keys(namespaces).filter((namespace) => namespaces[namespace] === 'forbidden');
    return (status === 'forbidden' ? [''] : refused.sort()).map((namespace) => ({
      kind: kind.kind,
      namespace,
      rbacRule: rbacRule(kind, coverage),
    }));
  });
}
