import { latest } from '../../base/duration';
import { conditionsOf } from '../../kube/conditions';
import { at, time } from '../../kube/fields';
import { isJob } from '../../kube/group-kind';
import type { ResolvedGraph, ResolvedNode } from '../graph/graph';
import { Clock } from '../index/clock';
import { GRACE } from '../index/grace-periods';
import type { IndexedObject } from '../index/indexed-object';
import { unreadEvidence } from '../index/unread-evidence';
import type { TimesInState } from './since';

/** A StatefulSet or a DaemonSet has no conditions, so only its Pods date its last step. */
function lastStepOf({ index }: ResolvedGraph, indexed: IndexedObject): number | undefined {
  return index.podsOf(indexed).reduce<number | undefined>((last, { object }) => {
    const changes = conditionsOf(object).map(({ since }) => since);
    return latest(last, time(object.metadata.creationTimestamp), ...changes);
  }, undefined);
}

function isStuck(graph: ResolvedGraph, node: ResolvedNode, since: number | undefined, clock: Clock): boolean {
  const { state, status, indexed } = node;
  const { why } = status;
  if (state === 'terminating') return since !== undefined && clock.hasPassed(since + GRACE.timeout);
  if (state !== 'progressing' || !indexed) return false;
  if (why.is === 'approval') return true;
  if (why.is !== 'unhealthy') return false;
  if (at(indexed.object.spec, 'paused') === true) return true;
  // A Job may run for as long as it likes.
  if (isJob(node.target) && why.troubles.every(({ is }) => is === 'not-ready')) return false;
  if (!conditionsOf(indexed.object).length && unreadEvidence(graph.index, indexed)) return false;
  const moved = latest(since, status.since, lastStepOf(graph, indexed));
  return moved !== undefined && clock.hasPassed(moved + GRACE.passing);
}

/** The nodes that look to be on their way and are not. */
export function findStuck(graph: ResolvedGraph, since: TimesInState) {
  const clock = new Clock(graph.now);
  const nodes: ReadonlySet<ResolvedNode> = new Set(
    graph.active.filter((node) => node.state !== 'ready' && isStuck(graph, node, time(since(node)), clock)),
  );
  return { nodes, recheckAt: clock.recheckAt };
}
