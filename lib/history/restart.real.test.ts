import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { hasApiServer, startApiServer } from '@/test/support/api-server';
import { startHoldup } from '@/test/support/holdup';
import { scratchDataDir } from '@/test/support/stores';
import { until } from '@/test/support/until';

const APPS = 'Kustomization/flux-system/apps';

describe.skipIf(!hasApiServer())('history of a real cluster', () => {
  let api;
  beforeAll(async () => void (api = await startApiServer()));
  afterAll(() => api?.stop());

  async function serve(dataDir) {
    const holdup = await startHoldup(['--kubeconfig', api.kubeconfig, '--data-dir', dataDir]);
    onTestFinished(() => void holdup.kill());
    const ask = (route) => fetch(`${holdup.url}/api/v1/clusters/test/${route}`);
    const get = async (route) => (await ask(route)).json();
    const reportWith = (state) =>
      until(`apps is ${state}`, async () => {
        const report = await get('report');
        return report.nodes.find(({ id }) => id === APPS).state === state && report;
      });
    return { ...holdup, ask, get, reportWith };
  }
  const sinceOf = (report) => report.nodes.find(({ id }) => id === APPS).since;

  test.each(['kill', 'stop'])('survives a %s, with "since when", and shows the time between as a gap', async (how) => {
    const dataDir = await scratchDataDir();
    await api.loadCase('deep-chain', 'fixed');
    const first = await serve(dataDir);
    const well = await first.reportWith('ready');
    await api.loadCase('deep-chain');
    await until(
      'the Deployment is the one cause',
      async () => (await first.get('causes')).causes.map(({ outlook }) => outlook).join() === 'needs-action',
    );
    const blocked = await first.reportWith('blocked');
    expect((await first.get('history/timeline')).gaps).toEqual([]);
    await first[how]();
    const down = new Date().toISOString();

    // Flux resets lastTransitionTime with each new message. Loading the case again moves every time forward too.
    await until('the times would differ', () => Date.now() > Date.parse(down) + 1500);
    await api.loadCase('deep-chain');
    const second = await serve(dataDir);
    expect(sinceOf(await second.reportWith('blocked'))).toBe(sinceOf(blocked));
    for (const served of [well, blocked]) expect(await second.get(`report?at=${served.observedAt}`)).toEqual(served);

    const { gaps } = await second.get('history/timeline');
    expect(gaps).toHaveLength(1);
    expect([gaps[0].from <= down, gaps[0].to > down]).toEqual([true, true]);
    expect((await second.ask(`report?at=${new Date(Date.parse(down) + 500).toISOString()}`)).status).toBe(404);
    const { incidents } = await second.get('history/incidents');
    expect(incidents.filter(({ end }) => !end).map(({ nodes }) => nodes)).toEqual([blocked.causes[0].nodes]);
  });

  test('refuses a malformed question by name, and serves metrics beside the dashboard', async () => {
    const holdup = await serve(await scratchDataDir());
    await holdup.reportWith('blocked');
    for (const [route, word] of [
      ['timeline?range=soon', 'range'],
      ['flapping?at=5', 'at'],
      ['waterfall', 'start'],
    ]) {
      const response = await holdup.ask(`history/${route}`);
      expect([response.status, (await response.json()).error.message]).toEqual([
        400,
        expect.stringContaining(`"${word}"`),
      ]);
    }
    expect(await (await holdup.ask('history/incidents?format=markdown')).text()).toContain('# Incidents in test');
    expect(await (await fetch(`${holdup.url}/metrics`)).text()).toMatch(
      /^holdup_cause_blocked\{cluster="test",cause="Deployment/m,
    );
  });
});
