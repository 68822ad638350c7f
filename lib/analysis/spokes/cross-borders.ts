import { perObject } from '../../base/collections';
import { unreachableCluster } from '../../flux/messages/errors';
import type { Target } from '../../kube/ref';
import type { DeclaredEdges, DeclaredNeeds } from '../edges/draw-edges';
import { type EdgeFacts, type EdgeSpec, tracerOf } from '../graph/edge-facts';
import type { ResolvedEdge, ResolvedNode } from '../graph/graph';
import type { FluxEntry } from '../index/index-cluster';
import { installedCrd } from '../tracers/installed-crd';
import { namespace } from '../tracers/namespace';
import { operator } from '../tracers/operator';
import { webhook } from '../tracers/webhook';
import { type AnalysedSpoke, idInHub } from './spoke';

/** What these find lies where an applier applies. The other tracers of an applier look at its controller and source. */
const AT_THE_TARGET = [webhook, namespace, installedCrd, operator];

const crossesBorder = (edge: ResolvedEdge) =>
  edge.type === 'healthCheck' || (edge.blocking && AT_THE_TARGET.some((tracer) => tracer === tracerOf(edge)));

const causeNodesOf = perObject(
  ({ analysis }: AnalysedSpoke) => new Set(analysis?.report.causes.flatMap(({ nodes }) => nodes)),
);

/** A custom resource that passed its health check while it reports a failure is a cause, though it holds nothing up. */
const TO_A_CAUSE: EdgeFacts = { is: 'traced', tracer: { trace: () => undefined, isAlwaysCause: true }, name: '' };

/** The edges from an applier into its spoke, and the chains behind them, each edge after the one that leads to it. */
function edgesBehind(spoke: AnalysedSpoke, applier: ResolvedNode, kubeConfig: Target): EdgeSpec[] {
  const inHub = ({ id, target }: ResolvedNode): Target => ({ ...target, id: idInHub(spoke, id) });
  const isApplier = ({ id }: ResolvedNode) => spoke.appliers.some((each) => each.id === id);
  const causes = causeNodesOf(spoke);
  const edges = new Set(applier.edges.filter(crossesBorder));
  const specs: EdgeSpec[] = [];
  for (const { from, to, type, blocking, hold, weak } of edges) {
    const isLent = spoke.lent.has(to.id);
    if (isLent && !isApplier(to)) continue;
    specs.push({
      from: from === applier ? undefined : inHub(from),
      to: inHub(to),
      remote: isLent ? undefined : kubeConfig,
      type,
      weak,
      facts: !isLent && !blocking && type === 'healthCheck' && causes.has(to.id) ? TO_A_CAUSE : undefined,
      hold: blocking && hold ? { ...hold, is: hold.is === 'unless-ready' ? 'not-ready' : hold.is } : undefined,
    });
    // A cycle there is told in the spoke's words, so the chain ends where it enters one.
    if (!isLent && !(to.state === 'blocked' && causes.has(to.id)))
      for (const next of to.edges) if (next.blocking || next.type === 'appliedBy') edges.add(next);
  }
  return specs;
}

function needsAcross(spoke: AnalysedSpoke, { id, flux, progress }: FluxEntry, own: DeclaredNeeds): DeclaredNeeds {
  const there = spoke.analysis?.graph.find(id);
  // That Holdup reaches the spoke says nothing of whether Flux does.
  if (!there || !flux.kubeConfig || unreachableCluster(progress?.failure?.message ?? '')) return own;
  const behind = edgesBehind(spoke, there, flux.kubeConfig);
  const isExplained = there.recovered || behind.some(({ from, hold }) => !from && hold);
  return {
    ...own,
    edges: [...own.edges.filter(({ remote }) => !remote), ...behind],
    error: isExplained ? undefined : own.error,
    recovered: own.recovered || there.recovered,
    attempt: there.attempt,
  };
}

/** The hub's edges, with what each spoke's analysis found in place of those that ended at its border. */
export function crossBorders(declared: DeclaredEdges, spokes: readonly AnalysedSpoke[]): DeclaredEdges {
  if (spokes.length === 0) return declared;
  const needs = [...declared.needs];
  for (const spoke of spokes)
    for (const applier of spoke.appliers) {
      const own = needs[applier.position];
      if (own) needs[applier.position] = needsAcross(spoke, applier, own);
    }
  return { ...declared, needs };
}
