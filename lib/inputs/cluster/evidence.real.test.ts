import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { readEach } from '@/lib/cli/read';
import { createAnalyser } from '@/lib/engine/analyser';
import { logConnection } from '@/lib/engine/session/log-connection';
import { settle } from '@/lib/engine/settle';
import { writeSnapshot } from '@/lib/inputs/dump/write-snapshot';
import { hasApiServer, startApiServer } from '@/test/support/api-server';
import { NO_WANTS, openInput, readCluster } from '@/test/support/cluster-input';
import { followCluster, freshReport } from '@/test/support/cluster-report';
import { auditOf } from '@/test/support/kube/audit';
import { checks, deployment, git, ks, NOW, object, pod, running, waitingIn } from '@/test/support/objects';

const READ = ['get', 'list', 'watch'];

/** As the API server wants them, with their times moved up to now. */
const upToDate = (objects) =>
  JSON.parse(JSON.stringify(objects), (_, value) =>
    /^2026-01-01T/.test(value) ? new Date(Date.parse(value) + Date.now() - NOW).toISOString() : value,
  );

function app(namespace, name, reason) {
  const workload = deployment(`${namespace}/${name}`, false, { uid: name });
  const containers = [{ name: 'main', image: 'example/app:1' }];
  workload.spec.template.spec = { containers };
  const spec = { prune: true, ...checks(workload) };
  return [
    workload,
    pod(name, waitingIn(reason), { namespace, uid: name }),
    ks(`${namespace}/${name}`, spec, running(), { uid: name }),
  ];
}

const warning = (namespace, name, type = 'Warning') => ({
  ...object('v1', 'Event', `${namespace}/${name}`),
  type,
  reason: 'Unhealthy',
  message: `${name} says so`,
  involvedObject: { apiVersion: 'v1', kind: 'Pod', namespace, name: 'gone' },
});

