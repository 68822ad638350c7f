import { perObject } from '../../base/collections';
import { quote, say } from '../../base/sentence';
import type { Controller } from '../../flux/controller';
import { hasStatus } from '../../flux/flux-object';
import { conditionsOf, trueCondition } from '../../kube/conditions';
import { at, records, time } from '../../kube/fields';
import { betweenCrashes } from '../../kube/health/pods';
import { isServing } from '../../kube/health/workloads';
import type { NodeId } from '../../kube/ref';
import { fullName } from '../../report/words';
import { repair } from '../causes/workload-repair';
import { needsItsController } from '../graph/due';
import { type Graph, isFluxNode } from '../graph/graph';
import { controllerOf, controllersIn } from '../index/controllers';
import { GRACE } from '../index/grace-periods';
import { evidence } from '../words/explanation';
import { leadToDownController } from './controller-down';
import type { Tracer } from './tracer';

/** It became available a short while ago, and not by a rollout. */
function hasJustComeBack({ object }: Controller, now: number): boolean {
  const back = trueCondition(conditionsOf(object), 'Available')?.since ?? 0;
  const rollout = records(at(object.status, 'conditions')).find(({ type }) => type === 'Progressing');
  return back > (time(rollout?.lastUpdateTime) ?? Infinity) + GRACE.sameApply && now < back + GRACE.passing;
}

const justBack = perObject(({ index, now }: Graph) =>
  controllersIn(index)
    .filter((controller) => isServing(controller.object) && hasJustComeBack(controller, now))
    .flatMap(({ target }) => index.get(target.id) ?? []),
);

function crashOf(graph: Graph, id: NodeId) {
  const deployment = justBack(graph).find(({ target }) => target.id === id);
  const pods = deployment ? graph.index.podsOf(deployment) : [];
  return pods.flatMap(({ object }) => betweenCrashes(object) ?? []).find(({ until }) => until > graph.now);
}

const crashes = perObject(
  (graph: Graph) =>
    new Map(
      justBack(graph).flatMap(({ target }) => {
        const crash = crashOf(graph, target.id);
        return crash ? [[target.id, crash] as const] : [];
      }),
    ),
);

/** A controller that runs out of memory is ready for a while after each restart, and is the same cause meanwhile. */
export const controllerCrashing: Tracer = {
  begin: (graph) => ({
    reads: { podsOf: justBack(graph) },
    also: crashes(graph).size ? graph.fluxNodes.map(({ target }) => target) : [],
  }),

  trace(node, graph, clock) {
    if (!crashes(graph).size || !isFluxNode(node) || !hasStatus(node.flux) || node.flux.suspended) return undefined;
    const controller = controllerOf(graph.index, node.flux);
    const crash = controller && crashes(graph).get(controller.target.id);
    if (!crash || clock.hasPassed(crash.until)) return undefined;
    return { behind: [leadToDownController(controller, needsItsController(node))] };
  },

  status: (_, { since }) => ({ state: 'failed', message: 'Keeps crashing', since }),

  explain(node, graph) {
    const trouble = crashOf(graph, node.id)?.trouble;
    return {
      summary: say`${fullName(node)} keeps crashing, and has only just started again.`,
      outlook: 'needs-action',
      evidence: trouble
        ? [
            evidence(
              'pod',
              node,
              say`Pod ${quote(node.id, `${trouble.pod.metadata.name}: last exit: ${trouble.lastExit}`)}`,
            ),
          ]
        : [],
      fix: repair(node, trouble),
    };
  },

  holdsDeletions: true,
  carriesRisk: true,
  isAlwaysCause: true,
};
