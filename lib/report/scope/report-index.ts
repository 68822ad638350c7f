import type { NodeId } from '../../kube/ref';
import { nodesById, wiringOf } from '../chains';
import { lazy } from '../../base/collections';
import type { Edge, Report, ReportNode } from '../report';

export interface ReportIndex {
  node(id: NodeId): ReportNode | undefined;
  edgesFrom(id: NodeId): readonly Edge[];
  edgesTo(id: NodeId): readonly Edge[];
}

/** Its maps are built once for each Report, however many scopes are cut from it. */
export function indexOf({ nodes, edges }: Report): ReportIndex {
  const byId = lazy(() => nodesById(nodes));
  const wiring = lazy(() => wiringOf(edges));
  return {
    node: (id) => byId().get(id),
    edgesFrom: (id) => wiring().needs(id),
    edgesTo: (id) => wiring().neededBy(id),
  };
}