describe.skipIf(!hasApiServer())('evidence and time on a real API server', () => {
  let api;
  const audit = auditOf('holdup');
  beforeAll(async () => {
    api = await startApiServer({ users: { holdup: ['system:masters'], tenant: ['team'] }, flags: audit.flags });
    const repo = git('repo', { url: 'https://example.com/repo', interval: '1m' });
    await api.load(upToDate([{ ...repo, status: { ...repo.status, artifact: undefined } }]));
  });
  afterAll(async () => {
    await api?.stop();
    audit.remove();
  });

  async function load(objects) {
    const dated = upToDate(objects);
    await api.load(dated);
    onTestFinished(() => api.remove(dated));
  }
  const asHoldup = () => ({ kubeconfig: api.kubeconfigFor('holdup') });
  const lists = (resource) =>
    audit.requests().filter(({ objectRef, verb }) => objectRef?.resource === resource && verb === 'list');

  test('each of 120 apps that cannot pull its image needs action', async () => {
    await load(Array.from({ length: 120 }, (_, n) => app(`team-${n % 12}`, `app-${n}`, 'ImagePullBackOff')).flat());
    const { causes } = await freshReport(asHoldup());
    const pulling = causes.filter(({ summary, outlook }) => /cannot pull/.test(summary) && outlook === 'needs-action');
    expect(pulling).toHaveLength(120);
    expect(causes.filter(({ outlook }) => outlook === 'self-heals')).toEqual([]);
    expect(lists('pods')).toHaveLength(12);
  });

  const namespaces = Array.from({ length: 160 }, (_, n) => `wide-${String(n).padStart(3, '0')}`);
  const WIDE = {
    ...NO_WANTS,
    pods: namespaces.map((namespace) => ({ namespace, selector: 'app' })),
    eventsIn: namespaces,
  };

  test('many namespaces share one watch of the cluster, and a snapshot holds what it read', async () => {
    await load([
      pod('last', undefined, { namespace: 'wide-159' }),
      warning('wide-159', 'probe'),
      warning('wide-159', 'pulled', 'Normal'),
    ]);
    const before = lists('pods').length + lists('events').length;
    const input = await readCluster({ ...asHoldup(), watch: false });
    input.want(WIDE);
    await input.settled();
    expect(lists('pods').length + lists('events').length - before).toBe(2);
    expect(input.observe().coverage.kinds.Pod.partlyRead).toEqual(namespaces);
    const snapshot = writeSnapshot('test', input.observe());
    expect(snapshot).toMatch(/probe says so[^]*last-1/);
    expect(snapshot).not.toMatch(/pulled says so/);
  });

  test("a Flux object's Events leave the coverage as it is, and a workload's do not", async () => {
    const input = await readCluster({ ...asHoldup(), watch: false });
    const coverageWith = async (wants) => {
      input.want({ ...NO_WANTS, ...wants });
      await input.settled();
      return input.observe().coverage;
    };
    const events = [{ group: 'kustomize.toolkit.fluxcd.io', kind: 'Kustomization', namespace: 'ns', name: 'web' }];
    const before = await coverageWith({});
    expect(await coverageWith({ events })).toBe(before);
    const pods = [{ namespace: 'ns', selector: 'app=web' }];
    expect((await coverageWith({ events, pods })).kinds.Event.partlyRead).toEqual(['ns']);
  });

  test('where the cluster may not be listed, namespaces are, and the rest is called unread', async () => {
    const flux = { apiGroups: ['kustomize.toolkit.fluxcd.io'], resources: ['*'], verbs: READ };
    onTestFinished(await api.grant({ user: 'tenant', rules: [flux] }));
    const rules = [{ apiGroups: [''], resources: ['pods'], verbs: READ }];
    onTestFinished(await api.grant({ user: 'tenant', namespace: 'wide-000', rules }));
    const input = await readCluster({ kubeconfig: api.kubeconfigFor('tenant'), watch: false });
    input.want({ ...WIDE, eventsIn: [] });
    await input.settled();
    expect(input.observe().coverage.kinds.Pod).toMatchObject({
      partlyRead: ['wide-000'],
      namespaces: { 'wide-001': 'forbidden', 'wide-159': 'unread' },
    });
  });

  test('with a clock that is 20 minutes fast, a new rollout is still a rollout', async () => {
    await load(app('ns', 'web', 'ContainerCreating'));
    const trueNow = Date.now;
    const fast = vi.spyOn(Date, 'now').mockImplementation(() => trueNow() + 1_200_000);
    onTestFinished(() => fast.mockRestore());
    const isTrue = (time) => Math.abs(Date.parse(time) - trueNow()) < 600_000;

    const input = openInput({ ...asHoldup(), watch: false });
    input.start(() => {});
    const analyse = await createAnalyser({});
    const { observation, analysis } = await settle(input, (observed) => analyse(observed));
    const stateOfWeb = ({ nodes }) => nodes.filter(({ name }) => name === 'web').map(({ state }) => state);
    expect(stateOfWeb(analysis.report)).toEqual(['progressing', 'blocked']);
    expect(stateOfWeb(analyse({ ...observation, now: Date.now() }).report)).toContain('failed');

    const { session } = await followCluster(asHoldup());
    const { since, clockSkewSeconds } = session.connection();
    expect([session.report().observedAt, session.clock().now, since].map(isTrue)).toEqual([true, true, true]);
    expect(Math.round(clockSkewSeconds / 600)).toBe(2);

    const terminal = { warn: vi.fn() };
    const values = { ...asHoldup(), context: [], namespace: [], from: [] };
    await (
      await readEach(values, terminal)
    )[0].reading;
    expect(terminal.warn.mock.calls).toEqual([[expect.stringMatching(/^test: Holdup's clock is \d+ minutes ahead/)]]);

    const log = { warn: vi.fn(), info: vi.fn() };
    logConnection(
      {
        name: 'test',
        origin: 'cluster',
        connection: () => session.connection(),
        subscribe: (tell) => [tell(), tell()],
      },
      log,
    );
    expect(log.warn.mock.calls).toEqual([
      [expect.anything(), expect.stringMatching(/minutes ahead of the API server/)],
    ]);
  });
});
