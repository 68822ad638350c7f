import { isoTime } from '../../base/duration';
import { time } from '../../kube/fields';
import type { Draft } from '../tracers/graph-builder';
import type { Root } from './root-causes';
import { isFluxVertex, waitsOn, type Vertex } from '../graph/graph';
import { byRank, causeText, type Cause, type Finding } from '../../report/report';
import { say } from '../../report/sentence';
import { explainExpected, explainMayCome, explainMissing } from './absent';
import { withCheckout } from './checkout';
import { resetSteps } from './common';
import { explainCycle } from './cycle';
import { explainDeletion } from './deletion';
import type { Explanation } from './explanation';
import { explainFailure } from './failure';
import { explainApproval, explainInMotion, explainSuspended, explainUnmetExpression } from './flux-object';
import { explainOverdue } from './overdue';
import { explainUnreachable, explainUnseen } from './unseen';
import { explainNotServing, explainUnhealthy } from './workload';

function explain(draft: Draft, vertex: Vertex, since: number | undefined): Explanation {
  const { why } = vertex.verdict;
  const waits = waitsOn(vertex);
  if (vertex.state === 'terminating') return explainDeletion(draft, vertex);
  if (isFluxVertex(vertex) && vertex.progress) {
    if (vertex.state === 'suspended') return explainSuspended(draft, vertex);
    if (why.is === 'failure') return explainFailure(draft, vertex, why.failure, why.recovered, since);
    if (why.is === 'overdue') return explainOverdue(draft, vertex, why.what, why.due);
    if (why.is === 'approval') return explainApproval(vertex);
    const unmet =
      vertex.state === 'ready' &&
      !vertex.progress.atWork &&
      waits.find((link) => link.gate === 'expression' || link.readings?.length);
    return unmet ? explainUnmetExpression(vertex, unmet) : explainInMotion(draft, vertex);
  }
  const toCluster = waits.find(({ needs }) => needs?.is === 'cluster');
  if (toCluster) return explainUnreachable(vertex, toCluster);
  if (why.is === 'unhealthy') return explainUnhealthy(draft, vertex, why.health, why.troubles, since);
  if (why.is === 'not-serving') return explainNotServing(vertex);
  if (why.is === 'expected') return explainExpected(vertex);
  if (why.is === 'may-come') return explainMayCome(draft, vertex, why.makers);
  return why.is === 'missing' && waits[0] ? explainMissing(draft, vertex, waits[0]) : explainUnseen(draft, vertex);
}

/** What would clear by itself still needs a person if a release has given up on it. */
function withRestart(explanation: Explanation, vertex: Vertex): Explanation {
  const restarts = explanation.outlook === 'self-heals' ? resetSteps(vertex) : [];
  if (!restarts.length) return explanation;
  const fix = [{ text: say`Wait until it is ready.` }, ...restarts];
  return { ...explanation, outlook: 'needs-action', fix, next: undefined };
}

const ids = (vertices: readonly Vertex[]) => vertices.map(({ id }) => id);

/** In rank order. `times` is each vertex's "since". */
export function toCauses(
  draft: Draft,
  roots: readonly Root[],
  times: readonly (string | undefined)[],
  given: readonly Finding[],
): Cause[] {
  const causes = roots.map(({ members, isCycle, blocks, atRisk }): Cause => {
    const [first] = members;
    const since = times[first.index];
    const {
      summary,
      evidence = [],
      fix,
      outlook,
      next,
    } = isCycle
      ? explainCycle(members)
      : withCheckout(withRestart(explain(draft, first, time(since)), first), first, given);
    return {
      nodes: ids(members),
      ...causeText({ summary, evidence, fix }),
      outlook,
      blocks: ids(blocks),
      atRisk: ids(atRisk),
      ...(since && { since }),
      ...(next?.at !== undefined && !draft.hasPassed(next.at) && { next: { event: next.event, at: isoTime(next.at) } }),
    };
  });
  return causes.sort(byRank);
}
