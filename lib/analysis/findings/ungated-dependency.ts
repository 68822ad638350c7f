import { say } from '../../base/sentence';
import { isHelmRelease } from '../../flux/kinds/helm-release';
import { isKustomization } from '../../flux/kinds/kustomization';
import { WAIT_YAML } from '../../flux/snippets';
import { isWorkload } from '../../kube/group-kind';
import { fullName, listed } from '../../report/words';
import type { FluxNode } from '../graph/graph';
import { paste } from '../words/explanation';
import type { FindingRule } from './rule';

const waitsForNothing = ({ flux }: FluxNode) => isKustomization(flux) && !flux.waits && !flux.healthChecks.length;

export const ungatedDependency: FindingRule = (graph) =>
  graph.fluxNodes.filter(waitsForNothing).flatMap((node) => {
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
      fix: [paste(say`Make it wait for what it applies:`, WAIT_YAML, node)],
    };
  });
