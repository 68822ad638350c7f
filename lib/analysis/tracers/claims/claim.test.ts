import { expect, it } from 'vitest';
import { makeScope, scope } from '@/lib/report/scope/scope';
import { DEPLOYMENT, object } from '@/test/support/objects';
import { aged, app, event, installing, timedOut, unschedulable, withPods } from '@/test/support/workloads';

const DATA = 'PersistentVolumeClaim/ns/data';
const UNBOUND = 'pod has unbound immediate PersistentVolumeClaims';

const claim = (storageClassName, name = 'data') =>
  object('v1', 'PersistentVolumeClaim', name, { storageClassName }, { phase: 'Pending' });
const storageClass = (name, volumeBindingMode = 'Immediate') => ({
  ...object('storage.k8s.io/v1', 'StorageClass', `/${name}`),
  provisioner: 'disk.example.io',
  volumeBindingMode,
});
const mounts = (claimName) => ({ volumes: [{ name: 'data', persistentVolumeClaim: { claimName } }] });
const user = (why = UNBOUND, name = 'web', claimName = 'data') =>
  app(name, { spec: mounts(claimName), status: unschedulable(why) });
const [web, webPod] = user();

it.each([
  ['a mistyped class', [claim('fsat-ssd'), storageClass('fast-ssd')], /fsat-ssd, which does not exist; .*fast-ssd/],
  ['no default class', [claim(undefined), storageClass('fast')], /has no storageClassName/],
  ['no volume', [claim('')], /finds no PersistentVolume/],
  ['a silent provisioner', [claim('fast'), storageClass('fast')], /disk.example.io, has not answered/],
  [
    'a failing provisioner',
    [claim('fast'), storageClass('fast'), event(claim('fast'), 'ProvisioningFailed', 'quota exceeded')],
    /disk.example.io, fails/,
  ],
])('%s is the fault of the claim', (_, objects, summary) => {
  const { causes, cause } = withPods([timedOut('app', web), web, webPod, ...objects]);
  expect(causes).toEqual([`${DATA} needs-action`]);
  expect(cause.summary).toMatch(summary);
  expect(cause.fix).toContain('--reset');
  expect(cause.fix).not.toContain('capacity');
});

it('finds a claim that does not exist', () => {
  const { causes, node } = withPods([timedOut('app', web), ...user('persistentvolumeclaim "data" not found')]);
  expect(causes).toEqual([`${DATA} needs-action`]);
  expect(node(DATA).state).toBe('missing');
});

it('raises no alarm while a volume is provisioned', () => {
  const rest = [installing('app', web, claim('fast')), web, storageClass('fast')];
  expect(withPods([...rest, webPod, claim('fast')]).causes).toEqual([`${DATA} self-heals`]);
  expect(withPods([...rest, aged(webPod, 240), aged(claim('fast'), 240)]).causes).toEqual([`${DATA} needs-action`]);
});

it('gives a class time while another first install may bring it', () => {
  const objects = [installing('app', web), web, webPod, claim('fast')];
  expect(withPods(objects).causes).toEqual([`${DATA} needs-action`]);
  expect(withPods([...objects, installing('storage')]).causes).toEqual([`${DATA} self-heals`]);
});

it.each([
  ['3 Insufficient cpu', 'Add capacity'],
  ['1 node(s) had untolerated taint {a: b}, 2 Insufficient memory', 'Add capacity'],
  ['3 node(s) had untolerated taint {gpu: true}', 'toleration'],
  ["3 node(s) didn't match Pod's node affinity/selector", 'nodeSelector'],
])('a claim that waits for its Pod is not the cause of "%s"', (why, advice) => {
  const late = [claim('late'), storageClass('late', 'WaitForFirstConsumer')];
  const { causes, cause, node } = withPods([timedOut('app', web, claim('late')), ...user(why), ...late]);
  expect(causes).toEqual([`${DEPLOYMENT('web')} needs-action`]);
  expect(node(DATA).blockedBy).toEqual([DEPLOYMENT('web')]);
  expect(cause.fix).toContain(advice);
});

it('a claim that waits for a Pod which nothing makes never binds', () => {
  const late = [claim('late'), storageClass('late', 'WaitForFirstConsumer')];
  const { causes, cause } = withPods([installing('app', claim('late')), ...late]);
  expect(causes).toEqual([`${DATA} needs-action`]);
  expect(cause.summary).toContain('only once a Pod uses it');
});

it('follows volumeClaimTemplates without the Pods', () => {
  const spec = { ...web.spec, volumeClaimTemplates: [{ metadata: { name: 'data' } }] };
  const set = object('apps/v1', 'StatefulSet', 'db', spec, { observedGeneration: 1, replicas: 1 });
  expect(withPods([timedOut('app', set), set, claim('gone', 'data-db-0')]).causes).toEqual([
    'PersistentVolumeClaim/ns/data-db-0 needs-action',
  ]);
});

it('makes one cause of a class that several claims lack', () => {
  const other = user(UNBOUND, 'api', 'more');
  const objects = [timedOut('app', web, other[0]), web, webPod, ...other, claim('gone'), claim('gone', 'more')];
  expect(withPods(objects).causes).toEqual(['StorageClass.storage.k8s.io/gone needs-action']);
});

it('follows a failed mount to a bound claim', () => {
  const bound = object('v1', 'PersistentVolumeClaim', 'data', { volumeName: 'pv-1' }, { phase: 'Bound' });
  const [, placed] = app('web', { spec: mounts('data') });
  const failure = event(placed, 'FailedAttachVolume', 'Multi-Attach error for volume "pv-1" Volume is already used');
  const { causes, cause } = withPods([timedOut('app', web), web, placed, bound, failure]);
  expect(causes).toEqual([`${DATA} needs-action`]);
  expect(cause.summary).toContain('attached to another node');
});

it('does not call a class absent that it may not read, nor advise capacity', () => {
  const forbidden = { 'StorageClass.storage.k8s.io': { status: 'forbidden' } };
  const { cause } = withPods([timedOut('app', web), web, webPod, claim('fast')], forbidden);
  expect(cause.summary).not.toContain('does not exist');
  expect(cause.fix).toContain('PersistentVolumeClaims');
});

it('keeps claims and classes from a tenant who may not read them', () => {
  const seen = (objects, ...kinds) => {
    const { report } = withPods([timedOut('app', web), web, webPod, ...objects]);
    const rights = Object.fromEntries(['HelmRelease', 'Deployment.apps', ...kinds].map((kind) => [kind, ['ns']]));
    return JSON.stringify(scope(report, makeScope({ rights })));
  };
  const mistyped = [claim('fsat-ssd'), storageClass('fast-ssd')];
  expect(seen(mistyped)).not.toMatch(/-ssd|ns\/data/);
  expect(seen(mistyped, 'PersistentVolumeClaim')).toContain('fsat-ssd');
  expect(seen(mistyped, 'PersistentVolumeClaim')).not.toContain('fast-ssd');
  expect(seen([claim('fast'), storageClass('fast')], 'PersistentVolumeClaim')).not.toContain('disk.example.io');
});
