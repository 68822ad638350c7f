import { byId, compareText, groupBy, perObject, placeIn } from '../../base/collections';
import { earliest, isoTime } from '../../base/duration';
import { say } from '../../base/sentence';
import { time } from '../../kube/fields';
import { isNamespace } from '../../kube/group-kind';
import { byRank, type Cause, causeText, type Evidence, type Finding } from '../../report/report';
import { readingsOf, tracerOf } from '../graph/edge-facts';
import { blockingEdgesTo, isFluxNode, type ResolvedEdge, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import type { RootCause } from '../states/roots';
import type { TimesInState } from '../states/since';
import type { Explanation } from '../words/explanation';
import { resetSteps } from '../words/waiters';
import { explainExpected, explainMayCome, explainMissing, missingBy } from './absent';
import { withCheckout } from './checkout';
import { explainCycle } from './cycle';
import { explainDeletion } from './deletion';
import { explainFailure } from './failure';
import { explainApproval, explainInMotion, explainSuspended, explainUnmetExpression } from './flux-object';
import { explainDoomed } from './lost-pods';
import { explainNamespace } from './namespace-deletion';
import { explainOverdue } from './overdue';
import { explainOwnError } from './own-error';
import { withQueuedRevision } from './queued-revision';
import { explainRefusal } from './refused';
import { withUnreadEvidence } from './unread-evidence';
import { explainUnseen } from './unseen';
import { explainUnhealthy } from './workload';

function explain(graph: ResolvedGraph, node: ResolvedNode, since: number | undefined): Explanation {
  const { why } = node.status;
  const waits = blockingEdgesTo(node);
  if (node.state === 'terminating' && why.is !== 'traced')
    return isNamespace(node.target) ? explainNamespace(graph, node) : explainDeletion(graph, node);
  if (why.is === 'traced' && why.tracer.explain) return why.tracer.explain(node, graph);
  if (isFluxNode(node) && node.progress) {
    if (node.state === 'suspended') return explainSuspended(graph, node);
    if (why.is === 'failure') return explainFailure(graph, node, why.failure, why.recovered, since);
    if (why.is === 'refused') return explainRefusal(node, why.refusal);
    if (why.is === 'doomed') return explainDoomed(node, why.pods, why.remedy);
    if (why.is === 'overdue') return explainOverdue(graph, node, why.what, why.due);
    if (why.is === 'approval') return explainApproval(node, why.plan);
    const unmet =
      node.state === 'ready' &&
      !node.progress.atWork &&
      waits.find((edge) => edge.hold?.is === 'expression' || readingsOf(edge).length);
    return unmet ? explainUnmetExpression(node, unmet) : explainInMotion(graph, node);
  }

  if (why.is === 'own-error') return explainOwnError(graph, node, why.error);
  if (why.is === 'unhealthy') return withUnreadEvidence(graph, node, since, explainUnhealthy(graph, node, why, since));

  if (why.is === 'expected') return explainExpected(node);
  if (why.is === 'may-come') return explainMayCome(graph, node, why.makers);
  return why.is === 'missing' && waits[0]
    ? explainMissing(graph, node, missingBy(graph, node, waits[0]))
    : explainUnseen(graph, node);
}

/** What would clear by itself still needs a person if a release has given up on it. */
function withRestart(explanation: Explanation, node: ResolvedNode): Explanation {
  const restarts = explanation.outlook === 'self-heals' ? resetSteps(node) : [];
  if (!restarts.length) return explanation;
  const fix = [{ text: say`Wait until it is ready.` }, ...restarts];
  return { ...explanation, outlook: 'needs-action', fix, next: undefined };
}

const hasEvidence = (edge: ResolvedEdge) => edge.blocking && !!tracerOf(edge)?.evidence;

const targetsWithEvidence = perObject(({ active }: ResolvedGraph) =>
  [...new Set(active.flatMap(({ edges }) => edges.filter(hasEvidence)).map(({ to }) => to))].sort(byId),
);

/** What the tracers have to say of the chains that end in a cause. */
function tracersEvidence(graph: ResolvedGraph, { members, reach: { blocks } }: RootCause): Evidence[] {
  const onTheWay = targetsWithEvidence(graph).filter(({ id }) => blocks[placeIn(blocks, id, compareText)] === id);
  const traced = [...members, ...onTheWay].flatMap(blockingEdgesTo).filter(hasEvidence);
  return [...groupBy(traced, tracerOf)].flatMap(([tracer, edges]) => tracer?.evidence?.(edges, graph) ?? []);
}

/** Stage 6: each root cause in words, in rank order. */
export function explainCauses(
  graph: ResolvedGraph,
  roots: readonly RootCause[],
  times: TimesInState,
  given: readonly Finding[],
): { readonly causes: readonly Cause[]; readonly recheckAt: number | undefined } {
  const isToCome = (moment: number | undefined): moment is number => moment !== undefined && moment > graph.now;
  const explained = roots.map((root) => {
    const { members, reach } = root;
    const [first] = members;
    const since = times(first);
    const {
      summary,
      evidence = [],
      fix,
      outlook,
      unconfirmed,
      next,
      changesAt = [],
    } = reach.isCycle
      ? explainCycle(members)
      : withQueuedRevision(
          graph,
          withCheckout(withRestart(explain(graph, first, time(since)), first), first, given),
          first,
        );
    const cause: Cause = {
      nodes: reach.members,
      ...causeText({ summary, evidence: [...evidence, ...tracersEvidence(graph, root)], fix }),
      outlook,
      ...(unconfirmed && outlook === 'self-heals' && { unconfirmed }),
      blocks: reach.blocks,
      atRisk: reach.atRisk,
      ...(since && { since }),
      ...(next && isToCome(next.at) && { next: { event: next.event, at: isoTime(next.at) } }),
    };
    return { cause, recheckAt: earliest(...[next?.at, ...changesAt].filter(isToCome)) };
  });
  return {
    causes: explained.map(({ cause }) => cause).sort(byRank),
    recheckAt: explained.reduce<number | undefined>((first, { recheckAt }) => earliest(first, recheckAt), undefined),
  };
}
