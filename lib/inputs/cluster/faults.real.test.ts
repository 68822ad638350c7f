import { writeFileSync } from 'node:fs';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { hasApiServer, startApiServer } from '@/test/support/api-server';
import { coverageOf, idsOf, QUICK, untilState } from '@/test/support/cluster-input';
import { followCluster, freshReport, timeless } from '@/test/support/cluster-report';
import { auditOf } from '@/test/support/kube/audit';
import { fluxCrds } from '@/test/support/kube/crds';
import { openWatches } from '@/test/support/kube/metrics';
import { mayRead, READ_CASES, READ_FLUX } from '@/test/support/kube/rbac';
import { startRelay } from '@/test/support/kube/relay';
import { throttle } from '@/test/support/kube/throttle';
import { until } from '@/test/support/until';

const DEPLOYMENT = 'Deployment.apps/certs/cert-manager';
const PATIENTLY = { timeout: 90_000, interval: 100 };

describe.skipIf(!hasApiServer())('faults of a real API server', () => {
  const audit = auditOf('holdup');
  let api, kubeconfig;

  beforeAll(async () => {
    api = await startApiServer({ flux: false, users: { holdup: [], limited: [] }, flags: audit.flags });
    await api.grant({ user: 'holdup' });
    kubeconfig = api.kubeconfigFor('holdup');
  });
  afterAll(async () => {
    await api?.stop();
    audit.remove();
  });

  const causesOf = (session) => session.report()?.causes.flatMap((cause) => cause.nodes);
  const listsOf = (resource) =>
    audit.requests().filter(({ verb, objectRef }) => verb === 'list' && objectRef.resource === resource).length;

  async function expectFresh(session, causes, options = { kubeconfig }) {
    await expect.poll(() => [session.connection().state, causesOf(session)], PATIENTLY).toEqual(['live', causes]);
    await until(
      'the Report equals a fresh read',
      async () => {
        const fresh = await freshReport(options);
        expect(timeless(session.report())).toEqual(timeless(fresh));
        return fresh;
      },
      60_000,
    );
  }

  test('Flux arrives after Holdup has started', async () => {
    const { session } = await followCluster({ kubeconfig });
    expect(session.connection().problem.message).toMatch(/^Flux is not installed/);
    expect(session.report()).toBeUndefined();
    await api.installFlux();
    await api.loadCase('deep-chain');
    await expectFresh(session, [DEPLOYMENT]);
  });

  describe('once Flux is there', () => {
    beforeAll(() => api.installFlux());
    beforeEach(async () => {
      await api.clear();
      await api.loadCase('deep-chain');
    });

    test('the CRD of another Flux kind arrives later', async () => {
      const { session, input } = await followCluster({ kubeconfig });
      expect(coverageOf(input, 'ResourceSet').status).toBe('not-served');
      await api.loadCase('resourceset-cross-kind', 'fixed');
      await expectFresh(session, []);
      expect(session.report().nodes.map((node) => node.kind)).toContain('ResourceSet');
    });

    test('killed and started again: stale with all its data, then live', async () => {
      const { session, input, seen } = await followCluster({ kubeconfig });
      const { objects } = input.observe();
      await api.kill();
      await untilState(session, 'stale');
      expect(session.connection().problem.message).toMatch(/^Cannot reach the API server/);
      const { since } = session.connection();

      await api.restart();
      await expectFresh(session, [DEPLOYMENT]);
      // A server that is starting forbids and hides things, and none of that may show.
      const pictures = seen.flatMap(
        ({ report }) => report?.nodes.map(({ id, state }) => `${id} ${state}`).join() ?? [],
      );
      expect(new Set(pictures).size).toBe(1);
      expect(seen.find(({ state }) => state === 'stale').since).toBe(since);
      expect(input.observe().objects.filter((object) => !objects.includes(object))).toEqual([]);
    });

    test('changed while it was down: the old data is never live again', async () => {
      const { session, input, seen } = await followCluster({ kubeconfig });
      await api.kill();
      await untilState(session, 'stale');
      await api.etcd.remove('/registry/kustomize.toolkit.fluxcd.io/kustomizations/flux-system/apps');
      seen.length = 0;
      await api.restart();
      await expectFresh(session, [DEPLOYMENT]);
      expect(idsOf(input)).not.toContain('Kustomization/flux-system/apps');
      const isOld = ({ report }) => report.nodes.some(({ name, state }) => name === 'apps' && state === 'blocked');
      expect(seen.filter((view) => view.state === 'live' && isOld(view))).toEqual([]);
    });

    test('throttling: stale, then it resumes without listing again', async () => {
      const { session } = await followCluster({ kubeconfig });
      const lists = listsOf('kustomizations');
      const release = await throttle(api, 'holdup');
      onTestFinished(release);
      await until('it says so', () => /throttling requests \(429\)/.test(session.connection().problem?.message));
      expect(session.connection().state).toBe('stale');
      await api.loadCase('deep-chain', 'fixed');
      await release();
      await until('it has caught up', () => session.connection().state === 'live' && causesOf(session).length === 0);
      expect(listsOf('kustomizations')).toBe(lists);
      await expectFresh(session, []);
    });

    test('silent behind a proxy: stale since it was last heard, then live', async () => {
      const relay = await startRelay(api.port);
      onTestFinished(relay.close);
      const cluster = { server: `https://127.0.0.1:${relay.port}` };
      const timing = { ...QUICK, silence: 6000 };
      const { session } = await followCluster({ kubeconfig: api.writeKubeconfig({ cluster }), timing });
      await until('it watches', async () => (await openWatches(api, /resource="events"/)) > 0);
      relay.fallSilent();
      await api.loadCase('deep-chain', 'fixed');
      await untilState(session, 'stale');
      expect(session.connection().problem.message).toMatch(/has sent nothing for/);
      expect(Date.parse(session.connection().since)).toBeLessThanOrEqual(Date.now() - timing.silence);
      relay.recover();
      await expectFresh(session, []);
    });

    test('a token is rotated and the old one stops working', async () => {
      await api.grant({ user: 'system:serviceaccount:holdup:reader' });
      const tokenFile = api.write('rotating-token', await api.serviceAccountToken('holdup', 'reader'));
      const { session } = await followCluster({ kubeconfig: api.writeKubeconfig({ user: { tokenFile } }) });
      await api.request('DELETE', '/api/v1/namespaces/holdup/serviceaccounts/reader');
      await untilState(session, 'stale');
      expect(session.connection().problem.message).toMatch(/rejects the credentials/);
      await api.loadCase('deep-chain', 'fixed');
      writeFileSync(tokenFile, await api.serviceAccountToken('holdup', 'reader'));
      await expectFresh(session, []);
    });

    test('the right to one kind is withdrawn and restored', async () => {
      const options = { kubeconfig: api.kubeconfigFor('limited') };
      onTestFinished(await api.grant({ user: 'limited', rules: [READ_FLUX, READ_CASES[1]] }));
      const workloads = { user: 'limited', rules: [mayRead(['apps', 'batch'])] };
      const revoke = await api.grant(workloads);
      const { session, seen } = await followCluster(options);
      expect(causesOf(session)).toEqual([DEPLOYMENT]);

      await revoke();
      const deployment = () => session.report().nodes.find(({ id }) => id === DEPLOYMENT);
      // It is unknown a moment before it has a rule, while its own namespace is tried.
      await until('the Deployment has a rule', () => deployment()?.rbacRule);
      expect(deployment()).toMatchObject({ state: 'unknown', rbacRule: expect.stringContaining('deployments') });

      onTestFinished(await api.grant(workloads));
      await until('the Deployment is seen again', () => deployment()?.state === 'failed');
      await expectFresh(session, [DEPLOYMENT], options);
      const states = seen.flatMap(({ report }) =>
        report ? [report.nodes.find(({ id }) => id === DEPLOYMENT)?.state] : [],
      );
      expect(new Set(states)).toEqual(new Set(['failed', 'unknown']));
    });

    test('all rights are withdrawn and restored: never an empty, green Report', async () => {
      const options = { kubeconfig: api.kubeconfigFor('limited') };
      const revoke = await api.grant({ user: 'limited' });
      const { session, seen } = await followCluster(options);
      await revoke();
      await untilState(session, 'failed');
      expect(session.connection().problem.message).toMatch(/not allowed to list any Flux kind/);
      await until('the Report is gone', () => !session.report());

      onTestFinished(await api.grant({ user: 'limited' }));
      await expectFresh(session, [DEPLOYMENT], options);
      expect(seen.filter(({ report }) => report && report.causes.length + report.blindSpots.length === 0)).toEqual([]);
    });

    test('a CRD is removed and installed again', async () => {
      const { session, input } = await followCluster({ kubeconfig });
      await api.loadCase('source-never-fetched', 'fixed');
      await api.remove(fluxCrds().filter(({ spec }) => spec.names.kind === 'HelmRelease'));
      await until('the kind is gone', () => coverageOf(input, 'HelmRelease').status === 'not-served');
      await expectFresh(session, []);

      await api.installFlux();
      await api.loadCase('deep-chain');
      await expectFresh(session, [DEPLOYMENT]);
    });

    test('compacted past our resourceVersion: it lists again', async () => {
      // The watch cache would go on serving what etcd has forgotten.
      await api.restart(['--watch-cache=false']);
      const { session, seen } = await followCluster({ kubeconfig });
      const release = await throttle(api, 'holdup');
      onTestFinished(release);
      await until('every watch is shut out', async () => (await openWatches(api, /fluxcd/)) === 0);
      await untilState(session, 'stale');
      await api.loadCase('deep-chain', 'fixed');
      await api.etcd.compact();
      const lists = listsOf('kustomizations');
      seen.length = 0;
      await release();
      await until('it has caught up', () => session.connection().state === 'live');
      expect(listsOf('kustomizations')).toBeGreaterThan(lists);
      await expectFresh(session, []);
      expect(seen.filter(({ report }) => !report.nodes.some(({ name }) => name === 'apps'))).toEqual([]);
    });
  });
});
