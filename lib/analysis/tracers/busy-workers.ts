import { groupBy, perObject } from '../../base/collections';
import { MINUTE } from '../../base/duration';
import { quote, say } from '../../base/sentence';
import { reachable } from '../../base/traverse';
import type { Controller } from '../../flux/controller';
import { isApplier } from '../../flux/flux-object';
import { isServing } from '../../kube/health/workloads';
import type { NodeId } from '../../kube/ref';
import { fullName, listed } from '../../report/words';
import { isDue } from '../graph/due';
import { tracerOf } from '../graph/edge-facts';
import type { Graph, GraphNode } from '../graph/graph';
import { controllerOf, silentRefusalOf } from '../index/controllers';
import type { FluxEntry } from '../index/index-cluster';
import { evidence } from '../words/explanation';
import { whereDeclared } from '../words/waiters';
import type { Tracer } from './tracer';

type Worker = GraphNode & FluxEntry;

/** It waits for something, which takes long. A run that only applies is over in moments. */
const keepsItsWorker = ({ progress, edges, flux }: Worker, now: number) =>
  !!progress?.checkingHealth && (edges.some(({ hold }) => hold) || now - (flux.ready?.since ?? now) > MINUTE);

interface Queue {
  readonly controller: Controller;
  /** Those that can finish without anything that is queued. */
  readonly ahead: readonly Worker[];
}

/** For each object that is due while long checks hold all the workers for its kind: whom it waits behind. */
const queues = perObject((graph: Graph): ReadonlyMap<NodeId, Queue> => {
  const { index, now } = graph;
  const found = new Map<NodeId, Queue>();
  const busy = graph.activeFlux.filter(
    (node) => node.progress?.atWork && !node.flux.suspended && isApplier(node.flux) && keepsItsWorker(node, now),
  );
  for (const holders of groupBy(busy, ({ flux }) => `${flux.kind} ${controllerOf(index, flux)?.target.id}`).values()) {
    const [{ flux: first }] = holders as [Worker];
    const controller = controllerOf(index, first);
    if (!controller || !isServing(controller.object) || holders.length < controller.workers) continue;
    const queued = graph.fluxNodes.filter(
      (node) => node.flux.kind === first.kind && isDue(node) && controllerOf(index, node.flux) === controller,
    );
    const behindQueued = reachable<GraphNode>(queued, ({ incoming }) =>
      incoming.filter(({ hold }) => hold).map(({ from }) => from),
    );
    const ahead = holders.filter((holder) => !behindQueued.has(holder));
    for (const { id } of queued) found.set(id, { controller, ahead });
  }
  return found;
});

const allWorkers = ({ workers, name, target }: Controller) =>
  quote(
    target.id,
    workers === 1 ? `the only worker of ${name}` : `all ${workers} workers of ${name}`,
    `all workers of ${name}`,
  );

/** What is due leads to the objects that hold its controller's workers or, where those all wait for it, to the controller. */
export const busyWorkers: Tracer = {
  begin: (graph) => ({ also: [...queues(graph).keys()].flatMap((id) => graph.find(id)?.target ?? []) }),

  trace({ id, flux }, graph) {
    const queue = queues(graph).get(id);
    if (!queue || (flux && silentRefusalOf(graph.index, flux))) return undefined;
    const hold = { is: 'not-ready', reason: 'it occupies a worker, and none is free' } as const;
    return {
      behind: queue.ahead.length
        ? queue.ahead.map(({ target: to }) => ({ to, hold }))
        : [{ to: queue.controller.target, hold: { ...hold, reason: 'it has no free worker' } }],
    };
  },

  status: (_, { since }) => ({ state: 'failed', message: 'Has no free worker', since }),

  explain: (node) => ({
    summary: say`${fullName(node)} has no free worker, and the objects that occupy its workers are waiting for objects in its queue.`,
    outlook: 'needs-action',
    evidence: [evidence('analysis', node, say`Nothing moves until one of their health checks times out`)],
    fix: [
      {
        text: say`Raise its --concurrent flag${whereDeclared(node)}, or remove wait: true from the parents that wait for their children.`,
      },
    ],
  }),

  evidence(edges, { index }) {
    const [first] = edges;
    const controller = first?.from.flux && controllerOf(index, first.from.flux);
    if (!controller) return [];
    const queued = [...new Set(edges.map(({ from }) => from))].slice(0, 4);
    const holders = first.from.edges.filter((edge) => tracerOf(edge) === busyWorkers && edge.to.flux).slice(0, 5);
    const behind = holders.length
      ? say` behind ${listed(
          holders.map(({ to }) => fullName(to)),
          4,
        )}`
      : '';
    return [
      evidence(
        'analysis',
        first.from,
        say`Long health checks occupy ${allWorkers(controller)} (its --concurrent flag). Queued${behind}: ${listed(queued.map(fullName))}`,
      ),
    ];
  },
};
