import { spokenTime } from '../../base/duration';
import { quote, say } from '../../base/sentence';
import { failedCleanUp, type Failure } from '../../flux/failure';
import { diagnose } from '../../flux/messages/diagnosis';
import { quoted } from '../../flux/messages/tidy';
import { conditionsOf } from '../../kube/conditions';
import { texts, time } from '../../kube/fields';
import { isNamespace } from '../../kube/group-kind';
import { kubectl } from '../../kube/kubectl';
import { fullName } from '../../report/words';
import { blockingEdgesTo, type FluxNode, isFluxNode, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import { deletionGrace } from '../index/grace-periods';
import { evidence, type Explanation, NOTHING_TO_DO, run } from '../words/explanation';
import { resetSteps, waitersWords } from '../words/waiters';

/** Its controller is alive and keeps trying, so its finalizer is not what to remove. */
function explainFailedCleanUp(graph: ResolvedGraph, node: FluxNode, failure: Failure): Explanation {
  const { fault, advice, command } = diagnose(node.flux, failure, (kind) => graph.index.isNamespaced(kind));
  return {
    summary: say`${fullName(node)} cannot be deleted, because it ${fault}.`,
    outlook: 'needs-action',
    evidence: [
      evidence('status', node, say`${quoted(node, `${failure.reason}: ${failure.message}`)}`),
      ...waitersWords(node),
    ],
    fix: [
      command ? run(advice, command, node) : { text: advice },
      {
        text: say`Flux keeps trying by itself. To give up the clean-up and leave what it installed behind, set spec.suspend on it.`,
      },
    ],
  };
}

export function explainDeletion(graph: ResolvedGraph, node: ResolvedNode): Explanation {
  const failure = node.flux && failedCleanUp(node.flux);
  if (failure && isFluxNode(node)) return explainFailedCleanUp(graph, node, failure);
  const object = node.indexed?.object;
  const deleted = time(object?.metadata.deletionTimestamp) ?? graph.now;
  const finalizers = texts(object?.metadata.finalizers);
  const stuckAt = deleted + deletionGrace(node.flux);
  const isStuck = blockingEdgesTo(node).some(({ hold }) => hold?.gaveUp) || stuckAt <= graph.now;
  const holder = finalizers.length
    ? say`: finalizer ${quote(node.id, finalizers.join(', '))} has not been removed`
    : '';
  // A namespace says in its conditions what is left in it, and a Flux object why it cannot clean up.
  const remains = (object ? conditionsOf(object) : []).filter(({ type, status }) =>
    isNamespace(node.target) ? status === 'True' : type === 'Ready' && status === 'False',
  );
  const force = run(
    say`Bring back the controller that owns the finalizer. Only if it is gone for good, remove the finalizer, which skips its clean-up:`,
    kubectl('patch', node.target, '--type=merge', '-p', '{"metadata":{"finalizers":null}}'),
    node,
  );
  return {
    summary: say`${fullName(node)} is ${isStuck ? 'stuck in deletion' : 'being deleted'}${holder}.`,
    outlook: isStuck ? 'needs-action' : 'self-heals',
    changesAt: isStuck ? [] : [stuckAt],
    evidence: [
      evidence('status', node, say`Its deletion began at ${spokenTime(deleted)}`),
      ...remains.map(({ message }) => evidence('status', node, say`${quoted(node, message)}`)),
      ...waitersWords(node),
    ],
    fix: isStuck
      ? [
          finalizers.length ? force : run(say`See what is left of it:`, kubectl('describe', node.target), node),
          ...resetSteps(node),
        ]
      : [NOTHING_TO_DO],
  };
}
