import { memoised } from '../../base/memo';
import { type FluxObject, shardOf } from '../../flux/flux-object';
import { cannotDownload } from '../../flux/messages/gates';
import type { Progress } from '../../flux/progress';
import { at, time } from '../../kube/fields';
import { Clock } from '../index/clock';
import { ClusterIndex } from '../index/cluster-index';
import { controllerOf } from '../index/controllers';
import { GRACE, notBeforeCreation, timeoutOf } from '../index/grace-periods';
import type { FluxEntry } from '../index/index-cluster';
import type { Graph, GraphNode } from './graph';
import type { OverdueStep } from './node-status';

export interface Overdue {
  readonly what: OverdueStep;
  readonly due: number;
}

/** When the last of its prerequisites changed, which is when its gates may have opened. */
function gatesOpenedAt({ edges }: GraphNode): number {
  let newest = 0;
  for (const { type, to } of edges) {
    if (type === 'dependsOn' || type === 'source')
      newest = Math.max(newest, to.flux?.ready?.since ?? 0, to.flux?.created ?? 0);
  }
  return newest;
}

const lastRunOf = memoised((flux: FluxObject): number | undefined => {
  const recorded = flux.rules.progress.lastRun(flux);
  return recorded && notBeforeCreation(flux, recorded, flux.ready?.since);
});

/** When a Ready Kustomization was offered a revision that it has not tried. */
function offeredAt(graph: Graph, { flux, offered }: FluxEntry): number | undefined {
  const isBehind = offered && offered !== flux.status.lastAppliedRevision;
  const source = isBehind ? graph.index.sourceOf(flux) : undefined;
  if (!source) return undefined;
  return notBeforeCreation(flux, time(at(source.status.artifact, 'lastUpdateTime')), source.created, flux.ready?.since);
}

/** Whether its controller is long past the moment at which it should have acted. */
export function overdueStep(
  graph: Graph,
  node: GraphNode & FluxEntry,
  progress: Progress,
  clock: Clock,
): Overdue | undefined {
  const { flux, clockStart } = node;
  // No other kind records its runs, or has to act on each new revision.
  if (progress.phase === 'ready' && !progress.atWork && !flux.rules.applies?.buildsPath) return undefined;
  const check = (what: OverdueStep, start: number | undefined, wait: number, grace: number) =>
    start !== undefined && clock.hasPassed(start + wait + grace) ? { what, due: start + wait } : undefined;
  if (progress.atWork) {
    const overrun = flux.rules.progress.overrun(flux);
    return overrun === undefined ? undefined : check('timeout', timeoutOf(flux), 0, GRACE.timeout + overrun);
  }
  switch (progress.phase) {
    case 'untouched': {
      const start = notBeforeCreation(flux, clockStart, ...flux.conditions.map(({ since }) => since));
      return check('first-run', start, 0, shardOf(flux) ? GRACE.firstRunInShard : GRACE.firstRun);
    }
    case 'outdated':
      return clockStart
        ? check('new-generation', clockStart, 0, GRACE.queue)
        : check('new-generation', lastRunOf(flux), flux.interval, GRACE.queue);
    case 'waiting':
      return check(
        'retry',
        notBeforeCreation(flux, flux.ready?.since, clockStart, gatesOpenedAt(node)),
        controllerOf(graph.index, flux)?.requeueDependency ?? 0,
        GRACE.queue,
      );
    case 'failed':
      return check(
        'retry',
        notBeforeCreation(flux, progress.failure?.at, lastRunOf(flux), clockStart),
        flux.retryInterval,
        GRACE.queue,
      );
    default:
      // Its timer is all that wakes it when a cycle shares its source.
      return (
        check('new-revision', offeredAt(graph, node), flux.interval, GRACE.queue) ??
        check('interval', lastRunOf(flux), flux.interval, flux.interval + GRACE.queue)
      );
  }
}

/** A wait that is long overdue, though its controller has looked again since or has said why it cannot go on. */
export function isHeldByLiveController(index: ClusterIndex, flux: FluxObject, due: number): boolean {
  const lastLook = index.eventsOf(flux.id).find(({ reason }) => reason === 'DependencyNotReady')?.at ?? 0;
  return cannotDownload(flux.ready?.message ?? '') || lastLook >= due + GRACE.queue / 2;
}
