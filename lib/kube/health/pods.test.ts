import { expect, it } from 'vitest';
import { ago, condition, deployment, pod, waitingIn } from '@/test/support/objects';
import { podTroubles } from './pods';

const troubles = (workload, ...pods) => podTroubles(workload, pods).map(({ is }) => is);
const ofTemplate = (hash, seconds) => ({ labels: { 'pod-template-hash': hash }, creationTimestamp: ago(seconds) });
const restarted = (startedAt) => ({
  restartCount: 4,
  state: { running: { startedAt } },
  lastState: { terminated: { exitCode: 1 } },
});

it("an old Pod's replacement does not hide the rollout that is stuck", () => {
  const rolling = deployment('db', false);
  rolling.status.conditions.push(
    condition('Progressing', 'True', 'ReplicaSetUpdated', 'ReplicaSet "db-new" is progressing.'),
  );
  const stuck = pod('db', waitingIn('ImagePullBackOff'), ofTemplate('new', 300));
  expect(troubles(rolling, stuck, pod('db', { ready: true }, ofTemplate('old', 5)))).toEqual(['image-pull']);
});

it('restarts of long ago are no crash loop', () => {
  const unready = { conditions: [condition('Ready', 'False', 'ContainersNotReady')] };
  expect(troubles(deployment('db'), pod('db', restarted(ago(86_400)), {}, unready))).toEqual(['not-ready']);
  expect(troubles(deployment('db'), pod('db', restarted(ago(5)), {}, unready))).toEqual(['crash-loop']);
});

it('an evicted Pod of a Deployment does not count', () => {
  const evicted = pod('db', { restartCount: 3, state: { terminated: { exitCode: 137 } } }, {}, { phase: 'Failed' });
  expect(troubles(deployment('db'), evicted)).toEqual([]);
});
