import { isWorkload } from '../../flux/kinds';
import { WAIT_YAML } from '../../flux/snippets';
import type { FluxVertex } from '../graph/graph';
import { paste } from '../causes/explanation';
import { say } from '../../report/sentence';
import { fullName, listed } from '../../report/words';
import type { Rule } from './rule';

const waitsForNothing = ({ known: { flux } }: FluxVertex) =>
  flux.kind === 'Kustomization' && !flux.waits && !flux.healthChecks.length;

export const ungatedDependency: Rule = (draft) =>
  draft.fluxVertices.filter(waitsForNothing).flatMap((vertex) => {
    const dependents = vertex.incoming
      .filter(({ type, weak }) => type === 'dependsOn' && !weak)
      .map(({ from }) => from);
    if (
      !dependents.length ||
      !draft.ownership.appliedBy(vertex).some((target) => isWorkload(target) || target.kind === 'HelmRelease')
    )
      return [];
    return {
      code: 'ungated-dependency',
      severity: 'info',
      parties: [vertex, ...dependents],
      message: say`${fullName(vertex)} applies workloads or releases but waits for none, so ${listed(dependents.slice(0, 4).map(fullName))} may start before they are up.`,
      fix: [paste(say`Make it wait for what it applies:`, WAIT_YAML, vertex)],
    };
  });
