import { quote, say, type Sentence } from '../../base/sentence';
import { briefly, quoted } from '../../flux/messages/tidy';
import type { ClusterEvent } from '../../kube/events';
import type { PodTrouble } from '../../kube/health/pods';
import { idOfObject, type NodeId } from '../../kube/ref';
import type { Evidence } from '../../report/report';
import { evidence } from './explanation';

type Workload = { readonly id: NodeId };

export function podEvidence(
  workload: Workload,
  { pod, container, reason, message, image, lastExit, is }: PodTrouble,
): Evidence {
  const what = container
    ? `container ${container} is ${reason === 'not ready' ? 'running but not ready' : `in ${reason}`}`
    : reason;
  const details = [
    what,
    is === 'image-pull' && !message.includes(image) ? `image ${image}` : '',
    message,
    lastExit && `last exit: ${lastExit}`,
  ];
  return evidence(
    'pod',
    workload,
    say`Pod ${quoted(workload, `${pod.metadata.name}: ${details.filter(Boolean).join('; ')}`)}`,
  );
}

/** To follow the workload's name. Undefined where the Pod shows no fault, and is only not ready. */
export function podFault({ id }: Workload, trouble: PodTrouble): Sentence | undefined {
  const container = quote(id, trouble.container);
  const pod = { id: idOfObject(trouble.pod) };
  switch (trouble.is) {
    case 'image-pull':
      return say`cannot pull image ${quote(id, trouble.image)}`;
    case 'crash-loop':
      return say`keeps crashing: container ${container} is in CrashLoopBackOff${trouble.lastExit.startsWith('OOMKilled') ? ', out of memory' : ''}`;
    case 'config':
      return say`cannot start container ${container}: ${briefly(pod, trouble.message || trouble.reason)}`;
    case 'unschedulable':
      return say`has a Pod that cannot be scheduled: ${briefly(pod, trouble.message.split(/\.? preemption: /)[0] || trouble.reason)}`;
    default:
      return undefined;
  }
}

/** Of a Pod's Events, these say why it is not ready, the most telling first. */
const TELLING = [
  'Failed',
  'FailedMount',
  'FailedAttachVolume',
  'FailedScheduling',
  'FailedCreate',
  'BackOff',
  'FailedCreatePodSandBox',
  'Unhealthy',
];

export const tellingEvent = (events: readonly ClusterEvent[]): ClusterEvent | undefined =>
  TELLING.flatMap((reason) =>
    events
      .filter((event) => event.type === 'Warning' && event.reason === reason)
      .sort((a, b) => b.message.length - a.message.length),
  )[0];
