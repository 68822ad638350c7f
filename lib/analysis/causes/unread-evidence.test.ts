import { expect, it } from 'vitest';
import { headlineOf } from '@/lib/render/headline';
import { digestOf } from '@/lib/report/digest';
import { analyseObjects } from '@/test/support/cases';
import { ago, checks, deployment, git, ks, live, NOW, pod, running, waitingIn } from '@/test/support/objects';

function rollout(seconds = 20) {
  const web = deployment('web', false, { creationTimestamp: ago(3600) });
  web.status.conditions[0].lastTransitionTime = ago(seconds);
  return [web, ks('apps', { timeout: '30m', ...checks(web) }, running(undefined, undefined, seconds))];
}
const READ = { status: 'unread', partlyRead: ['ns'] };
const answered = (status) => ({ status: 'unread', partlyRead: [], namespaces: { ns: status } });
const NOT_ASKED = { status: 'unread', partlyRead: [] };

it('promises a rollout whose evidence was read', () => {
  const { cause } = live(rollout(), { kinds: { Pod: READ, Event: READ } });
  expect([cause.outlook, cause.unconfirmed]).toEqual(['self-heals', undefined]);
});

it.each([
  [{ Pod: answered('forbidden') }, 'Holdup is not allowed to read its Pods', 'needs-action'],
  [{ Pod: answered('unread') }, 'Holdup could not read its Pods', 'needs-action'],
  [{ Pod: READ, Event: answered('forbidden') }, 'Holdup is not allowed to read its Events', 'needs-action'],
  [{ Pod: answered('pending') }, 'Holdup has not read its Pods yet', 'self-heals'],
  [{ Pod: NOT_ASKED }, 'Holdup has not read its Pods yet', 'self-heals'],
])('promises nothing and raises no alarm with %j', (kinds, words, later) => {
  const { cause, report } = live(rollout(), { kinds });
  expect(cause).toMatchObject({
    summary: `Deployment ns/web is not ready, and ${words}.`,
    outlook: 'self-heals',
    unconfirmed: true,
  });
  expect(headlineOf(digestOf(report))).toMatchObject({ tone: 'info', detail: '1 cannot be judged yet.' });
  expect(live(rollout(400), { kinds }).cause.outlook).toBe(later);
});

it('looks again when the wait has become too long to leave unread', () => {
  const { recheckAt, cause } = live(rollout(), { kinds: { Pod: answered('forbidden') } });
  expect(recheckAt).toBe(NOW + 280_000);
  expect(cause.fix).toMatch(/resources: \[.?pods.?\]/);
});

it('says that a dump holds no Pods of it', () => {
  const causeOf = (...more) => analyseObjects([git(), ...rollout(), ...more], { now: NOW }).report.causes[0];
  expect(causeOf().summary).toMatch(/its Pods are not in the dump/);
  expect(causeOf(pod('other')).unconfirmed).toBe(true);
  expect(causeOf(pod('web', waitingIn('ContainerCreating'))).unconfirmed).toBeUndefined();
});
