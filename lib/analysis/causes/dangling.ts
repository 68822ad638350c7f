import { saysKindUnknown } from '../../flux/messages';
import { pathOf } from '../../kube/ref';
import { dependsOnYaml, healthCheckLines } from '../../flux/snippets';
import type { Draft } from '../tracers/graph-builder';
import { nearMisses, type NearMiss } from '../index/near-misses';
import { isFluxVertex, type Link, type Vertex } from '../graph/graph';
import type { FixStep } from '../../report/report';
import { say, type Sentence } from '../../report/sentence';
import { fullName } from '../../report/words';
import { paste } from './explanation';
import { howToWaitFor } from './ordering-advice';

export interface Repair {
  /** To follow "which does not exist". Empty without a near miss. */
  readonly hint: Sentence;
  readonly fix: readonly FixStep[];
  readonly meant: NearMiss | undefined;
}

function hintFor(meant: NearMiss, { from, to, type }: Link): Sentence {
  if (meant.is === 'other-namespace' && !to.target.namespace)
    return say`; the entry has no namespace, which Flux does not fill in, and there is a ${fullName(meant)}`;
  if (meant.is === 'swapped') return say`; name and namespace look swapped, as there is a ${fullName(meant)}`;
  if (meant.is !== 'other-kind' || type !== 'dependsOn' || from.target.kind === 'ResourceSet')
    return say`; there is a ${fullName(meant)}`;
  return say`; that is the name of ${fullName(meant)}, and a ${from.target.kind} can depend only on another ${from.target.kind}`;
}

/** A generated HelmChart only repeats what its release says. */
function authorOf(vertex: Vertex): Vertex {
  const release =
    vertex.target.kind === 'HelmChart' &&
    vertex.incoming.find(({ from, type }) => type === 'source' && from.known?.flux?.spec.chart);
  return release ? release.from : vertex;
}

function createOrDrop({ from, to, type }: Link): Sentence {
  if (type !== 'dependsOn' && type !== 'healthCheck')
    return say`Create ${fullName(to)}, or correct the reference in ${fullName(authorOf(from))}.`;
  if (saysKindUnknown(from.progress?.failure?.message ?? '', to.target.kind))
    return say`The cluster has no such kind: correct the entry's apiVersion and kind in ${fullName(from)}, or install its CRD.`;
  return say`Create ${fullName(to)}, or take it out of the ${type === 'dependsOn' ? 'dependsOn' : 'healthChecks'} of ${fullName(from)}.`;
}

function pointAt(draft: Draft, { from, to, type }: Link, meant: NearMiss): FixStep[] {
  const correct = (yaml: string) => [paste(say`Correct the entry in ${fullName(from)}:`, yaml, from, meant.target)];
  if (type === 'healthCheck') {
    const apiVersion = draft.world.get(meant.target.id)?.object.apiVersion ?? '';
    return correct(['spec:', ...healthCheckLines(apiVersion, meant.target)].join('\n'));
  }
  const goal = draft.find(meant.target.id);
  if (type === 'dependsOn' && from.target.kind !== 'ResourceSet' && isFluxVertex(from) && goal && isFluxVertex(goal)) {
    if (meant.is !== 'other-kind') return correct(dependsOnYaml(from.target, meant.target));
    const remove = say`Take ${{ id: to.id, text: pathOf(to.target) }} out of the dependsOn of ${fullName(from)}.`;
    return [{ text: remove }, ...howToWaitFor(from, goal)];
  }
  const orCreate = to.target.namespace ? say`, or create ${fullName(to)}` : '';
  return [{ text: say`Point ${fullName(authorOf(from))} at ${fullName(meant)}${orCreate}.` }];
}

/** What to do about a reference to nothing. */
export function repairReference(draft: Draft, link: Link): Repair {
  const meant = nearMisses(draft, link.to.target).find(({ target }) => target.id !== link.from.id);
  return meant
    ? { hint: hintFor(meant, link), meant, fix: pointAt(draft, link, meant) }
    : { hint: [], meant, fix: [{ text: createOrDrop(link) }] };
}
