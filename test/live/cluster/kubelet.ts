import { setTimeout as sleep } from 'node:timers/promises';
import { at, records, text } from '@/lib/kube/fields';
import type { KubeObject } from '@/lib/kube/object';
import type { ControlPlane } from '../../support/kube/control-plane';
import type { Controllers } from './controllers';
import { CREATING, type Fate, type Stage, stagesOf } from './fates';
import { podStatus, timeNow } from './pod-status';

const NODE = 'node-1';

export async function addNode(request: ControlPlane['request']) {
  const room = { cpu: '16', memory: '64Gi', pods: '110' };
  await request('POST', '/api/v1/nodes', {
    metadata: { name: NODE, labels: { 'kubernetes.io/os': 'linux', 'kubernetes.io/hostname': NODE } },
    status: { capacity: room, allocatable: room, conditions: [{ type: 'Ready', status: 'True' }] },
  });
  await request('PATCH', `/api/v1/nodes/${NODE}`, { spec: { taints: null } });
}

interface Progress {
  readonly fate: Fate;
  /** -1 while the container is being created. */
  readonly index: number;
  readonly endsAt: number;
}

/** Takes each scheduled Pod through the stages of its fate. Only Flux's controllers get a real process. */
export function startKubelet(
  request: ControlPlane['request'],
  objects: ReadonlyMap<string, KubeObject>,
  controllers: Controllers,
) {
  const fates = new Map<string, Fate>();
  const progress = new Map<unknown, Progress>();
  const deleted = new Set<unknown>();
  const pathOf = ({ metadata }: KubeObject) => `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;

  async function warn({ metadata: { name, namespace, uid } }: KubeObject, [reason, message]: readonly string[]) {
    await request('POST', `/api/v1/namespaces/${namespace}/events`, {
      metadata: { generateName: `${name}.` },
      involvedObject: { apiVersion: 'v1', kind: 'Pod', namespace, name, uid },
      source: { component: 'kubelet', host: NODE },
      ...{ type: 'Warning', reason, message, count: 1, firstTimestamp: timeNow(), lastTimestamp: timeNow() },
    });
  }

  async function enter(pod: KubeObject, stage: Stage) {
    const value = podStatus(await request<KubeObject>('GET', pathOf(pod)), stage);
    const patch = [{ op: 'add', path: '/status', value }];
    await request('PATCH', `${pathOf(pod)}/status`, patch, 'application/json-patch+json');
    if (stage.warning) await warn(pod, stage.warning);
  }

  async function sync(pod: KubeObject) {
    const { name, namespace, uid, deletionTimestamp } = pod.metadata;
    if (deletionTimestamp) {
      // A StatefulSet's next Pod has the same name.
      if (deleted.has(uid)) return;
      deleted.add(uid);
      await controllers.stop(pod);
      await request('DELETE', `${pathOf(pod)}?gracePeriodSeconds=0`);
      return;
    }
    if (['Succeeded', 'Failed'].includes(text(at(pod.status, 'phase')))) return;

    const [container] = records(at(pod.spec, 'containers'));
    const image = text(container?.image);
    const fate = fates.get(image) ?? fates.get(image.replace(/:[^:]*$/, '')) ?? 'runs';
    const last = progress.get(uid);
    if (last?.fate === fate && Date.now() < last.endsAt) return;

    const restarts = at(pod.spec, 'restartPolicy') !== 'Never';
    const stages = stagesOf(fate, {
      name: text(container?.name),
      image,
      pod: `${name}_${namespace}(${uid})`,
      restarts,
    });
    const index = !last ? -1 : last.fate === fate ? (last.index + 1) % stages.length : 0;
    const stage = stages[index] ?? CREATING;
    if (stage.ready && !(await controllers.run(pod))) return;
    if (stage.terminated) await controllers.stop(pod);
    await enter(pod, stage);
    progress.set(uid, { fate, index, endsAt: Date.now() + (stage.seconds ?? Infinity) * 1000 });
  }

  function unlessGone(error: { status?: number }) {
    if (![403, 404, 409].includes(error.status ?? 0)) throw error;
  }

  let stopped = false;
  const loop = (async () => {
    for (; !stopped; await sleep(250)) {
      const pods = [...objects.values()].filter(({ kind, spec }) => kind === 'Pod' && at(spec, 'nodeName'));
      await Promise.all(pods.map((pod) => sync(pod).catch(unlessGone)));
    }
  })();

  return {
    /** By image, with its tag or for every tag. */
    fates,
    async stop() {
      stopped = true;
      await loop.finally(controllers.stopAll);
    },
  };
}
