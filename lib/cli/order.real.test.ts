import { expect, test } from 'vitest';
import { casePath } from '@/test/support/cases';
import { runHoldup } from '@/test/support/holdup';
import { hasTools } from '@/test/support/tools';

async function expectPlatformOrder(args) {
  const { code, stdout } = await runHoldup(['order', '--json', ...args]);
  const { waves, cycles } = JSON.parse(stdout);
  const chain = [
    'GitRepository/flux-system/flux-system',
    ...['flux-system', 'controllers', 'configs', 'apps'].map((name) => `Kustomization/flux-system/${name}`),
  ];
  expect(waves.flatMap((wave) => wave.filter((id) => chain.includes(id)).join() || [])).toEqual(chain);
  expect([code, cycles]).toEqual([0, []]);
}

test('prints the waves of a dump', () => expectPlatformOrder(['--from', casePath('healthy')]));

test.skipIf(!hasTools('kustomize'))('prints the same order for its checkout', () =>
  expectPlatformOrder(['--repo', casePath('healthy', 'repo')]),
);

test('names a cycle, and exits with 1', async () => {
  const { code, stdout } = await runHoldup(['order', '--from', casePath('depends-on-cycle')]);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/A cycle.*\n( {2}Kustomization\S+\n){3}/)]);
});

test('answers for two objects, for an install and for an update', async () => {
  const { stdout } = await runHoldup(['order', '--demo', 'hr/prometheus', 'hr/grafana']);
  expect(stdout).toMatch(/first install: guaranteed.*changes both: not guaranteed.*What would guarantee it/s);
});

test.each([
  [['ks/cilium'], 'Name two objects, or none'],
  [['ks/cilium', 'ks/cilium'], 'two different objects'],
  [['ks/cilium', 'ks/stroefront'], 'storefront'],
])('refuses %j', async (names, words) => {
  expect(await runHoldup(['order', '--demo', ...names])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(words),
  });
});
