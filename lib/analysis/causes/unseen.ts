import { quote, say } from '../../base/sentence';
import { reportsStatusOf } from '../../flux/messages/health';
import { rbacRule } from '../../flux/snippets';
import { isSecret } from '../../kube/group-kind';
import { kubectl, withContext } from '../../kube/kubectl';
import { pathOf } from '../../kube/ref';
import { fullName } from '../../report/words';
import { blockingEdgesTo, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import { type Explanation, paste, run } from '../words/explanation';
import { resetSteps, roleOf, soonestTimeout, waitersWords } from '../words/waiters';

// Causes that Holdup cannot see into.

/** Holdup cannot look further. While every waiter is within its time, that is no reason to wake anyone. */
export function explainUnseen(graph: ResolvedGraph, node: ResolvedNode): Explanation {
  const { target, status, remote } = node;
  const { coverage } = graph.index;
  const isTimed = blockingEdgesTo(node).every(({ hold }) => hold?.timeoutAt !== undefined && !hold.gaveUp);
  const hidden = remote
    ? say`it is in the remote cluster of kubeConfig ${fullName({ target: remote })}, which Holdup does not read`
    : say`${status.why.is === 'forbidden' ? 'Holdup is not allowed to read it' : isSecret(target) ? 'Holdup never reads Secrets' : coverage.origin === 'dump' ? 'it is not in the dump' : 'it is outside what Holdup reads'}`;
  const isBlamed = blockingEdgesTo(node).some(
    ({ type, from }) => type === 'healthCheck' && reportsStatusOf(from.progress?.failure?.message ?? '', target),
  );
  const look = run(
    remote ? say`Check it in that cluster. Replace CONTEXT with that cluster's context:` : say`Check it yourself:`,
    remote ? withContext(kubectl('describe', target), 'CONTEXT') : kubectl('describe', target),
    node,
  );
  const scope = target.namespace
    ? say`in namespace ${quote(node.id, target.namespace)}, or cluster-wide`
    : say`cluster-wide`;
  const grant =
    status.why.is === 'forbidden'
      ? [
          paste(
            say`To let Holdup find the cause, add this rule to its role ${scope}:`,
            rbacRule(target, coverage),
            node,
          ),
        ]
      : [];
  const follow =
    remote && coverage.origin === 'cluster'
      ? [
          {
            text: say`To let Holdup follow the chain there, start it with --remote ${quote(remote.id, pathOf(remote), 'NAMESPACE/SECRET')}=CONTEXT.`,
          },
        ]
      : [];
  return {
    summary: isBlamed
      ? say`Flux reports ${fullName(node)} as not healthy, and ${hidden}.`
      : say`The chain ends at ${fullName(node)}${roleOf(node).length ? roleOf(node) : ','} and ${hidden}.`,
    outlook: isTimed ? 'self-heals' : 'needs-action',
    unconfirmed: isTimed,
    evidence: waitersWords(node),
    fix: [look, ...grant, ...follow, ...resetSteps(node)],
    next: isTimed ? { event: 'timeout', at: soonestTimeout(node) } : undefined,
  };
}
