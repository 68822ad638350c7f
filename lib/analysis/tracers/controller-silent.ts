import { groupBy, perObject } from '../../base/collections';
import { say } from '../../base/sentence';
import type { NodeId, Target } from '../../kube/ref';
import { fullName, listed } from '../../report/words';
import { isDue } from '../graph/due';
import { tracerOf } from '../graph/edge-facts';
import { blockingEdgesTo, type Graph, type GraphNode } from '../graph/graph';
import { isHeldByLiveController, overdueStep } from '../graph/overdue';
import { Clock } from '../index/clock';
import { controllerTarget, isNotInstalled, silentRefusalOf } from '../index/controllers';
import type { FluxEntry } from '../index/index-cluster';
import { readControllerLog } from '../words/controller-log';
import { evidence } from '../words/explanation';
import { mayBeRefused } from '../words/may-be-refused';
import type { Tracer } from './tracer';

/** An object that its controller keeps retrying, or ignores by its flags, says nothing about that controller's health. */
function isOverdue(graph: Graph, node: GraphNode & FluxEntry, clock: Clock): boolean {
  const { flux, progress } = node;
  if (!progress || flux.suspended || flux.deleting) return false;
  if (progress.phase !== 'ready' && !isDue(node) && !(progress.atWork && !progress.failure)) return false;
  const overdue = overdueStep(graph, node, progress, clock);
  return (
    !!overdue &&
    !silentRefusalOf(graph.index, flux) &&
    !(overdue.what === 'retry' && isHeldByLiveController(graph.index, flux, overdue.due))
  );
}

/** The overdue objects of each controller that has several. A single one is its own cause. */
const overdueByController = perObject((graph: Graph): ReadonlyMap<NodeId, Target> => {
  // The stage that gives states asks about the same moments, and notes when to look again.
  const clock = new Clock(graph.now);
  const overdue = graph.activeFlux.filter((node) => isOverdue(graph, node, clock));
  const groups = groupBy(overdue, ({ flux }) => controllerTarget(graph.index, flux).id);
  return new Map(
    [...groups.values()]
      .filter((group) => group.length > 1)
      .flat()
      .map(({ id, flux }) => [id, controllerTarget(graph.index, flux)]),
  );
});

/** Objects that are long overdue lead to their controller, also where its Deployment cannot be read or looks well. */
export const controllerSilent: Tracer = {
  begin: (graph) => ({ also: [...overdueByController(graph).keys()].flatMap((id) => graph.find(id)?.target ?? []) }),

  trace({ id, flux, edges }, graph) {
    const to = overdueByController(graph).get(id);
    // A controller that is down, or has no free worker, has been found by now.
    if (!to || edges.some((edge) => edge.hold && tracerOf(edge))) return undefined;
    return {
      behind: [
        {
          to,
          name: flux?.rules.controller,
          hold: { is: 'not-ready', reason: 'its controller is long overdue in reconciling it' },
        },
      ],
    };
  },

  status({ indexed, target }, { since }, { index }) {
    if (indexed) return { state: 'failed', message: 'Running, but not reconciling its objects', since };
    return isNotInstalled(index, target)
      ? { state: 'missing', message: 'Is not installed' }
      : { state: 'unknown', message: 'Not visible, and not reconciling its objects' };
  },

  explain(node, graph) {
    const waiters = blockingEdgesTo(node).map(({ from }) => from);
    const summary = node.indexed
      ? say`${fullName(node)} is running, but several of its objects are long overdue: it may be stuck or overloaded.`
      : node.state === 'missing'
        ? say`${fullName(node)} is not installed, so none of its objects is reconciled.`
        : say`Several objects are long overdue, so ${fullName(node)}, which Holdup cannot see, may be down or overloaded.`;
    return {
      summary,
      outlook: 'needs-action',
      evidence: [
        evidence('analysis', node, say`Overdue: ${listed(waiters.slice(0, 4).map(fullName))}`),
        ...waiters.flatMap((waiter) => mayBeRefused(graph, waiter)).slice(0, 1),
      ],
      fix: [readControllerLog(graph.index, node.target)],
    };
  },
};
