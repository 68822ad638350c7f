import { pino } from 'pino';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { scope } from '@/lib/report/scope/scope';
import { markedDetail, markedReport } from '@/test/support/marked-report';
import { scopeConnection } from '../../engine/scoped/scope-connection';
import { MOST_PER_CLUSTER, MOST_PER_IDENTITY, REVIEW_TIMEOUT_MS } from './reviewer';
import { createScopeFor } from './scope-for';

const CHECKOUT = 'HelmRelease/shop/checkout';
const report = markedReport(
  [{ id: CHECKOUT }, { id: 'HelmRelease/data/lake' }, { id: 'Secret/shop/values', state: 'missing' }],
  [],
);
const viewerNamed = (user) => ({ identity: { user, groups: ['devs'] } });
const TOM = viewerNamed('tom');
const inShop = ({ namespace }) => namespace === 'shop';

function setUp(decide, grantMs?) {
  const cluster = {
    name: 'prod',
    origin: 'cluster',
    decide,
    asked: [],
    observe: () => ({ coverage: { kinds: { 'Cactus.example.com': { resource: 'cacti' } } } }),
    async reviewAccess(identity, request) {
      cluster.asked.push(request);
      return cluster.decide(request, identity);
    },
  };
  const scopeFor = createScopeFor(true, pino({ level: 'silent' }), grantMs);
  const seen = async () => scope(report, await scopeFor(TOM, cluster, report)).nodes.map((node) => node.name);
  return { cluster, scopeFor, seen };
}

