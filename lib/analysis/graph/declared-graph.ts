import type { DeclaredEdges } from '../edges/draw-edges';
import type { Basis } from '../index/basis';
import type { IndexedCluster } from '../index/index-cluster';
import { bearsOnTarget } from './graph';
import { LazyGraph } from './lazy-graph';
import { isWiredTheSame, wiringOf } from './wiring';

/**
 * The graph of the declared edges, with the stale nodes active. A change of wiring can raise a finding anywhere, so
 * after one all nodes are active and the later stages have no basis.
 */
export function declaredGraph(cluster: IndexedCluster, { needs }: DeclaredEdges, given: Basis | undefined) {
  const basis = given && isWiredTheSame(cluster, needs, given) ? given : undefined;
  const graph = new LazyGraph(cluster, needs, basis?.wiring ?? wiringOf(cluster, needs));
  const nodes = basis ? [...basis.stale].flatMap((id) => graph.find(id) ?? []) : graph.nodes;
  for (const node of nodes) graph.activate(node);
  if (basis) for (const { edges } of nodes) for (const edge of edges) if (bearsOnTarget(edge)) graph.activate(edge.to);
  return { graph, basis };
}
