import { say } from '../../base/sentence';
import { isHelmRelease } from '../../flux/kinds/helm-release';
import { isKustomization } from '../../flux/kinds/kustomization';
import { WAIT_YAML } from '../../flux/snippets';
import { isWorkload } from '../../kube/group-kind';
import { wouldDeadlock } from '../../report/order/would-deadlock';
import type { FixStep } from '../../report/report';
import { fullName, listed } from '../../report/words';
import type { FluxNode, ResolvedGraph } from '../graph/graph';
import { paste } from '../words/explanation';
import type { FindingRule } from './rule';

const waitsForNothing = ({ flux }: FluxNode) => isKustomization(flux) && !flux.waits && !flux.healthChecks.length;

/** `wait` covers child Kustomizations too, and one of those may wait for this one. */
function fixFor(graph: ResolvedGraph, node: FluxNode): FixStep {
  const checks = graph.ownership
    .appliedBy(node)
    .flatMap(({ id }) => graph.find(id) ?? [])
    .filter((to) => to !== node)
    .map((to) => ({ from: node, to, type: 'healthCheck' }) as const);
  const loop = checks.find((check) => wouldDeadlock([check]));
  if (!loop) return paste(say`Make it wait for what it applies:`, WAIT_YAML, node);
  return {
    text: say`Do not set wait: true: it applies ${fullName(loop.to)}, which waits for it, so that would be a deadlock. List under healthChecks only the workloads and releases that must be up first.`,
  };
}

export const ungatedDependency: FindingRule = (graph) =>
  graph.activeFlux.filter(waitsForNothing).flatMap((node) => {
    const dependents = node.incoming.filter(({ type, weak }) => type === 'dependsOn' && !weak).map(({ from }) => from);
    if (
      !dependents.length ||
      !graph.ownership.appliedBy(node).some((target) => isWorkload(target) || isHelmRelease(target))
    )
      return [];
    return {
      code: 'ungated-dependency',
      severity: 'info',
      parties: [node, ...dependents],
      message: say`${fullName(node)} applies workloads or releases but waits for none, so ${listed(dependents.slice(0, 4).map(fullName))} may start before they are up.`,
      fix: [fixFor(graph, node)],
    };
  });
