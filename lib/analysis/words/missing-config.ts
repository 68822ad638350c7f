import { say } from '../../base/sentence';
import { quoted } from '../../flux/messages/tidy';
import { isConfig } from '../../kube/group-kind';
import { idOfObject } from '../../kube/ref';
import type { Evidence } from '../../report/report';
import { fullName } from '../../report/words';
import { blockingEdgesTo, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import { evidence } from './explanation';
import { warningsOf } from './waiters';

/** What kubelet says of a Pod that waits for this Secret or ConfigMap. */
export function waitingPodEvidence(graph: ResolvedGraph, node: ResolvedNode): Evidence[] {
  for (const { from } of isConfig(node.target) ? blockingEdgesTo(node) : []) {
    const { why } = from.status;
    const [trouble] = why.is === 'unhealthy' ? why.troubles : [];
    if (!trouble) continue;
    const { pod, reason, message } = trouble;
    return message
      ? [evidence('pod', from, say`Pod ${quoted(from, `${pod.metadata.name}: ${reason}; ${message}`)}`)]
      : warningsOf(graph, from, idOfObject(pod));
  }
  return [];
}

/** The Secrets and ConfigMaps that it should have created. */
export const missingOutputEvidence = (graph: ResolvedGraph, node: ResolvedNode): Evidence[] =>
  blockingEdgesTo(node)
    .filter(({ from }) => isConfig(from.target))
    .flatMap(({ from }) => [
      evidence('analysis', node, say`It should create ${fullName(from)}`),
      ...waitingPodEvidence(graph, from),
    ]);
