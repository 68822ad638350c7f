import { type Mention, say, type Sentence } from '../../base/sentence';
import { reachable } from '../../base/traverse';
import { isHelmRelease } from '../../flux/kinds/helm-release';
import { parseId } from '../../flux/parse-id';
import { isCustomResource } from '../../kube/group-kind';
import type { NodeId } from '../../kube/ref';
import { type Graph, wiringOf } from '../chains';
import { type Edge, edgeKey, type Report } from '../report';
import { joined } from '../words';
import { type Guarantee, guaranteeOn, namesKustomization, type Occasion } from './guarantees';
import { appliersOf, type Moments, momentsOf } from './moments';
import { wouldDeadlock } from './would-deadlock';

/** With its kind, since a release and the Kustomization that applies it often share a name. */
export function named(id: NodeId): Mention {
  const { kind, name } = parseId(id);
  return { id, text: `${kind} ${name}` };
}

export type OrderGraph = Graph & Partial<Pick<Report, 'findings'>>;

export interface Question {
  readonly graph: OrderGraph;
  readonly moments: Moments;
  readonly occasion: Occasion;
  readonly way: Guarantee;
  readonly first: NodeId;
  readonly second: NodeId;
}

/** One step of advice, and the edges that following it would add or replace. */
interface Rewiring {
  readonly words: Sentence;
  readonly edges: readonly Edge[];
}

const isRelease = (id: NodeId) => isHelmRelease(parseId(id));
const edge = (from: NodeId, type: Edge['type'], to: NodeId): Edge => ({ from, to, type, blocking: false });
const edgeIn = ({ edges }: Graph, from: NodeId, type: Edge['type'], to?: NodeId) =>
  wiringOf(edges)
    .needs(from)
    .find((each) => each.type === type && (to === undefined || each.to === to));

/** What makes an applier ready only once one of its objects is. */
function waitFor({ graph, moments }: Question, applier: NodeId, target: NodeId): Rewiring[] {
  const check = edgeIn(graph, applier, 'healthCheck', target);
  const [waiter, awaited, edges] = [named(applier), named(target), [edge(applier, 'healthCheck', target)]];
  if (check && !check.weak) return [];
  if (check) {
    const words = say`The check of ${waiter} passes ${awaited} at once, with or without wait: true. Tell it how to read that status with healthCheckExprs.`;
    return [{ words, edges }];
  }
  if (!namesKustomization(applier)) return [{ words: say`Make ${waiter} wait for ${awaited}.`, edges }];
  const proviso = isCustomResource(parseId(target))
    ? say`, and healthCheckExprs for ${awaited} if that has no Ready condition`
    : '';
  const children = wiringOf(graph.edges)
    .neededBy(applier)
    .filter(({ type, from }) => type === 'appliedBy' && from !== applier);
  const all = children.map(({ from }) => edge(applier, 'healthCheck', from));
  return closesLoop(moments, all)
    ? [
        {
          words: say`Add ${awaited} to the healthChecks of ${waiter}${proviso}; wait: true would be a deadlock.`,
          edges,
        },
      ]
    : [{ words: say`Set wait: true on ${waiter}${proviso}.`, edges: all }];
}

function dependOn({ graph, occasion }: Question, later: NodeId, earlier: NodeId): Rewiring[] {
  const listed = edgeIn(graph, later, 'dependsOn', earlier);
  const sameSource = edgeIn(graph, earlier, 'source')?.to === edgeIn(graph, later, 'source')?.to;
  const edges = [{ ...edge(later, 'dependsOn', earlier), checksRevision: true } as const];
  const steps: Sentence[] = listed ? [] : [say`Add ${named(earlier)} to the dependsOn of ${named(later)}.`];
  if (occasion === 'update' && !sameSource)
    steps.push(
      say`Give ${named(earlier)} and ${named(later)} the same source: only then does dependsOn compare revisions.`,
    );
  else if (listed)
    steps.push(say`Remove the readyExpr from that dependsOn entry of ${named(later)}: it replaces the revision check.`);
  return steps.map((words) => ({ words, edges }));
}

function rewired(graph: Graph, edges: readonly Edge[]): Graph {
  return { ...graph, edges: [...new Map([...graph.edges, ...edges].map((each) => [edgeKey(each), each])).values()] };
}

function closesLoop(moments: Moments, edges: readonly Edge[]): boolean {
  return wouldDeadlock(
    edges.flatMap((each) => {
      const [from, to] = [moments.node(each.from), moments.node(each.to)];
      return from && to ? { from, to, type: each.type === 'dependsOn' ? 'dependsOn' : 'healthCheck' } : [];
    }),
  );
}

/** Tried on a copy of the graph: it must close no loop, and must give the guarantee. */
function works({ graph, moments, occasion, first, second }: Question, steps: readonly Rewiring[]): boolean {
  const edges = steps.flatMap((step) => step.edges);
  if (!steps.length || closesLoop(moments, edges)) return false;
  const copy = rewired(graph, edges);
  const after = momentsOf(copy);
  return !!guaranteeOn(occasion, copy, after)(after.ready(first), after.start(second));
}

/** Through the nearest Kustomizations above the two. */
function viaKustomizations(question: Question): Rewiring[] {
  const { graph, moments, way, first, second } = question;
  const lineOf = (id: NodeId) => [...reachable([id], (each) => appliersOf(graph, each).slice(0, 1))];
  const line = lineOf(first);
  const [earlier, later] = [line.find(namesKustomization), lineOf(second).find(namesKustomization)];
  if (!earlier || !later || earlier === later) return [];
  const waits = way(moments.ready(first), moments.ready(earlier))
    ? []
    : line.slice(0, line.indexOf(earlier)).flatMap((id, index) => waitFor(question, line[index + 1] ?? earlier, id));
  return [...waits, ...(way(moments.ready(earlier), moments.start(later)) ? [] : dependOn(question, later, earlier))];
}

/** What would make `first` ready before `second` starts. Undefined where `first` needs `second`, so that nothing can. */
export function remedyFor(question: Question): Sentence | undefined {
  const { moments, occasion, first, second } = question;
  if (closesLoop(moments, [edge(second, 'dependsOn', first)])) return undefined;
  const direct =
    occasion === 'install' && isRelease(first) && isRelease(second) ? dependOn(question, second, first) : [];
  const steps = [direct, viaKustomizations(question)].find((each) => works(question, each));
  if (steps)
    return joined(
      steps.map(({ words }) => words),
      ' ',
    );
  const proviso = isCustomResource(parseId(first)) ? ' (and healthCheckExprs, if that has no Ready condition)' : '';
  return say`Apply ${named(first)} and ${named(second)} from two sibling Kustomizations on the same source: the first with wait: true${proviso}, the second with dependsOn on the first. Set prune: false on the old Kustomization before you move them, or Flux may delete them.`;
}
