import pino from 'pino';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { trim } from '@/lib/flux/trim';
import { analyse as analyseCluster } from '@/lib/analysis/analyse';
import { celEvaluator } from '@/lib/inputs/cel-evaluator';
import { applied, BROKEN, git, ks, live, NOW, running } from '@/test/support/objects';
import { reportNode, reportOf } from '@/test/support/reports';
import { SELECTION_MS } from './selection';
import { Session } from './session';

const NOTHING = { kinds: [], pods: [], events: [], eventsIn: [] };
const PODS = { ...NOTHING, pods: [{ namespace: 'web', selector: 'app=web' }] };
const APPS = 'Kustomization/flux-system/apps';

/** A cluster that a test drives by hand. What is wanted stays unanswered until `answer`. */
function scriptedCluster(objects) {
  let onChange;
  let pending = Promise.resolve();
  const cluster = {
    name: 'test',
    origin: 'cluster',
    objects,
    state: { state: 'live', since: 'start' },
    start: (listener) => (onChange = listener),
    observe: () => cluster.objects && { objects: cluster.objects, now: Date.now() },
    connection: () => cluster.state,
    want: vi.fn(() => (pending = new Promise((resolve) => (cluster.answer = resolve)))),
    settled: () => pending,
    stop: async () => {},
    change(next) {
      Object.assign(cluster, next);
      onChange();
    },
  };
  return cluster;
}

/** The "objects" are words, which become the message of one node. */
function open(cluster, more = () => ({})) {
  const analyse = vi.fn((observation, context) => ({
    report: reportOf([reportNode('apps', { message: observation.objects.join() }), reportNode('other')], {
      observedAt: new Date(observation.now).toISOString(),
    }),
    wants: NOTHING,
    detail: (id) => (id === APPS ? { id, events: observation.objects } : undefined),
    ...more(observation, context),
  }));
  const session = new Session(cluster, analyse, pino({ level: 'silent' }));
  const heard = [];
  session.subscribe(() => heard.push([session.connection().state, session.report()?.nodes[0].message]));
  return { session, analyse, heard };
}

const pass = (milliseconds = 100) => vi.advanceTimersByTimeAsync(milliseconds);
beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe('the first answer', () => {
  it('waits for what the analysis wants', async () => {
    const cluster = scriptedCluster(['release']);
    const { session, heard } = open(cluster, () => ({ wants: PODS }));
    void session.start();
    await pass();
    expect(cluster.want).toHaveBeenCalledExactlyOnceWith(PODS);
    expect([session.connection().state, session.report()]).toEqual(['connecting', undefined]);

    cluster.change({ objects: ['release', 'pod'] });
    cluster.answer();
    await pass();
    expect(heard.filter(([, message]) => message)).toEqual([['live', 'release,pod']]);
  });

  it('comes when a cluster that was down is back', async () => {
    const cluster = Object.assign(scriptedCluster(undefined), { state: { state: 'failed', since: 'start' } });
    const { session, heard } = open(cluster);
    await session.start();
    cluster.change({ objects: ['a'], state: { state: 'live', since: 'later' } });
    await pass();
    expect(heard).toEqual([
      ['failed', undefined],
      ['live', 'a'],
    ]);
  });

  it('starts from the Report before a restart', async () => {
    const last = reportOf([]);
    const { session, analyse } = open(scriptedCluster(['a']));
    await session.start(Promise.resolve(last));
    expect(analyse.mock.calls[0][1].previous.report).toBe(last);
  });
});

