import { isFluxKind } from '../../flux/kinds';
import { HELM_RELEASE } from '../../flux/kinds/helm-release';
import { KUSTOMIZATION } from '../../flux/kinds/kustomization';
import type { NodeId } from '../../kube/ref';
import { findNodes } from '../find-node';
import type { Report, ReportNode } from '../report';
import { obstacleIn, reasonIn, revisionIn } from '../scope/project-rollout';
import { isPlaceholder } from '../scope/visibility';
import { Delivery } from './delivery';
import { retrySecondsAhead } from './estimate';
import { isMovingName, revisionTest } from './revision-test';
import {
  MOST_LISTED,
  type Obstacle,
  ROLLOUT_STATES,
  type RolloutQuestion,
  type RolloutState,
  type RolloutStatus,
} from './rollout-status';
import { type Shortfall, Shortfalls, worstOf } from './shortfalls';
import { awaitedSources, fedTargets, isReached, likeliest, ownTargets, type RolloutTarget } from './targets';

const MOST_OBSTACLES = 20;

interface Judged extends RolloutTarget {
  readonly shortfall: Shortfall | undefined;
}

/** A source that fails is in the way only if no other could be the one that fetches the revision. */
function unfetched(shortfalls: Shortfalls, sources: readonly ReportNode[]): Shortfall | undefined {
  const all = sources.map((source) => shortfalls.notFetched(source));
  return all.find(({ faults }) => !faults.length) ?? all[0];
}

function judge(
  delivery: Delivery,
  shortfalls: Shortfalls,
  targets: readonly RolloutTarget[],
  question: RolloutQuestion,
) {
  return targets.map(({ node, namespaces }): Judged => {
    const awaited = unfetched(shortfalls, likeliest(awaitedSources(delivery, node), question));

    const untraceable = { state: 'unknown', is: 'untraceable', node, faults: [] } as const;
    return {
      node,
      namespaces,
      shortfall: awaited ?? (isReached(delivery, node) ? shortfalls.of(node, namespaces) : untraceable),
    };
  });
}

/** Before any source has the revision: the objects of the sources that may fetch it. */
function judgeUnfetched(
  delivery: Delivery,
  shortfalls: Shortfalls,
  own: readonly RolloutTarget[],
  question: RolloutQuestion,
) {
  const all = own.map((target) => ({ ...target, awaited: awaitedSources(delivery, target.node) }));
  const sources = likeliest([...new Set(all.flatMap(({ awaited }) => awaited))], question);
  const isCertain = !!unfetched(shortfalls, sources)?.faults.length;
  const fed = new Set(delivery.fedBy(sources));
  const listed = all.filter(({ node }) => fed.has(node));
  const candidates = new Set(sources);
  return (listed.length ? listed : all).flatMap(({ node, awaited }): Judged[] => {
    const source = awaited.find((each) => candidates.has(each));
    const shortfall = source && shortfalls.notFetched(source);
    return shortfall ? [{ node, shortfall: isCertain ? shortfall : { ...shortfall, faults: [] } }] : [];
  });
}

function obstaclesOf(view: Report, shortfalls: Shortfalls, judged: readonly Judged[]): Obstacle[] {
  const seen = new Set<ReportNode>();
  const obstacles = new Map<NodeId, Obstacle>();
  for (const { node, shortfall } of judged) {
    for (const fault of shortfall?.faults ?? []) {
      if (!shortfall || seen.has(fault.node) || seen.size >= MOST_OBSTACLES) continue;
      seen.add(fault.node);
      const down = shortfalls.wayDown(node.id);
      const way = down.at(-1) === shortfall.node.id ? down : [...new Set([node.id, shortfall.node.id])];
      const obstacle = obstacleIn(view, way, fault);
      obstacles.set(obstacle.id, obstacle);
    }
  }
  return [...obstacles.values()];
}

