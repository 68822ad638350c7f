import { latest } from '../../base/duration';
import { plain, quote, say } from '../../base/sentence';
import { rbacRule } from '../../flux/snippets';
import { core } from '../../kube/group-kind';
import { kubectl } from '../../kube/kubectl';
import { fullName } from '../../report/words';
import type { ResolvedGraph, ResolvedNode } from '../graph/graph';
import { GRACE } from '../index/grace-periods';
import { type UnreadEvidence, unreadEvidence } from '../index/unread-evidence';
import { evidence, type Explanation, paste, run } from '../words/explanation';
import { roleOf } from '../words/waiters';

const WORDS: Readonly<Record<UnreadEvidence['why'], (things: string) => string>> = {
  forbidden: (things) => `Holdup is not allowed to read its ${things}`,
  pending: (things) => `Holdup has not read its ${things} yet`,
  failed: (things) => `Holdup could not read its ${things}`,
  'not-in-dump': (things) => `its ${things} are not in the dump`,
};

/**
 * Marks a workload's cause as unconfirmed when its Pods were not read. An ordinary rollout looks the
 * same, so a person is asked to look only once it has stood still for a while, and never for a read that is under way.
 */
export function withUnreadEvidence(
  graph: ResolvedGraph,
  node: ResolvedNode,
  since: number | undefined,
  explanation: Explanation,
): Explanation {
  const { why } = node.status;
  // Pods that were refused do not exist, and the refusal tells all.
  const isRefused = why.is === 'unhealthy' && why.refusal;
  const unread = node.indexed && !isRefused && unreadEvidence(graph.index, node.indexed);
  if (!unread) return explanation;
  const words = WORDS[unread.why](`${unread.kind}s`);
  const rule = rbacRule(core(unread.kind), graph.index.coverage);
  const grant =
    unread.why === 'forbidden' ? [paste(say`To let Holdup find the cause, add this rule to its role:`, rule)] : [];
  const told = [
    ...(explanation.evidence ?? []),
    evidence('analysis', node, say`There may be a deeper cause: ${words}`),
  ];
  if (explanation.outlook !== 'self-heals')
    return { ...explanation, evidence: told, fix: [...explanation.fix, ...grant] };

  const { message } = node.status;
  const moved = latest(since, node.status.since);
  const lookAt = unread.why === 'pending' || moved === undefined ? undefined : moved + GRACE.unread;
  const isOverdue = lookAt !== undefined && lookAt <= graph.now;
  const look = run(
    say`Holdup cannot tell whether it will come up. Check it yourself:`,
    kubectl('describe', node.target),
    node,
  );
  return {
    ...explanation,
    summary: say`${fullName(node)}${roleOf(node)} is not ready, and ${words}.`,
    outlook: isOverdue ? 'needs-action' : 'self-heals',
    unconfirmed: !isOverdue,
    evidence: [
      evidence(
        'status',
        node,
        say`Its status: ${quote(node.id, typeof message === 'string' ? message : plain(message))}`,
      ),
      ...(explanation.evidence ?? []),
    ],
    fix: [look, ...grant],
    changesAt: [...(explanation.changesAt ?? []), lookAt],
  };
}
