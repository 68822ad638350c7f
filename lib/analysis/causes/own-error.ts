import { say } from '../../base/sentence';
import { quoted } from '../../flux/messages/tidy';
import type { Condition } from '../../kube/conditions';
import { kubectl } from '../../kube/kubectl';
import { referencesOf } from '../../kube/third-party/references';
import type { Evidence } from '../../report/report';
import { fullName } from '../../report/words';
import type { ResolvedGraph, ResolvedNode } from '../graph/graph';
import { isPassedCheck } from '../states/custom-resources';
import { evidence, type Explanation, run } from '../words/explanation';
import { missingOutputEvidence } from '../words/missing-config';
import { resetSteps, soonestTimeout, waitersWords, warningsOf, whereDeclared } from '../words/waiters';

function unreadReferences({ index }: ResolvedGraph, node: ResolvedNode): Evidence[] {
  const unread = (node.indexed ? referencesOf(node.indexed.object) : []).find(({ target }) =>
    ['forbidden', 'unseen'].includes(index.presenceOf(target)),
  );
  return unread
    ? [evidence('analysis', node, say`The cause may be in ${fullName(unread)}, which Holdup has not read`)]
    : [];
}

/** A custom resource whose own conditions report an error. */
export function explainOwnError(graph: ResolvedGraph, node: ResolvedNode, error: Condition): Explanation {
  const isLasting = node.state === 'failed';
  const passed = node.incoming.find(isPassedCheck)?.from;
  const look = kubectl('describe', node.target);
  return {
    summary: say`${fullName(node)} reports ${error.type}=False: ${quoted(node, error.message || error.reason)}.`,
    outlook: isLasting ? 'needs-action' : 'self-heals',
    evidence: [
      ...warningsOf(graph, node),
      ...(passed ? [evidence('analysis', node, say`It still passes the health check of ${fullName(passed)}`)] : []),
      ...missingOutputEvidence(graph, node),
      ...unreadReferences(graph, node),
      ...waitersWords(node),
    ],
    fix: isLasting
      ? [
          run(say`Fix the error${whereDeclared(node)} or at the provider. To read it in full:`, look, node),
          ...resetSteps(node),
        ]
      : [
          run(
            say`Its controller will try again. If the error persists, it needs action. To read it in full:`,
            look,
            node,
          ),
        ],
    next: isLasting ? undefined : { event: 'timeout', at: soonestTimeout(node) },
  };
}
