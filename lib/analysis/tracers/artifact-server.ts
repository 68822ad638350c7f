import { groupBy, perObject } from '../../base/collections';
import { say } from '../../base/sentence';
import { isExternalArtifact } from '../../flux/kinds/sources';
import { artifactServer, cannotDownload, failsToDownload } from '../../flux/messages/gates';
import { parseId } from '../../flux/parse-id';
import { conditionsOf, trueCondition } from '../../kube/conditions';
import { DEPLOYMENT } from '../../kube/group-kind';
import { isServing } from '../../kube/health/workloads';
import { targetOf } from '../../kube/ref';
import { fullName } from '../../report/words';
import type { Graph, GraphNode } from '../graph/graph';
import { controllerOf } from '../index/controllers';
import { GRACE } from '../index/grace-periods';
import { readControllerLog } from '../words/controller-log';
import { waitersWords } from '../words/waiters';
import { leadToDownController } from './controller-down';
import type { Tracer } from './tracer';

const failedDownload = ({ error, flux, progress }: GraphNode): string | undefined => {
  if (error) return failsToDownload(error.reason, error.message) ? error.message : undefined;
  return progress?.phase === 'waiting' && cannotDownload(flux?.ready?.message ?? '') ? '' : undefined;
};

function serverOf({ index }: Graph, { flux }: GraphNode, message: string) {
  const source = flux && index.sourceOf(flux);
  // An ExternalArtifact is served by whatever generated it.
  const keeper = source && isExternalArtifact(source) ? index.sourceOf(source) : source;
  const controller = keeper && controllerOf(index, keeper);
  const address = artifactServer(message);
  return {
    controller,
    target: controller?.target ?? (address && targetOf(DEPLOYMENT, address.namespace, address.name)),
  };
}

const failuresByServer = perObject((graph: Graph) =>
  groupBy(
    graph.activeFlux.filter(failedDownload),
    (node) => serverOf(graph, node, failedDownload(node) ?? '').target?.id,
  ),
);

/** All that cannot download their artifacts lead to the controller that keeps them. Their sources still say Ready. */
export const artifactServerDown: Tracer = {
  begin: (graph) => ({
    reads: { kinds: [...failuresByServer(graph).keys()].flatMap((id) => (id ? parseId(id) : [])) },
  }),

  trace(node, graph, clock) {
    const message = failedDownload(node);
    if (message === undefined) return undefined;
    const { controller, target: to } = serverOf(graph, node, message);
    if (controller && !isServing(controller.object)) return { behind: [leadToDownController(controller, true)] };
    if (!node.error || !to) return undefined;

    const cameUp = controller && trueCondition(conditionsOf(controller.object), 'Available')?.since;
    // A download goes on trying for a while, so it may report its failure after the controller is back.
    if (
      cameUp &&
      cameUp + GRACE.download >= (node.error.at ?? Infinity) &&
      !clock.hasPassed(cameUp + GRACE.download + (node.flux?.retryInterval ?? 0))
    )
      return { recovered: true };
    const isShared = (failuresByServer(graph).get(to.id)?.length ?? 0) > 1;
    return isShared
      ? { behind: [{ to, hold: { is: 'not-ready', reason: 'its artifact cannot be downloaded' } }] }
      : undefined;
  },

  status({ indexed }, { since }) {
    if (indexed && !isServing(indexed.object)) return undefined;
    return { state: indexed ? 'failed' : 'unknown', message: 'Does not serve its artifacts', since };
  },

  explain: (node, { index }) => ({
    summary: node.indexed
      ? say`${fullName(node)} is running, but the other controllers cannot download artifacts from it.`
      : say`Artifacts cannot be downloaded from ${fullName(node)}, which Holdup cannot see.`,
    outlook: 'needs-action',
    evidence: waitersWords(node),
    fix: [
      {
        text: say`Check that no network policy, proxy or DNS problem stops the other controllers from reaching its Service.`,
      },
      readControllerLog(index, node.target),
    ],
  }),

  carriesRisk: true,
};
