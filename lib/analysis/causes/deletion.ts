import { spokenTime } from '../../base/duration';
import { quote, say, type Sentence } from '../../base/sentence';
import { failedCleanUp, type Failure } from '../../flux/failure';
import { diagnose } from '../../flux/messages/diagnosis';
import { quoted } from '../../flux/messages/tidy';
import { conditionsOf } from '../../kube/conditions';
import { texts, time } from '../../kube/fields';
import { isNamespace } from '../../kube/group-kind';
import { kubectl } from '../../kube/kubectl';
import { isBuiltInFinalizer } from '../../kube/namespace-deletion';
import { isClaim } from '../../kube/storage';
import type { FixStep } from '../../report/report';
import { fullName } from '../../report/words';
import { blockingEdgesTo, type FluxNode, isFluxNode, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import { deletionGrace } from '../index/grace-periods';
import { adviceOf, evidence, type Explanation, NOTHING_TO_DO, run } from '../words/explanation';
import { resetSteps, waitersWords } from '../words/waiters';

/** Its controller is alive and keeps trying, so its finalizer is not what to remove. */
function explainFailedCleanUp(graph: ResolvedGraph, node: FluxNode, failure: Failure): Explanation {
  const diagnosis = diagnose(node.flux, failure, (kind) => graph.index.isNamespaced(kind));
  return {
    summary: say`${fullName(node)} cannot be deleted, because it ${diagnosis.fault}.`,
    outlook: 'needs-action',
    evidence: [
      evidence('status', node, say`${quoted(node, `${failure.reason}: ${failure.message}`)}`),
      ...waitersWords(node),
    ],
    fix: [
      adviceOf(diagnosis),
      {
        text: say`Flux keeps retrying. To skip the clean-up and leave its resources in the cluster, set spec.suspend: true on it.`,
      },
    ],
  };
}

/** The patch removes every finalizer, so it is never offered beside one with which Kubernetes protects something. */
function unstickStep(node: ResolvedNode, finalizers: readonly string[]): FixStep {
  const look = (words: Sentence) => run(words, kubectl('describe', node.target), node);
  if (!finalizers.length) return look(say`See what is left of it:`);
  if (!finalizers.some(isBuiltInFinalizer))
    return run(
      say`Get the controller that owns the finalizer running again. Only if it is gone for good, remove the finalizer, which skips its clean-up:`,
      kubectl('patch', node.target, '--type=merge', '-p', '{"metadata":{"finalizers":null}}'),
      node,
    );
  return look(
    isClaim(node.target)
      ? say`Do not remove the finalizer: Kubernetes keeps the claim while a Pod uses it. To keep the data, set the volume's reclaim policy to Retain before that Pod stops. To find the Pod, see "Used By":`
      : say`Do not remove the finalizer: Kubernetes removes it once the objects that depend on this one are gone. Find out what keeps those:`,
  );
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
  return {
    summary: say`${fullName(node)} is ${isStuck ? 'stuck in deletion' : 'being deleted'}${holder}.`,
    outlook: isStuck ? 'needs-action' : 'self-heals',
    changesAt: isStuck ? [] : [stuckAt],
    evidence: [
      evidence('status', node, say`Its deletion began at ${spokenTime(deleted)}`),
      ...remains.map(({ message }) => evidence('status', node, say`${quoted(node, message)}`)),
      ...waitersWords(node),
    ],
    fix: isStuck ? [unstickStep(node, finalizers), ...resetSteps(node)] : [NOTHING_TO_DO],
  };
}