describe('a running session', () => {
  it('starts no second first read when a selection expires during one', async () => {
    const cluster = scriptedCluster(['a']);
    const { session, analyse } = open(cluster);
    await session.start();
    await session.detail(APPS);
    cluster.change({ objects: undefined });
    await pass();
    cluster.want();
    cluster.change({ objects: ['b'] });
    analyse.mockClear();
    await pass(SELECTION_MS);
    cluster.answer();
    await pass();
    expect(analyse).toHaveBeenCalledOnce();
  });

  it('analyses a burst of changes once', async () => {
    const cluster = scriptedCluster(['a']);
    const { session, analyse, heard } = open(cluster);
    await session.start();
    for (let change = 0; change < 100; change++) cluster.change({ objects: [change] });
    await pass();
    expect(analyse).toHaveBeenCalledTimes(2);
    expect(heard.at(-1)).toEqual(['live', '99']);
  });

  it('keeps the identity of a Report, and of a node, in which nothing changed', async () => {
    const cluster = scriptedCluster(['a']);
    const { session, heard } = open(cluster);
    await session.start();
    const first = session.report();
    cluster.change({});
    await pass();
    expect(session.report()).toBe(first);
    expect(heard).toHaveLength(1);

    cluster.change({ objects: ['b'] });
    await pass();
    expect(session.report().nodes[1]).toBe(first.nodes[1]);
  });

  it('analyses again at `recheckAt`, with no change', async () => {
    const due = Date.now() + 30_000;
    const { session, analyse } = open(scriptedCluster(['a']), ({ now }) => ({
      recheckAt: now < due ? due : undefined,
    }));
    await session.start();
    await pass(29_000);
    expect(analyse).toHaveBeenCalledTimes(1);
    await pass(600_000);
    expect(analyse).toHaveBeenCalledTimes(2);
  });

  it('stops the time of the analysis while the data is stale', async () => {
    const cluster = scriptedCluster(['a']);
    const { session, analyse, heard } = open(cluster, ({ now }) => ({ recheckAt: now + 1000 }));
    await session.start();
    const lastLive = Date.now();
    cluster.change({ state: { state: 'stale', since: 'then' } });
    await pass(600_000);
    expect(heard.at(-1)).toEqual(['stale', 'a']);
    expect(analyse.mock.calls.map(([{ now }]) => now)).toEqual([lastLive, lastLive]);
  });

  it('drops its Report when nothing can be read any more', async () => {
    const cluster = scriptedCluster(['a']);
    const { session, heard } = open(cluster);
    await session.start();
    cluster.change({ objects: undefined, state: { state: 'failed', since: 'then' } });
    await pass();
    expect(heard.at(-1)).toEqual(['failed', undefined]);
  });

  it('reads stale while the analysis throws, and recovers', async () => {
    const cluster = scriptedCluster(['a']);
    const { session, heard } = open(cluster, ({ objects }) => {
      if (objects.includes('poison')) throw new Error('bug');
    });
    await session.start();
    for (const word of ['poison', 'b']) {
      cluster.change({ objects: [word] });
      await pass();
    }
    expect(heard).toEqual([
      ['live', 'a'],
      ['stale', 'a'],
      ['live', 'b'],
    ]);
  });

  it("reads a selected node's Pods, until nobody has asked for a minute", async () => {
    const cluster = scriptedCluster(['a']);
    const { session } = open(cluster, (_, { selected }) => ({ wants: selected?.includes(APPS) ? PODS : NOTHING }));
    await session.start();
    expect(await session.detail('Kustomization/no/such')).toBeUndefined();

    const asked = session.detail(APPS);
    await pass();
    cluster.change({ objects: ['a', 'event'] });
    cluster.answer();
    expect((await asked).events).toEqual(['a', 'event']);

    await pass(SELECTION_MS - 1000);
    await session.detail(APPS);
    await pass(SELECTION_MS - 1000);
    expect(cluster.want.mock.calls).toEqual([[PODS]]);
    await pass(2000);
    expect(cluster.want.mock.calls).toEqual([[PODS], [NOTHING]]);
  });
});

it('where an analysis is dear, lets a routine re-run wait, but not a failure', async () => {
  vi.setSystemTime(NOW);
  const steady = [git(), ks('a')].map(trim);
  const cluster = scriptedCluster(steady);
  const { coverage } = live([]).graph.index;
  cluster.observe = () => ({ objects: cluster.objects, coverage, now: NOW });
  cluster.want = () => {};
  const dearly = vi.fn((observation, more) => {
    vi.advanceTimersByTime(50);
    return analyseCluster({ ...observation, ...more, evaluator: celEvaluator });
  });
  const session = new Session(cluster, dearly, pino({ level: 'silent' }));
  const analysesAfter = async (status, milliseconds) => {
    dearly.mockClear();
    if (status) cluster.change({ objects: steady.with(1, trim(ks('a', {}, status))) });
    await pass(milliseconds);
    return dearly.mock.calls.length;
  };
  await session.start();
  await analysesAfter(applied(), 100);

  const rerun = applied({ conditions: running('Detecting drift').conditions });
  expect([await analysesAfter(rerun, 1000), await analysesAfter(undefined, 1500)]).toEqual([0, 1]);
  expect([await analysesAfter(applied(), 100), await analysesAfter(BROKEN, 100)]).toEqual([0, 1]);
  expect(session.report().causes).toHaveLength(1);

  // As when a new watch is started, and brings nothing.
  cluster.change({ objects: [...cluster.objects] });
  expect(await analysesAfter(undefined, 1000)).toBe(0);

  cluster.change({ state: { state: 'stale', since: new Date(NOW).toISOString() } });
  expect(await analysesAfter(undefined, 100)).toBe(1);
  cluster.change({});
  expect(await analysesAfter(undefined, 10_000)).toBe(0);
});
