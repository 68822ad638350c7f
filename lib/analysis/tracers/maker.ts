import { isApplier } from '../../flux/flux-object';
import { failsToApply } from '../../flux/messages/errors';
import { isConfig } from '../../kube/group-kind';
import type { Target } from '../../kube/ref';
import { saysReady } from '../../kube/third-party/own-error';
import type { Graph, GraphNode } from '../graph/graph';
import { heldUpBy, timeLimitOf } from '../graph/waits';
import { makerKinds, makersOf } from '../index/makers';
import type { Lead, Tracer } from './tracer';

/** One that has got as far as its health checks has applied all that it will. */
function heldUpAppliers({ activeFlux, ownership }: Graph, made: Target): GraphNode[] {
  const lister = ownership.listedBy(made.id);
  if (lister) return lister.error || lister.progress?.phase === 'waiting' || lister.flux.suspended ? [lister] : [];
  return activeFlux.filter(
    ({ flux, progress }) => isApplier(flux) && !flux.kubeConfig && failsToApply(progress?.failure?.message ?? '', made),
  );
}

/** What is to make a Secret or ConfigMap that `node` waits for, as far as that is not ready. */
export function unreadyMakers(graph: Graph, node: GraphNode, made: Target): Lead[] {
  const makers = makersOf(graph.index, made)
    .filter(({ flux, object, target }) =>
      flux ? graph.find(target.id)?.progress?.phase !== 'ready' : !saysReady(object),
    )
    .map(({ target }) => target);
  const waiters = new Set([...heldUpBy(node)].map(({ id }) => id));
  const hold = { is: 'not-ready', reason: `it should create the ${made.kind}`, ...timeLimitOf(node) } as const;
  return (makers.length ? makers : heldUpAppliers(graph, made).map(({ target }) => target))
    .filter(({ id }) => !waiters.has(id))
    .map((to) => ({ to, hold }));
}

/** A missing Secret or ConfigMap leads to what is to make it. */
export const maker: Tracer = {
  trace(node, graph) {
    const { target, indexed, remote } = node;
    if (!isConfig(target) || indexed || remote || !node.incoming.some(({ hold }) => hold?.is === 'not-found'))
      return undefined;
    return { reads: { kinds: makerKinds(target) }, behind: unreadyMakers(graph, node, target) };
  },
};
