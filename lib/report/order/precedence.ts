import { say, type Sentence } from '../../base/sentence';
import { parseId } from '../../flux/parse-id';
import type { NodeId } from '../../kube/ref';
import type { Edge } from '../report';
import { guaranteeOn, namesKustomization, type Occasion, wayThrough } from './guarantees';
import { isSoft, momentsOf, type Ordering } from './moments';
import { type Step, stepsOf } from './order';
import { named, type OrderGraph, type Question, remedyFor } from './remedy';
import { absentDependency, bypassOf, provisoOf } from './broken-guarantees';

export interface OrderAnswer {
  /**
   * - `guaranteed`: the first is ready before the second starts.
   * - `partly`: it starts first, or is ready first, but the two overlap.
   * - `reversed`: the second is ready before the first starts.
   * - `never`: the one that would come later waits for something that does not exist.
   */
  readonly answer: 'guaranteed' | 'partly' | 'reversed' | 'cycle' | 'never' | 'unordered';
  readonly words: Sentence;
  /** The edges that the answer rests on, earliest first. */
  readonly steps: readonly Step[];
  /** What would guarantee it. */
  readonly remedy?: Sentence;
}

/** `update` is one commit that changes both. */
export type Precedence = Readonly<Record<Occasion, OrderAnswer>>;

export const OCCASION_WORDS: Readonly<Record<Occasion, string>> = {
  install: 'On a first install',
  update: 'When one commit changes both',
};

export const ANSWER_WORDS: Readonly<Record<OrderAnswer['answer'], string>> = {
  guaranteed: 'Guaranteed',
  partly: 'Only in part',
  reversed: 'The other way round',
  cycle: 'A cycle',
  never: 'Never starts',
  unordered: 'Not guaranteed',
};

/** Why a way that orders a first install does not order an update. */
function whyNotUpdates({ way }: Question, install: readonly Ordering[]): Sentence {
  const edge = install.find(({ before, after }) => !way(before, after))?.edge;
  if (!edge) return [];
  const [from, to] = [named(edge.from), named(edge.to)];
  if (edge.type !== 'dependsOn') return say` ${from} does not wait for the new revision of ${to}.`;
  return namesKustomization(edge.from)
    ? say` ${from} depends on ${to} without a revision check. Flux compares revisions only when both share a source and there is no readyExpr.`
    : say` The dependsOn of a ${parseId(edge.from).kind} has no revision check: ${from} goes ahead while ${to} is still Ready on its old version.`;
}

/** The `readyExpr` without which a first install would be ordered. */
function expressionInTheWay({ moments: { orderings, start, ready }, first, second }: Question): Edge | undefined {
  const way = wayThrough(orderings.filter((ordering) => !isSoft(ordering) || ordering.edge?.readyExpr))(
    ready(first),
    start(second),
  );
  return way?.find(isSoft)?.edge;
}

/** The answer where the edges say that `first` is ready before `second` starts. */
function judgeWay(question: Question, along: readonly Ordering[]): OrderAnswer {
  const { moments, first, second } = question;
  const absent = absentDependency(question, second);
  if (absent)
    return {
      answer: 'never',
      words: say`${named(second)} cannot start: ${named(absent.from)} depends on ${named(absent.to)}, which was not found.`,
      steps: [],
      remedy: say`Correct that entry first; see the finding dangling-dependency.`,
    };
  const bypass = bypassOf(question, along);
  if (bypass) return { answer: 'unordered', steps: [], ...bypass };
  return {
    answer: 'guaranteed',
    words: say`${named(first)} is ready before ${named(second)} starts${provisoOf(question, along)}.`,
    steps: stepsOf(moments, first, along),
  };
}

function judge(question: Question): OrderAnswer {
  const { graph, moments, occasion, way, first, second } = question;
  const { start, ready } = moments;
  const [a, b] = [named(first), named(second)];
  const along = (orderings: readonly Ordering[]) => stepsOf(moments, first, orderings);
  const [forwards, backwards] = [way(ready(first), start(second)), way(ready(second), start(first))];
  if (forwards && way(start(second), ready(first)))
    return {
      answer: 'cycle',
      words: say`${a} and ${b} wait for each other, so neither comes up.`,
      steps: along(forwards),
    };
  if (forwards) return judgeWay(question, forwards);
  if (backwards) {
    const verdict = judgeWay({ ...question, first: second, second: first }, backwards);
    if (verdict.answer === 'never') return verdict;
    return { ...verdict, answer: verdict.answer === 'guaranteed' ? 'reversed' : 'unordered', remedy: undefined };
  }

  const [applied, awaited] = [way(start(first), start(second)), way(ready(first), ready(second))];
  if (applied)
    return {
      answer: 'partly',
      words: say`${a} starts before ${b} does, but need not be ready by then.`,
      steps: along(applied),
    };
  if (awaited)
    return {
      answer: 'partly',
      words: say`${b} is not ready until ${a} is, but does not wait for it to start.`,
      steps: along(awaited),
    };

  const expression = expressionInTheWay(question);
  if (expression) {
    const [from, to] = [named(expression.from), named(expression.to)];
    return {
      answer: 'unordered',
      words: say`${from} depends on ${to} with a readyExpr, which replaces the check for Ready and may pass sooner.`,
      steps: [],
      remedy:
        occasion === 'install'
          ? say`Remove the readyExpr from that entry, or make it also check the Ready condition of ${to}.`
          : remedyFor(question),
    };
  }

  const onInstall = guaranteeOn('install', graph, moments);
  const install = occasion === 'update' ? onInstall(ready(first), start(second)) : undefined;
  const needs = moments.orderings.filter((ordering) => !isSoft(ordering) || ordering.edge?.type === 'needs');
  const needed = occasion === 'install' ? wayThrough(needs)(start(first), start(second)) : undefined;
  const why = install
    ? whyNotUpdates(question, install)
    : needed
      ? say` It does need it, so it fails and retries until that exists.`
      : [];
  return {
    answer: 'unordered',
    words: say`Nothing makes ${b} wait for ${a}.${why}`,
    steps: needed ? along(needed) : [],
    remedy: remedyFor(question),
  };
}

/** Whether `first` is guaranteed to precede `second`, which must be two nodes of the graph. */
export function precedence(graph: OrderGraph, first: NodeId, second: NodeId): Precedence {
  const moments = momentsOf(graph);
  const on = (occasion: Occasion) =>
    judge({ graph, moments, occasion, way: guaranteeOn(occasion, graph, moments), first, second });
  return { install: on('install'), update: on('update') };
}
