import { at, records, text } from '@/lib/kube/fields';
import type { KubeObject } from '@/lib/kube/object';
import type { Stage } from './fates';

export const timeNow = () => new Date().toISOString().replace(/\.\d+/, '');

function phaseOf(pod: KubeObject, { waiting, terminated }: Stage, hasRun: boolean): string {
  if (terminated && at(pod.spec, 'restartPolicy') === 'Never') return terminated.exitCode ? 'Failed' : 'Succeeded';
  return waiting && !hasRun ? 'Pending' : 'Running';
}

/** The status of a Pod whose one container has just entered this stage. */
export function podStatus(pod: KubeObject, stage: Stage) {
  const now = timeNow();
  const { name, image } = records(at(pod.spec, 'containers'))[0] ?? {};
  const [before] = records(at(pod.status, 'containerStatuses'));
  const { waiting, terminated, ready = false } = stage;
  const running = !waiting && !terminated;
  const wasRunning = at(before, 'state', 'running');
  const lastEnd = at(before, 'state', 'terminated') ?? at(before, 'lastState', 'terminated');
  const startedAt = at(wasRunning, 'startedAt') ?? now;
  const stopped = waiting ? { waiting } : { terminated: { ...terminated, startedAt, finishedAt: now } };
  const phase = phaseOf(pod, stage, Boolean(lastEnd));

  function condition(type: string, holds: boolean, why: object = {}) {
    const status = holds ? 'True' : 'False';
    const same = records(at(pod.status, 'conditions')).find((one) => one.type === type && one.status === status);
    return { type, status, lastTransitionTime: same?.lastTransitionTime ?? now, ...(!holds && why) };
  }
  const unready = { reason: 'ContainersNotReady', message: `containers with unready status: [${text(name)}]` };

  return {
    phase,
    qosClass: at(pod.status, 'qosClass'),
    startTime: at(pod.status, 'startTime') ?? now,
    conditions: [
      condition('PodScheduled', true),
      condition('Initialized', true),
      condition('ContainersReady', ready, unready),
      condition('Ready', ready, unready),
    ],
    containerStatuses: [
      {
        name,
        image,
        imageID: '',
        ready,
        started: running,
        restartCount: Number(before?.restartCount ?? 0) + Number(running && !wasRunning && Boolean(lastEnd)),
        state: running ? { running: { startedAt } } : stopped,
        lastState: lastEnd ? { terminated: lastEnd } : {},
      },
    ],
  };
}
