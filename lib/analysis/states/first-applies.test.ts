import { expect, it } from 'vitest';
import {
  ago,
  BROKEN,
  hr,
  HR,
  inventory,
  ks,
  KS,
  live,
  on,
  running,
  UNTOUCHED,
  waitingFor,
} from '@/test/support/objects';

const waiter = (metadata) => hr('app', on('db'), waitingFor('ns/db', 'not found'), metadata);
const behind = (name) => ks('data', on(name), waitingFor(`ns/${name}`));

it.each([
  ['is at work', [ks('data', {}, running('Building manifests'))]],
  ['is new', [ks('data', {}, UNTOUCHED)]],
  ['waits for one that is at work', [behind('infra'), ks('infra', {}, { ...running(), inventory: { entries: [] } })]],
])('a missing release may yet come while a Kustomization that has applied nothing %s', (_, others) => {
  const { report, node, findings } = live([waiter(), ...others]);
  expect(node(HR('db')).state).toBe('progressing');
  expect(report.causes.find(({ nodes }) => nodes[0] === HR('db'))).toMatchObject({
    outlook: 'self-heals',
    summary: expect.stringContaining('HelmRelease ns/db does not exist yet'),
    evidence: expect.arrayContaining([expect.stringContaining('the first apply of Kustomization ns/data')]),
  });
  expect(findings).toEqual([]);
});

it.each([
  ['there is none', []],
  ['it has failed', [ks('data', {}, BROKEN)]],
  ['it is suspended', [ks('data', { suspend: true }, UNTOUCHED)]],
  ['it waits for one that has failed', [behind('infra'), ks('infra', {}, BROKEN)]],
  ['it is in a cycle', [behind('data')]],
  ['it applies to another cluster', [ks('data', { kubeConfig: { secretRef: { name: 'edge' } } }, UNTOUCHED)]],
])('it needs a person when %s', (_, others) => {
  const { causes, findings } = live([waiter(), ...others]);
  expect(causes).toContain(`${HR('db')} needs-action`);
  expect(findings).toContain(`error dangling-dependency ${HR('app')}`);
});

it('one that waits for the missing object cannot be what brings it', () => {
  expect(live([behind('gone')]).causes).toEqual([`${KS('gone')} needs-action`]);
});

it('a new Kustomization does not quiet a fault of yesterday', () => {
  const { causes } = live([waiter({ creationTimestamp: ago(86_400) }), ks('data', {}, UNTOUCHED)]);
  expect(causes).toEqual([`${HR('db')} needs-action`]);
});

it.each([
  ['before', 30, 'self-heals'],
  ['after', 5, 'needs-action'],
])("when the run of the waiter's own applier began %s the wait, the outlook follows", (_, secondsAgo, outlook) => {
  const parent = ks('parent', {}, { ...running('Detecting drift', undefined, secondsAgo), ...inventory(waiter()) });
  expect(live([waiter(), parent]).causes).toEqual([`${HR('db')} ${outlook}`]);
});
