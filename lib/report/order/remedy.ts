import { type Mention, say, type Sentence } from '../../base/sentence';
import { reachable } from '../../base/traverse';
import { isHelmRelease } from '../../flux/kinds/helm-release';
import { parseId } from '../../flux/parse-id';
import type { NodeId } from '../../kube/ref';
import { type Graph, wiringOf } from '../chains';
import { type Guarantee, namesKustomization, type Occasion } from './guarantees';
import { appliersOf, type Moments } from './moments';

/** With its kind, since a release and the Kustomization that applies it often share a name. */
export function named(id: NodeId): Mention {
  const { kind, name } = parseId(id);
  return { id, text: `${kind} ${name}` };
}

export interface Question {
  readonly graph: Graph;
  readonly moments: Moments;
  readonly occasion: Occasion;
  readonly way: Guarantee;
  readonly first: NodeId;
  readonly second: NodeId;
}

const isRelease = (id: NodeId) => isHelmRelease(parseId(id));

/** What would make `first` ready before `second` starts. */
export function remedyFor({ graph, moments: { start, ready }, occasion, way, first, second }: Question): Sentence {
  if (occasion === 'install' && isRelease(first) && isRelease(second))
    return say`Add ${named(first)} to the dependsOn of ${named(second)}.`;

  const lineOf = (id: NodeId) => [...reachable([id], (each) => appliersOf(graph, each))].filter(namesKustomization);
  const [earlierLine, laterLine] = [lineOf(first), lineOf(second)];
  const [earlier, later] = [earlierLine[0], laterLine[0]];
  // Between a parent and its child, dependsOn with wait is a deadlock.
  if (!earlier || !later || laterLine.includes(earlier) || earlierLine.includes(later))
    return say`Apply ${named(first)} and ${named(second)} from two sibling Kustomizations on the same source: the first with wait: true, the second with dependsOn on the first.`;

  const steps: Sentence[] = [];
  if (!way(ready(first), ready(earlier))) steps.push(say`Set wait: true on ${named(earlier)}.`);
  if (!way(ready(earlier), start(later))) {
    const sourceOf = (id: NodeId) =>
      wiringOf(graph.edges)
        .needs(id)
        .find(({ type }) => type === 'source')?.to;
    const listed = wiringOf(graph.edges)
      .needs(later)
      .some(({ type, to }) => type === 'dependsOn' && to === earlier);
    const sameSource = sourceOf(earlier) === sourceOf(later);
    if (!listed) steps.push(say`Add ${named(earlier)} to the dependsOn of ${named(later)}.`);
    if (occasion === 'update' && !sameSource)
      steps.push(
        say`Give ${named(earlier)} and ${named(later)} the same source: only then does dependsOn compare revisions.`,
      );
    else if (listed)
      steps.push(say`Take the readyExpr off that dependsOn entry of ${named(later)}: it replaces the revision check.`);
  }
  return steps.flatMap((step, index) => (index > 0 ? say` ${step}` : step));
}
