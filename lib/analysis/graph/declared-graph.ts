import type { Carryover } from '../carryover';
import type { DeclaredEdges } from '../edges/draw-edges';
import type { IndexedCluster } from '../index/index-cluster';
import type { Stale } from '../index/stale';
import { bearsOnTarget } from './graph';
import { LazyGraph } from './lazy-graph';
import { isWiredTheSame, wiringOf } from './wiring';

/**
 * The graph of the declared edges, with the stale nodes active. A change of wiring can raise a finding anywhere, so
 * then all are active, and `stale` is undefined.
 */
export function declaredGraph(
  cluster: IndexedCluster & { readonly stale: Stale },
  { needs }: DeclaredEdges,
  last: Carryover | undefined,
): { readonly graph: LazyGraph; readonly stale: Stale } {
  const kept = cluster.stale && last && isWiredTheSame(cluster, last.declared.needs, needs) ? last.wiring : undefined;
  const graph = new LazyGraph(cluster, needs, kept ?? wiringOf(cluster, needs));
  const stale = kept && cluster.stale;
  const nodes = stale ? [...stale].flatMap((id) => graph.find(id) ?? []) : graph.nodes;
  for (const node of nodes) graph.activate(node);
  if (stale) for (const { edges } of nodes) for (const edge of edges) if (bearsOnTarget(edge)) graph.activate(edge.to);
  return { graph, stale };
}
