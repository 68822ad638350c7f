import type { KubeObject } from '@/lib/kube/object';
import { metadataOf, minutesBefore } from './parts';
import type { Incident, Unit } from './plan';

const WAITING: Partial<Record<Incident, (image: string) => object>> = {
  'bad-image': (image) => ({ reason: 'ImagePullBackOff', message: `Back-off pulling image "${image}"` }),
  'crash-loop': () => ({ reason: 'CrashLoopBackOff', message: 'back-off 5m0s restarting failed container=main' }),
  'slow-rollout': () => ({ reason: 'ContainerCreating' }),
};

export const hasSickWorkload = ({ incident }: Unit) => incident !== undefined && incident in WAITING;

export const imageOf = ({ name, incident }: Unit) =>
  `registry.example/${name}:${incident === 'bad-image' ? '1.42' : '1.4.2'}`;

/** A Deployment and, where it is unhealthy, its Pod. */
export function workloadOf(unit: Unit, labels: object, now: number): KubeObject[] {
  const { name, target: namespace, incident } = unit;
  const image = imageOf(unit);
  const waiting = incident && WAITING[incident]?.(image);
  const at = minutesBefore(now, waiting ? 12 : 600);
  const state = (type: string, status: string, reason: string) => ({ type, status, reason, lastTransitionTime: at });
  const podSpec = { containers: [{ name: 'main', image }] };

  const deployment = {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: metadataOf({ namespace, name }, labels, now),
    spec: {
      replicas: 1,
      progressDeadlineSeconds: 6 * 3600,
      selector: { matchLabels: { app: name } },
      template: { metadata: { labels: { app: name } }, spec: podSpec },
    },
    status: {
      observedGeneration: 1,
      replicas: 1,
      updatedReplicas: 1,
      ...(waiting ? { unavailableReplicas: 1 } : { readyReplicas: 1, availableReplicas: 1 }),
      conditions: waiting
        ? [state('Available', 'False', 'MinimumReplicasUnavailable'), state('Progressing', 'True', 'ReplicaSetUpdated')]
        : [
            state('Available', 'True', 'MinimumReplicasAvailable'),
            state('Progressing', 'True', 'NewReplicaSetAvailable'),
          ],
    },
  };
  if (!waiting) return [deployment];

  const crashing = incident === 'crash-loop';
  const container = {
    name: 'main',
    image,
    imageID: '',
    ready: false,
    restartCount: crashing ? 7 : 0,
    state: { waiting },
  };
  const pod = {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: `${name}-7bf8b4cbc6-kfj9m`, namespace, labels: { app: name }, creationTimestamp: at },
    spec: podSpec,
    status: { phase: crashing ? 'Running' : 'Pending', qosClass: 'BestEffort', containerStatuses: [container] },
  };
  return [deployment, pod];
}
