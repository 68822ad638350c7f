import { describe, expect, it } from 'vitest';
import { controller, CONTROLLER } from '@/test/support/controllers';
import {
  ago,
  applied,
  BROKEN,
  checks,
  condition,
  deployment,
  git,
  HR,
  hr,
  inventory,
  ks,
  KS,
  live,
  NEXT_REVISION,
  notReady,
  NOW,
  pod,
  READY,
  running,
  UNTOUCHED,
  withArtifact,
} from '@/test/support/objects';
import { trim } from '../../flux/trim';

const [KUSTOMIZE, HELM, SOURCE] = ['kustomize-controller', 'helm-controller', 'source-controller'];
const down = (name, more = {}) => controller(name, { up: false, since: 300, ...more });
const old = { creationTimestamp: ago(3600) };
const inShard = (key) => ({ creationTimestamp: ago(10), labels: { 'sharding.fluxcd.io/key': key } });

describe('a controller that is down', () => {
  it('is a cause while nothing is due, and puts what it serves at risk', () => {
    const { causes, cause, node } = live([down(KUSTOMIZE), ks('a'), hr('b')]);
    expect(causes).toEqual([`${CONTROLLER(KUSTOMIZE)} needs-action`]);
    expect([cause.blocks, cause.atRisk, node(KS('a')).state]).toEqual([[], [KS('a')], 'ready']);
  });

  it('holds up what is new, half done or behind its source, but not what has failed by itself', () => {
    const behind = ks('behind', {}, applied({ lastAppliedRevision: NEXT_REVISION }));
    const { report } = live([
      down(KUSTOMIZE),
      ks('new', {}, UNTOUCHED),
      ks('half', {}, running()),
      behind,
      ks('broken', {}, BROKEN),
    ]);
    expect(report.causes.map(({ nodes, blocks }) => [nodes[0], blocks])).toEqual([
      [CONTROLLER(KUSTOMIZE), [KS('behind'), KS('half'), KS('new')]],
      [KS('broken'), []],
    ]);
  });

  it('clears by itself while it has only just been restarted', () => {
    const { causes, recheckAt } = live([down(KUSTOMIZE, { since: 20 }), ks('a')]);
    expect([causes, recheckAt]).toEqual([[`${CONTROLLER(KUSTOMIZE)} self-heals`], NOW + 100_000]);
  });

  it('is found in any namespace, and when it is scaled to zero', () => {
    const stopped = down(HELM, { path: 'gitops/helm' });
    Object.assign(stopped, {
      spec: { ...stopped.spec, replicas: 0 },
      status: { observedGeneration: 1, conditions: [condition('Available', 'True', '')] },
    });
    expect(live([stopped, hr('a')]).cause.fix).toContain('kubectl scale deployment.apps/helm -n gitops --replicas=1');
  });

  it('is called scaled to zero even when its last rollout failed', () => {
    const stopped = down(HELM);
    stopped.spec.replicas = 0;
    stopped.status.conditions = [condition('Progressing', 'False', 'ProgressDeadlineExceeded')];
    expect(live([stopped, hr('a')]).cause.summary).toContain('scaled to zero');
  });

  it.each([
    [KUSTOMIZE, true],
    [SOURCE, true],
    [HELM, false],
  ])('must be repaired by hand where Flux needs it to apply the fix: %s', (name, byHand) => {
    const broken = down(name);
    const { cause } = live([broken, ks('root', {}, applied(inventory(broken))), hr('a')]);
    expect(cause.nodes).toEqual([CONTROLLER(name)]);
    expect(cause.fix.includes(`kubectl edit deployment.apps/${name} -n flux-system`)).toBe(byHand);
  });

  it('applies no queued revision, so nobody is told to wait for one', () => {
    const broken = down(KUSTOMIZE);
    const pushed = git('repo', {}, withArtifact(READY, NEXT_REVISION));
    const { cause } = live([broken, pushed, ks('root', { wait: true }, { ...running(), ...inventory(broken) })]);
    expect(cause.outlook).toBe('needs-action');
    expect(cause.fix).not.toContain('wait for it');
  });

  it('holds up a deletion, which is normal work for a while where it runs', () => {
    const going = hr('a', {}, READY, { deletionTimestamp: ago(90), finalizers: ['finalizers.fluxcd.io'] });
    const objects = [going, ks('parent', { wait: true }, { ...running(), ...inventory(going) })];
    expect(live([down(HELM), ...objects]).causes).toEqual([`${CONTROLLER(HELM)} needs-action`]);
    expect(live([controller(HELM), ...objects]).causes).toEqual([`${HR('a')} self-heals`]);
  });

  it('holds up only its own shard', () => {
    const main = controller(KUSTOMIZE, { args: ['--watch-label-selector=!sharding.fluxcd.io/key'] });
    const shard = down(KUSTOMIZE, {
      path: 'flux-system/two',
      args: ['--watch-label-selector', 'sharding.fluxcd.io/key=two'],
    });
    const { report } = live([main, shard, ks('a', {}, UNTOUCHED), ks('b', {}, UNTOUCHED, inShard('two'))]);
    expect(report.causes.map(({ nodes, blocks }) => [nodes[0], blocks])).toEqual([[CONTROLLER('two'), [KS('b')]]]);
  });

  it('is not a namesake that is no part of Flux, nor one of two of which the other runs', () => {
    expect(live([deployment('kube-system/helm-controller', false), hr('a')]).causes).toEqual([]);
    expect(live([controller(HELM), down(HELM, { path: 'other/helm' }), hr('a')]).causes).toEqual([]);
  });
});

