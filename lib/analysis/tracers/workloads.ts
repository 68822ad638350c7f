import { conditionsOf, trueCondition } from '../../kube/conditions';
import { at } from '../../kube/fields';
import { isPod, isWorkload } from '../../kube/group-kind';
import type { Hold } from '../graph/edge-facts';
import type { Graph, GraphNode } from '../graph/graph';
import { timeLimitOf } from '../graph/waits';
import { isDeclared } from '../index/index-cluster';
import { type IndexedObject, polledHealth } from '../index/indexed-object';

// What the tracers that look behind a workload share.

export const isAwaited = ({ incoming }: GraphNode): boolean => incoming.some(({ hold }) => hold);
export const wasGivenUp = (node: GraphNode): boolean => !!timeLimitOf(node).gaveUp;

export const isUnhealthyWorkload = ({ index, now }: Graph, indexed: IndexedObject): boolean =>
  (isWorkload(indexed.target) || isPod(indexed.target)) &&
  !isDeclared(index, indexed.object) &&
  polledHealth(indexed, now).status !== 'Current';

/** Those that are neither ready nor finished. */
export const unreadyPodsOf = ({ index }: Graph, workload: IndexedObject): IndexedObject[] =>
  index
    .podsOf(workload)
    .filter(({ object }) => !['Succeeded', 'Failed'].includes(String(at(object.status, 'phase'))))
    .filter(({ object }) => !trueCondition(conditionsOf(object), 'Ready'));

/** A hold that passes on the time limit of those that wait for the node. */
export const holdBehind = (node: GraphNode, reason: string, is: Hold['is'] = 'not-ready'): Hold => ({
  is,
  reason,
  ...timeLimitOf(node),
});
