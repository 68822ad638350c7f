import { say } from '../../base/sentence';
import { isFluxKind } from '../../flux/kinds';
import { hasTypedDependencies } from '../../flux/references';
import { fullName } from '../../report/words';
import type { ResolvedEdge, ResolvedGraph } from '../graph/graph';
import { repairReference } from '../words/dangling';
import type { FindingFacts, FindingRule } from './rule';

function faultOf(graph: ResolvedGraph, edge: ResolvedEdge): FindingFacts[] {
  const { from, to } = edge;
  const perhaps = to.state === 'unknown' ? graph.find(graph.repository?.perhaps?.[to.id] ?? '') : undefined;
  // A ResourceSet's dependsOn is the usual way to wait for something that will be made later.
  if (!perhaps && (to.state !== 'missing' || (hasTypedDependencies(from.target) && !isFluxKind(to.target)))) return [];
  const { hint, fix, meant } = repairReference(graph, edge);
  const isUnlikely = graph.repository?.unlikely?.includes(to.id);
  const absent = !perhaps
    ? say`does not exist`
    : isUnlikely
      ? say`was not found in the files that could be read`
      : say`was not found in the files that could be read, though ${fullName(perhaps)} may declare it`;
  const doubt =
    perhaps && isUnlikely ? say` ${fullName(perhaps)} could not be read, but is unlikely to declare it.` : '';
  const alsoMeant = meant && graph.find(meant.target.id);
  return [
    {
      code: 'dangling-dependency',
      severity: !perhaps ? 'error' : isUnlikely ? 'warning' : 'info',
      parties: [from, to, ...(alsoMeant ? [alsoMeant] : [])],
      message: say`${fullName(from)} depends on ${fullName(to)}, which ${absent}${hint}.${doubt}`,
      fix,
    },
  ];
}

export const danglingDependency: FindingRule = (graph) =>
  graph.active
    .filter(({ indexed }) => !indexed)
    .flatMap(({ incoming }) =>
      incoming.filter(({ type }) => type === 'dependsOn').flatMap((edge) => faultOf(graph, edge)),
    );
