import { byId, placeIn } from '../base/collections';
import type { NodeId } from '../kube/ref';
import type { Report, ReportNode } from './report';

/** By bisection, so it needs no index of a Report that may be replaced in a moment. */
export function nodeById({ nodes }: Pick<Report, 'nodes'>, id: NodeId): ReportNode | undefined {
  const found = nodes[placeIn<{ readonly id: NodeId }>(nodes, { id }, byId)];
  return found?.id === id ? found : undefined;
}