describe('a controller that is ready', () => {
  const cluster = ({ restartCount = 4, runsFor = 20, rolledOut = 3600 }) => {
    const up = controller(HELM, { since: runsFor });
    up.status.conditions.push(condition('Progressing', 'True', '', '', { lastUpdateTime: ago(rolledOut) }));
    const terminated = {
      reason: 'OOMKilled',
      exitCode: 137,
      startedAt: ago(runsFor + 80),
      finishedAt: ago(runsFor + 40),
    };
    const state = { running: { startedAt: ago(runsFor) } };
    const container = { ready: true, restartCount, state, lastState: { terminated } };
    return live([up, pod(HELM, container, { namespace: 'flux-system' }), hr('a'), hr('new', {}, UNTOUCHED), ks('b')]);
  };

  it('between two crashes is still the cause, until it has outlasted its last run', () => {
    const { causes, cause, recheckAt } = cluster({});
    expect([causes, cause.atRisk, recheckAt]).toEqual([[`${CONTROLLER(HELM)} needs-action`], [HR('a')], NOW + 90_000]);
    expect(cause.blocks).toEqual([HR('new')]);
    expect(cause.fix).toContain('Raise its memory limit');
    expect(cluster({ runsFor: 120 }).causes).toEqual([]);
  });

  it('after one restart is no cause', () => expect(cluster({ restartCount: 1 }).causes).toEqual([]));

  it('has its Pods read only if it came back without a rollout', () =>
    expect([cluster({ restartCount: 1 }).wants.pods.length, cluster({ rolledOut: 20 }).wants.pods.length]).toEqual([
      1, 0,
    ]));
});

describe('overdue objects', () => {
  const overdue = [ks('a', {}, UNTOUCHED, old), ks('b', {}, UNTOUCHED, old)];

  it('make one cause where their controller cannot be read', () => {
    const { causes, cause } = live(overdue, { kinds: { 'Deployment.apps': { status: 'forbidden' } } });
    expect([causes, cause.blocks]).toEqual([[`${CONTROLLER(KUSTOMIZE)} needs-action`], [KS('a'), KS('b')]]);
    expect(cause.summary).toContain('which Holdup cannot see');
  });

  it('make one cause where their controller is not installed, with no log to read', () => {
    const { causes, cause, node } = live([controller(SOURCE), ...overdue]);
    expect([causes, node(CONTROLLER(KUSTOMIZE)).state]).toEqual([[`${CONTROLLER(KUSTOMIZE)} needs-action`], 'missing']);
    expect(cause.summary).toContain('is not installed');
    expect(cause.fix).toMatch(/flux check$/);
  });

  it('may be refused by a flag that cannot be read', () => {
    const chart = { spec: { chart: 'x', sourceRef: { kind: 'GitRepository', name: 'repo', namespace: 'other' } } };
    const { cause } = live([git('other/repo'), ...['a', 'b'].map((name) => hr(name, { chart }, UNTOUCHED, old))]);
    expect([cause.nodes, cause.evidence.at(-1)]).toEqual([
      [CONTROLLER(HELM)],
      expect.stringContaining('--no-cross-namespace-refs'),
    ]);
  });

  it('make one cause where it runs', () => {
    expect(live([controller(KUSTOMIZE), ...overdue]).report.causes.map(({ summary }) => summary)).toEqual([
      expect.stringContaining('is running, but several of its objects are long overdue'),
    ]);
  });
});

