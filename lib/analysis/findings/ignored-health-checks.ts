import { say } from '../../base/sentence';
import { wouldDeadlock } from '../../report/order/would-deadlock';
import type { FixStep } from '../../report/report';
import { fullName } from '../../report/words';
import type { FluxNode, ResolvedGraph } from '../graph/graph';
import { paste } from '../words/explanation';
import type { FindingRule } from './rule';

function fixFor(graph: ResolvedGraph, from: FluxNode): FixStep {
  const loop = from.flux.healthChecks
    .flatMap(({ id }) => graph.find(id) ?? [])
    .find((to) => wouldDeadlock([{ from, to, type: 'healthCheck' }]));
  return loop
    ? {
        text: say`Remove the healthChecks. Turning wait off would be a deadlock, since ${fullName(loop)} waits for it.`,
      }
    : paste(say`Remove the healthChecks. Or, to use them instead of wait:`, 'spec:\n  wait: false', from);
}

export const ignoredHealthChecks: FindingRule = (graph) =>
  graph.activeFlux
    .filter(({ flux }) => flux.rules.applies?.readsHealthChecks && flux.waits && flux.healthChecks.length)
    .map((node) => ({
      code: 'ignored-health-checks',
      severity: 'warning',
      parties: [node],
      message: say`${fullName(node)} has wait: true, so Flux ignores its healthChecks and checks only what it applies.`,
      fix: [fixFor(graph, node)],
    }));
