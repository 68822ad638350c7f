import { type EdgeSpec, NOT_FOUND } from '../graph/edge-facts';
import type { FluxEntry } from '../index/index-cluster';
import { dependencyEdges } from './dependencies';
import type { EdgeContext } from './draw-edges';
import { sourceEdges } from './sources';

/** Whether its gates are what it meets next: it is idle, and has no failure that still stands. */
export function isAtGates({ flux, progress }: FluxEntry, recovered: boolean): boolean {
  if (flux.suspended || flux.deleting || !progress || progress.atWork || progress.phase === 'ready') return false;
  return !progress.failure || (recovered && !progress.failure.final);
}

/** Its sources and its `dependsOn`. They can hold it only `atGates`. */
export function gateEdges(context: EdgeContext, entry: FluxEntry, atGates: boolean): EdgeSpec[] {
  const sources = sourceEdges(context.cluster, entry, atGates);
  if (!entry.flux.dependencies.length) return sources;
  const outputs = atGates ? entry.flux.rules.gates.awaitedOutputs?.(entry.flux) : undefined;
  return [
    ...sources,
    ...dependencyEdges(context, entry, atGates, sources),
    ...(outputs ? [{ to: outputs, type: 'input', hold: NOT_FOUND } as const] : []),
  ];
}