describe('failed downloads', () => {
  const url = 'http://source-controller.flux-system.svc.cluster.local./gitrepository/ns/repo/a.tar.gz';
  const failing = ['a', 'b'].map((name) =>
    ks(name, {}, notReady('ArtifactFailed', `failed to download archive: GET ${url} giving up`)),
  );

  it.each([
    ['is down', [down(SOURCE)], 'did not become ready'],
    ['runs', [controller(SOURCE, { since: 3600 })], 'is running, but the other controllers cannot download'],
    ['cannot be seen', [], 'which Holdup cannot see'],
  ])('make one cause when source-controller %s', (_, more, words) => {
    const { causes, cause } = live([...failing, ...more]);
    expect([causes, cause.blocks]).toEqual([[`${CONTROLLER(SOURCE)} needs-action`], [KS('a'), KS('b')]]);
    expect(cause.summary).toContain(words);
  });

  it('only wait for their retry once it is back', () => {
    const { causes, node } = live([...failing, controller(SOURCE, { since: 5 })]);
    expect([causes, node(KS('a')).activity]).toEqual([[], 'awaiting-retry']);
  });
});

describe('workers', () => {
  const checking = (name) => [ks(name, checks(deployment(name)), running()), deployment(name, false)];
  const cluster = (workers) => [
    controller(KUSTOMIZE, { args: [`--concurrent=${workers}`] }),
    ...checking('a'),
    ...checking('b'),
    ks('queued', {}, UNTOUCHED),
  ];

  it('that are all held put what is due behind their holders', () => {
    const { node, cause } = live(cluster(2));
    expect(node(KS('queued')).blockedBy).toEqual([KS('a'), KS('b')]);
    expect(cause.evidence.at(-1)).toMatch(
      /all 2 workers of kustomize-controller.*ns\/a and .*ns\/b: Kustomization ns\/queued/,
    );
  });

  it('hold nothing up while one is free', () => expect(live(cluster(3)).node(KS('queued')).state).toBe('progressing'));

  it('that wait for their own queue are a fault of the controller, and no cycle', () => {
    const child = ks('child', {}, UNTOUCHED);
    const parent = ks('parent', { wait: true }, { ...running(), ...inventory(child) });
    const { causes, cause, findings } = live([controller(KUSTOMIZE, { args: ['--concurrent=1'] }), parent, child]);
    expect([causes, findings]).toEqual([[`${CONTROLLER(KUSTOMIZE)} needs-action`], []]);
    expect(cause.fix).toContain('--concurrent');
  });
});

describe('a flag', () => {
  const foreign = hr(
    'a',
    { chart: { spec: { chart: 'x', sourceRef: { kind: 'GitRepository', name: 'repo', namespace: 'other' } } } },
    UNTOUCHED,
  );

  it.each([
    [[foreign, git('other/repo')], HELM, '--no-cross-namespace-refs', 'refuses cross-namespace references'],
    [
      [ks('a', {}, UNTOUCHED, inShard('two'))],
      KUSTOMIZE,
      '--watch-label-selector=!sharding.fluxcd.io/key',
      'no kustomize-controller serves its shard two',
    ],
    [[ks('a', {}, UNTOUCHED)], KUSTOMIZE, '--watch-all-namespaces=false', 'watches only its own namespace'],
  ])('explains a silent refusal at once: %#', (objects, name, flag, words) => {
    expect(live([...objects, controller(name)]).causes).toEqual([]);
    expect(live([...objects, controller(name, { args: [flag] })]).cause).toMatchObject({
      outlook: 'needs-action',
      summary: expect.stringContaining(words),
    });
  });

  it('that Holdup does not read is not kept', () => {
    const trimmed = trim(controller(HELM, { args: ['--events-addr=http://user:pw@host', '--concurrent', '8'] }));
    expect(trimmed.spec.template.spec.containers[0].args).toEqual(['--concurrent=8']);
    expect(trim(trimmed)).toEqual(trimmed);
  });
});
