import { FLUX_KINDS } from '../../flux/kinds';
import { rbacRule } from '../../flux/snippets';
import { kindKey } from '../../kube/group-kind';
import type { BlindSpot } from '../../report/report';
import type { ResolvedGraph } from '../graph/graph';

export function blindSpotsOf({ index: { coverage } }: ResolvedGraph): BlindSpot[] {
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