/** The objects that were named, or why they cannot be told. One that is not there may be one that the revision brings. */
function namedTargets(delivery: Delivery, view: Report, { objects = [], namespace }: RolloutQuestion) {
  const found = objects.map((typed) => {
    const nodes = findNodes(view, typed, namespace).filter((node) => !node.restricted || node.appliesTo?.length);
    // A workload shares its release's name, and is a node only while it is unhealthy.
    return { typed, nodes: nodes.filter((node) => isFluxKind(node) && !isPlaceholder(node)) };
  });
  const vague = found.find(({ nodes }) => nodes.length > 1);
  return {
    targets: found.flatMap(({ nodes: [shown] }): RolloutTarget[] => {
      const node = shown && delivery.node(shown.id);
      return node ? [{ node, namespaces: shown.restricted && shown.appliesTo }] : [];
    }),
    absent: found.find(({ nodes }) => !nodes.length)?.typed,
    problem:
      vague &&
      `"${vague.typed}" may mean ${vague.nodes
        .slice(0, 5)
        .map(({ id }) => id)
        .join(' or ')}. Name one in full.`,
  };
}

function stateOf(judged: readonly Judged[]): RolloutState {
  return worstOf(judged.map(({ shortfall }) => shortfall))?.state ?? 'live';
}

/**
 * Whether a revision is live: each object has applied it, and all that it applied is healthy at its present generation.
 * `view` is `report` as the viewer may see it, and the answer tells of nothing else.
 */
export function rolloutOf(report: Report, question: RolloutQuestion, view: Report = report): RolloutStatus {
  const cannotTell = (problem: string): RolloutStatus => ({
    revision: question.revision,
    state: 'unknown',
    live: 0,
    total: 0,
    objects: [],
    obstacles: [],
    sources: [],
    problem,
  });
  if (isMovingName(report.nodes, question.revision))
    return cannotTell(`"${question.revision}" is a branch or a moving tag. Give a commit, a digest or a release tag.`);
  const isRevision = revisionTest(question);
  const delivery = new Delivery(report, isRevision);
  const named = namedTargets(delivery, view, question);
  if (named.problem) return cannotTell(named.problem);

  const shortfalls = new Shortfalls(delivery);
  const own = ownTargets(delivery, view);
  const fed = fedTargets(delivery, own);
  const isWhole = !question.objects?.length || named.absent !== undefined;
  const isStillToCome = !fed.length || fed.some(({ node }) => !delivery.hasApplied(node));
  if (named.absent !== undefined && !isStillToCome) return cannotTell(`Found no Flux object "${named.absent}".`);
  const judged =
    isWhole && !fed.length
      ? judgeUnfetched(delivery, shortfalls, own, question)
      : judge(delivery, shortfalls, isWhole ? fed : named.targets, question);
  if (!judged.length) return cannotTell('No visible object uses a source that could fetch it.');

  const state = stateOf(judged);
  const unread =
    isWhole && view.blindSpots.find(({ kind }) => kind === KUSTOMIZATION.kind || kind === HELM_RELEASE.kind);
  const rank = ({ shortfall }: Judged) => ROLLOUT_STATES.indexOf(shortfall?.state ?? 'live');
  const awaited = judged.flatMap(({ shortfall }) => (shortfall?.is === 'not-fetched' ? shortfall.node : []));
  const retrySeconds =
    state === 'on-its-way'
      ? retrySecondsAhead(
          delivery,
          judged.map(({ node }) => node),
        )
      : 0;
  return {
    revision: question.revision,
    ...revisionIn(view, revisionTest({ revision: question.revision }), new Set([...delivery.sources, ...awaited])),
    state,
    ...(state === 'live' &&
      unread && { state: 'unknown', problem: `Holdup is not allowed to read every ${unread.kind}.` }),
    ...(named.absent !== undefined && { problem: `There is no Flux object "${named.absent}" yet.` }),
    live: judged.filter(({ shortfall }) => !shortfall).length,
    total: judged.length,
    objects: judged
      .toSorted((a, b) => rank(a) - rank(b))
      .slice(0, MOST_LISTED)
      .map(({ node, shortfall }) => ({
        id: node.id,
        state: shortfall?.state ?? 'live',
        reason: shortfall ? reasonIn(view, node, shortfall) : '',
      })),
    obstacles: obstaclesOf(view, shortfalls, judged),
    ...(retrySeconds > 0 && { retrySeconds }),
  };
}
