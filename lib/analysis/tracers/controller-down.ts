import { perObject } from '../../base/collections';
import { say } from '../../base/sentence';
import type { Controller } from '../../flux/controller';
import { type FluxObject, hasStatus } from '../../flux/flux-object';
import { at } from '../../kube/fields';
import { DEPLOYMENT } from '../../kube/group-kind';
import { isServing } from '../../kube/health/workloads';
import { kubectl } from '../../kube/kubectl';
import { fullName } from '../../report/words';
import { needsItsController } from '../graph/due';
import { type Graph, isFluxNode } from '../graph/graph';
import { kindsIn } from '../graph/reads';
import { controllersIn, fluxNamespace, stoppedControllerOf } from '../index/controllers';
import { evidence, run } from '../words/explanation';
import type { Lead, Tracer } from './tracer';

const isDown = ({ object }: Controller) => !isServing(object);

const downControllers = perObject(({ index }: Graph) => controllersIn(index).filter(isDown));

const downControllerOf = (graph: Graph, flux: FluxObject): Controller | undefined =>
  downControllers(graph).length && hasStatus(flux) && !flux.suspended
    ? stoppedControllerOf(graph.index, flux)
    : undefined;

/** The lead to a controller that has no ready Pod. */
export const leadToDownController = (controller: Controller, holds: boolean): Lead => ({
  to: controller.target,
  name: controller.name,
  hold: holds ? { is: 'not-ready', reason: 'its controller is down' } : undefined,
});

/** A controller with no ready Pod holds up all that is due from it, or that it left half done. The rest is at risk. */
export const controllerDown: Tracer = {
  begin: (graph) => ({
    reads: { kinds: kindsIn(fluxNamespace(graph.index), DEPLOYMENT) },
    also: downControllers(graph).length
      ? graph.fluxNodes.filter(({ flux }) => downControllerOf(graph, flux)).map(({ target }) => target)
      : [],
  }),

  trace(node, graph) {
    if (!isFluxNode(node) || !node.progress) return undefined;
    const controller = downControllerOf(graph, node.flux);
    if (!controller) return undefined;
    return { behind: [leadToDownController(controller, needsItsController(node))] };
  },

  /** One that is scaled to zero passes kstatus. */
  status: ({ indexed }, { since }) =>
    at(indexed?.object.spec, 'replicas') === 0 ? { state: 'failed', message: 'Scaled to zero', since } : undefined,

  explain: (node) => ({
    summary: say`${fullName(node)} is scaled to zero, so none of its objects is reconciled.`,
    outlook: 'needs-action',
    fix: [run(say`Find out why it was stopped, then start it:`, kubectl('scale', node.target, '--replicas=1'), node)],
  }),

  evidence: ([first]) =>
    first
      ? [
          evidence(
            'analysis',
            first.to,
            say`Until it runs, the status of every object that it reconciles is out of date`,
          ),
        ]
      : [],
  holdsDeletions: true,
  carriesRisk: true,
  isAlwaysCause: true,
};
