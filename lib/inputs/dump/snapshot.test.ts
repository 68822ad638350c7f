import path from 'node:path';
import { expect, test } from 'vitest';
import { caseNames, caseObjects, casePath } from '@/test/support/cases';
import { configMap, folderOf, gitRepository, kustomization, manifest, release } from '@/test/support/checkout';
import { reportOf } from '@/test/support/read-checkout';
import { openDump } from './open-dump';
import { writeSnapshot } from './write-snapshot';

const open = (content) => openDump([path.join(folderOf({ 'dump.yaml': content }), 'dump.yaml')]);
const snapshotOf = async (content) => writeSnapshot('prod', (await open(content)).observe());

// As the first release wrote it. Never change this text: it must open in every later one.
const FIRST_VERSION = `apiVersion: v1
items:
- apiVersion: flux-holdup/v1
  kind: Snapshot
  metadata:
    name: snapshot
  spec:
    cluster: prod
    observedAt: '2026-01-02T03:04:05.678Z'
    objects: 1
    coverage:
      origin: cluster
      kinds:
        Kustomization: {status: read, resource: kustomizations, namespaced: true}
        HelmRelease: {status: forbidden, namespaces: {shop: read}}
- apiVersion: kustomize.toolkit.fluxcd.io/v1
  kind: Kustomization
  metadata: {name: apps, namespace: flux-system}
  spec: {path: ./apps}
kind: List
`;

test.each(caseNames)('the snapshot of %s gives the same Report', async (name) => {
  const observation = (await openDump([casePath(name)])).observe();
  expect(reportOf((await open(writeSnapshot(name, observation))).observe())).toEqual(reportOf(observation));
});

test("a snapshot of the first version keeps its cluster's name, time and coverage", async () => {
  const input = await open(FIRST_VERSION);
  const { observedAt, blindSpots } = reportOf(input.observe());
  expect([input.name, observedAt]).toEqual(['prod', '2026-01-02T03:04:05.678Z']);
  expect(blindSpots).toMatchObject([{ kind: 'HelmRelease' }]);
});

test.each([
  ['from a later release', FIRST_VERSION.replace('holdup/v1', 'holdup/v2'), /later Holdup/],
  ['with objects missing', FIRST_VERSION.replace('objects: 1', 'objects: 2'), /1 of the snapshot's 2 objects/],
  ['with a damaged header', FIRST_VERSION.replace('2026-01-02', 'today'), /line 3.*damaged at spec.observedAt/],
  ['mixed with another', FIRST_VERSION + FIRST_VERSION, /second snapshot/],
  ['mixed with other objects', FIRST_VERSION + JSON.stringify(configMap('a')), /other objects too/],
])('one %s is refused', async (_, content, message) => {
  await expect(open(content)).rejects.toThrow(message);
});

test('a snapshot holds no secret, value or credential', async () => {
  const deployment = caseObjects('deep-chain').find(({ kind }) => kind === 'Deployment');
  Object.assign(deployment.spec.template.spec.containers[0], {
    env: [{ name: 'KEY', value: 'MARKER' }],
    args: ['MARKER'],
  });
  const snapshot = await snapshotOf([
    deployment,
    manifest('v1', 'Secret', 'db', { stringData: { key: 'MARKER' } }),
    configMap('settings', { key: 'MARKER' }),
    gitRepository('fleet', { url: 'https://bot:MARKER@git.example.com/fleet' }),
    release('web', 'web', { values: { key: 'MARKER' } }),
    kustomization('apps', './apps', { postBuild: { substitute: { key: 'MARKER' } }, patches: [{ patch: 'MARKER' }] }),
  ]);
  expect(snapshot).toContain('git.example.com/fleet');
  expect(snapshot).not.toContain('MARKER');
});

test('a snapshot says so when it brings commands of its own', async () => {
  const fix = [{ text: ['Run:'], command: 'flux migrate -f .' }];
  const finding = {
    code: 'removed-api',
    severity: 'warning',
    nodes: [],
    message: '',
    fix: '',
    parts: { message: [], fix },
  };
  const input = await open(FIRST_VERSION.replace('    objects: 1', `    findings: ${JSON.stringify([finding])}\n$&`));
  expect(input.notes).toEqual([expect.stringContaining('Read each command before you run it.')]);
  expect((await open(FIRST_VERSION)).notes).toEqual([]);
});
