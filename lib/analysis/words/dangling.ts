import { quote, say, type Sentence } from '../../base/sentence';
import { isHelmChart } from '../../flux/kinds/sources';
import { saysKindUnknown } from '../../flux/messages/errors';
import { hasTypedDependencies } from '../../flux/references';
import { dependsOnYaml, healthCheckLines } from '../../flux/snippets';
import { pathOf } from '../../kube/ref';
import { isInPlace, wouldDeadlock } from '../../report/order/would-deadlock';
import type { FixStep } from '../../report/report';
import { fullName } from '../../report/words';
import { isFluxNode, type ResolvedEdge, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import { type NearMiss, nearMisses } from '../index/near-misses';
import { paste } from './explanation';
import { howToWaitFor } from './ordering-advice';

export interface Repair {
  /** To follow "which does not exist". Empty without a near miss. */
  readonly hint: Sentence;
  readonly fix: readonly FixStep[];
  readonly meant: NearMiss | undefined;
}

function hintFor(meant: NearMiss, { from, to, type }: ResolvedEdge): Sentence {
  if (meant.is === 'other-namespace' && !to.target.namespace)
    return say`; the entry has no namespace, which Flux does not fill in, and there is a ${fullName(meant)}`;
  if (meant.is === 'other-group')
    return say`; its apiVersion should have the group ${quote(meant.target.id, meant.target.group || 'core')}`;
  if (meant.is === 'swapped') return say`; name and namespace look swapped, as there is a ${fullName(meant)}`;
  if (meant.is !== 'other-kind' || type !== 'dependsOn' || hasTypedDependencies(from.target))
    return say`; there is a ${fullName(meant)}`;
  return say`; that is the name of ${fullName(meant)}, and a ${from.target.kind} can depend only on another ${from.target.kind}`;
}

/** A generated HelmChart only repeats what its release says. */
function authorOf(node: ResolvedNode): ResolvedNode {
  const release =
    isHelmChart(node.target) && node.incoming.find(({ from, type }) => type === 'source' && from.flux?.spec.chart);
  return release ? release.from : node;
}

function createOrDrop({ from, to, type }: ResolvedEdge): Sentence {
  if (type !== 'dependsOn' && type !== 'healthCheck')
    return say`Create ${fullName(to)}, or correct the reference in ${fullName(authorOf(from))}.`;
  if (saysKindUnknown(from.progress?.failure?.message ?? '', to.target.kind))
    return say`The cluster has no such kind: correct the entry's apiVersion and kind in ${fullName(from)}, or install its CRD.`;
  return say`Create ${fullName(to)}, or remove it from the ${type === 'dependsOn' ? 'dependsOn' : 'healthChecks'} of ${fullName(from)}.`;
}

function pointAt(graph: ResolvedGraph, { from, to, type }: ResolvedEdge, meant: NearMiss): FixStep[] {
  const correct = (yaml: string) => [paste(say`Correct the entry in ${fullName(from)}:`, yaml, from, meant.target)];
  if (type === 'healthCheck') {
    const apiVersion = graph.index.get(meant.target.id)?.object.apiVersion ?? '';
    return correct(['spec:', ...healthCheckLines(apiVersion, meant.target)].join('\n'));
  }
  const goal = graph.find(meant.target.id);
  if (type === 'dependsOn' && !hasTypedDependencies(from.target) && isFluxNode(from) && goal && isFluxNode(goal)) {
    const remove = say`Remove ${{ id: to.id, text: pathOf(to.target) }} from the dependsOn of ${fullName(from)}`;
    if (meant.is === 'other-kind') return [{ text: say`${remove}.` }, ...howToWaitFor(graph, from, goal)];
    const corrected = { from, to: goal, type };
    if (isInPlace(corrected)) return [{ text: say`${remove}, which already names ${fullName(goal)}.` }];
    if (wouldDeadlock([corrected]))
      return [{ text: say`${remove}, or create it. Depending on ${fullName(goal)} instead would be a deadlock.` }];
    return correct(dependsOnYaml(from.target, meant.target, goal.flux.object.apiVersion));
  }
  const orCreate = to.target.namespace ? say`, or create ${fullName(to)}` : '';
  return [{ text: say`Point ${fullName(authorOf(from))} at ${fullName(meant)}${orCreate}.` }];
}

/** How to fix a reference to an object that does not exist. */
export function repairReference(graph: ResolvedGraph, edge: ResolvedEdge): Repair {
  const meant = nearMisses(graph, edge.to.target).find(({ target }) => target.id !== edge.from.id);
  return meant
    ? { hint: hintFor(meant, edge), meant, fix: pointAt(graph, edge, meant) }
    : { hint: [], meant, fix: [{ text: createOrDrop(edge) }] };
}