/** As an open stream does, which asks at each beat. */
async function beatFor(seconds, look) {
  for (let passed = 0; passed < seconds; passed += 10) {
    await vi.advanceTimersByTimeAsync(10_000);
    await look();
  }
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

describe('what is asked', () => {
  it('one review, of an administrator', async () => {
    const { cluster, scopeFor } = setUp(() => true);
    expect((await scopeFor(TOM, cluster, report)).rights).toBe('all');
    expect(cluster.asked).toEqual([{ verb: 'list', group: '*', resource: '*' }]);
  });

  it('with the `extra` of each identity, by which Azure tells namesakes apart', async () => {
    const { cluster, scopeFor } = setUp((_request, { extra }) => extra?.oid[0] === 'a');
    const rightsOf = async (oid) =>
      (await scopeFor({ identity: { ...TOM.identity, extra: { oid: [oid] } } }, cluster, report)).rights;
    expect([await rightsOf('a'), await rightsOf('b')]).toEqual(['all', {}]);
  });

  it('no namespace, where the whole cluster is granted', async () => {
    const { cluster, seen } = setUp(({ resource }) => resource !== '*');
    expect(await seen()).toEqual(['lake', 'checkout', 'values']);
    expect(cluster.asked.filter((request) => request.namespace)).toEqual([]);
  });

  it('each question once, however many ask at a time, and never about Secrets', async () => {
    const { cluster, seen } = setUp(inShop);
    expect(await Promise.all([seen(), seen()])).toEqual([['checkout'], ['checkout']]);
    await vi.advanceTimersByTimeAsync(5_000);
    await seen();
    expect(new Set(cluster.asked.map((request) => JSON.stringify(request))).size).toBe(cluster.asked.length);
    expect(cluster.asked.filter(({ resource }) => resource === 'secrets')).toEqual([]);
  });

  it("ahead about a team's workloads, so that one that fails later is theirs at once", async () => {
    const { cluster, scopeFor } = setUp(inShop);
    const later = markedReport([{ id: 'StatefulSet.apps/shop/db', state: 'failed' }], []);
    expect(scope(later, await scopeFor(TOM, cluster, report)).causes).toEqual(later.causes);
  });

  it("about an inventory's kinds, by the names that discovery gives or else by their usual plurals", async () => {
    const { cluster, scopeFor } = setUp(inShop);
    const kinds = [
      'Cactus.example.com',
      'Ingress.networking.k8s.io',
      'NetworkPolicy.networking.k8s.io',
      'Gateway.example.com',
    ];
    const inventory = kinds.map((kind) => ({ id: `${kind}/shop/one`, state: 'ready' }));
    await scopeFor(TOM, cluster, report, { ...markedDetail(report, CHECKOUT), inventory });
    const resources = cluster.asked.map((request) => request.resource);
    expect(resources).toEqual(expect.arrayContaining(['cacti', 'ingresses', 'networkpolicies', 'gateways']));
  });

  it.each([
    [1, MOST_PER_IDENTITY],
    [10, MOST_PER_CLUSTER],
  ])('for %i viewers, %i at a time', async (viewers, most) => {
    let [open, peak] = [0, 0];
    const { cluster, scopeFor } = setUp(async () => {
      peak = Math.max(peak, ++open);
      await new Promise((resolve) => setTimeout(resolve, 1));
      open--;
      return false;
    });
    const wide = markedReport(
      Array.from({ length: 100 }, (_, index) => ({ id: `HelmRelease/team-${index}/app` })),
      [],
    );
    const scopes = Promise.all(
      Array.from({ length: viewers }, (_, index) => scopeFor(viewerNamed(`user-${index}`), cluster, wide)),
    );
    await vi.runAllTimersAsync();
    await scopes;
    expect(peak).toBe(most);
  });
});

describe('what is decided', () => {
  it('differs by cluster and by groups, and has one key for equal rights', async () => {
    const { cluster, scopeFor } = setUp((request, { groups }) => groups.includes('devs') && inShop(request));
    const own = await scopeFor(TOM, cluster, report);
    expect((await scopeFor(viewerNamed('tina'), cluster, report)).key).toBe(own.key);
    expect((await scopeFor({ ...TOM, bearer: true }, cluster, report)).key).not.toBe(own.key);
    expect((await scopeFor({ identity: { user: 'tom', groups: [] } }, cluster, report)).refusal.status).toBe(403);
    expect((await scopeFor(TOM, setUp(() => false).cluster, report)).refusal.status).toBe(403);
  });

  it("names the identity that has no rights, but not to the bearer of that person's link", async () => {
    const { cluster, scopeFor } = setUp(() => false);
    expect((await scopeFor(TOM, cluster, report)).refusal.message).toContain('user "tom" (groups: devs)');
    expect(JSON.stringify(await scopeFor({ ...TOM, bearer: true }, cluster, report))).not.toMatch(/tom|devs/);
  });

  it('shows a dump to whoever has signed in, and nothing through a link from before sign-in was on', async () => {
    const { scopeFor } = setUp(() => false);
    const dump = { name: 'dump', origin: 'dump' };
    expect((await scopeFor(TOM, dump, report)).rights).toBe('all');
    expect((await scopeFor({ bearer: true }, dump, report)).refusal.status).toBe(403);
  });

  it("keeps the words of a connection's problem for those who may read everything", async () => {
    const { cluster, scopeFor } = setUp((_request, { user }) => user === 'olivia');
    const connection = { state: 'stale', since: 'noon', problem: { message: 'https://10.0.0.1 refused' } };
    const told = async (viewer) => scopeConnection(connection, await scopeFor(viewer, cluster, undefined));
    expect(await told(viewerNamed('olivia'))).toBe(connection);
    for (const viewer of [TOM, { ...viewerNamed('olivia'), bearer: true }])
      expect(await told(viewer)).toMatchObject({
        state: 'stale',
        problem: { message: expect.not.stringContaining('10.0') },
      });
  });
});

describe('when RBAC changes', () => {
  it('withdrawn rights end within 30 s on a stream, and come back when they are restored', async () => {
    const { cluster, seen } = setUp(inShop);
    await seen();
    cluster.decide = () => false;
    await beatFor(30, seen);
    expect(await seen()).toEqual([]);
    cluster.decide = inShop;
    await beatFor(20, seen);
    expect(await seen()).toEqual(['checkout']);
  });

  it('a shorter grant time shortens both', async () => {
    const { cluster, seen } = setUp(inShop, 3000);
    await seen();
    cluster.decide = () => false;
    await vi.advanceTimersByTimeAsync(6000);
    expect(await seen()).toEqual([]);
    cluster.decide = inShop;
    await vi.advanceTimersByTimeAsync(8000);
    await seen();
    await vi.advanceTimersByTimeAsync(1000);
    expect(await seen()).toEqual(['checkout']);
  });

  it('a grant is not honoured once more after a long pause', async () => {
    const { cluster, seen } = setUp(() => true);
    await seen();
    cluster.decide = () => false;
    await vi.advanceTimersByTimeAsync(30_000);
    expect(await seen()).toEqual([]);
  });
});

describe('when reviews fail', () => {
  const broken = () => Promise.reject(new Error('connect ECONNREFUSED 10.0.0.1:443'));

  it('the view closes, says so without the address, and opens again', async () => {
    const { cluster, scopeFor, seen } = setUp(inShop);
    await seen();
    cluster.decide = broken;
    await beatFor(30, seen);
    const { refusal } = await scopeFor(TOM, cluster, report);
    expect(refusal).toMatchObject({ status: 503, message: expect.not.stringContaining('10.0.0.1') });
    cluster.decide = inShop;
    await beatFor(10, seen);
    expect(await seen()).toEqual(['checkout']);
  });

  it('one failed review closes the whole view, which would otherwise pass for complete', async () => {
    const { cluster, scopeFor } = setUp((request) => (request.namespace === 'data' ? broken() : inShop(request)));
    expect((await scopeFor(TOM, cluster, report)).refusal.status).toBe(503);
  });

  it('a silent API server is not waited for', async () => {
    const { cluster, scopeFor } = setUp(() => new Promise(() => {}));
    const decided = scopeFor(TOM, cluster, report);
    await vi.advanceTimersByTimeAsync(REVIEW_TIMEOUT_MS);
    expect((await decided).refusal.status).toBe(503);
  });

  it('a cluster that cannot be asked at all is closed', async () => {
    const { cluster, scopeFor } = setUp(() => true);
    expect((await scopeFor(TOM, { ...cluster, reviewAccess: undefined }, report)).refusal.status).toBe(503);
  });
});
