import { describe, expect, it } from 'vitest';
import { fleetHeadline } from '@/components/fleet/fleet-headline';
import { fleetRow } from '@/components/fleet/fleet-rows';
import { embedViewOf } from '@/lib/api/embed-view';
import { overviewOf } from '@/lib/engine/scoped/overview';
import { headlineOf } from '@/lib/render/headline';
import { analyseObjects } from '@/test/support/cases';
import {
  ago,
  applied,
  BROKEN,
  checks,
  condition,
  DEPLOYMENT,
  deployment,
  git,
  hr,
  inventory,
  KS,
  ks,
  live,
  NEXT_REVISION,
  NOW,
  object,
  pod,
  READY,
  running,
  unhealthy,
  waitingIn,
  withArtifact,
} from '@/test/support/objects';
import { attentionOf } from './attention';
import { digestOf } from './digest';
import { makeScope, scope } from './scope/scope';

const LIVE = { cluster: 'prod', connection: { state: 'live' } };
const web = deployment('web');
const owner = (...items) => ks('apps', {}, applied(inventory(...items)));
const crash = [owner(web), deployment('web', false), pod('web', waitingIn('CrashLoopBackOff'))];
const paused = ks('paused', { suspend: true });
const reasons = ({ report }) => attentionOf(report).map(({ id, reason }) => `${id} ${reason}`);

function standingStill(seconds) {
  const workload = deployment('web', false, { creationTimestamp: ago(9000) });
  workload.status.conditions[0].lastTransitionTime = ago(seconds);
  return [owner(web), workload];
}

it.each([
  [crash, 'ns/web has failed', 'needs-action'],
  [[paused], 'ns/paused is suspended', 'suspended'],
  [[...crash, paused], 'ns/web has failed and ns/paused is suspended', 'needs-action'],
  [[owner(web)], 'ns/web is missing', 'needs-action'],
  [standingStill(1000), 'ns/web is stuck', 'needs-action'],
  [
    [web, ks('apps', checks(web), unhealthy("Deployment/ns/web status: 'InProgress'"))],
    'ns/apps has failed and awaits its retry',
    'self-heals',
  ],
  [
    ['a', 'b', 'c', 'd'].map((name) => ks(name, { suspend: true })),
    'ns/a is suspended, ns/b is suspended and 2 more need attention',
    'suspended',
  ],
])('the headline, the embed and the fleet page agree: %#', (objects, clause, verdict) => {
  const { report } = live(objects);
  expect(headlineOf(digestOf(report)).title).toBe(`Nothing is held up, but ${clause}`);
  expect(embedViewOf({ ...LIVE, report }, {})).toMatchObject({ sentence: clause, verdict });
  const row = fleetRow({ ...LIVE, overview: overviewOf(report) });
  expect(fleetHeadline([row]).title).toBe(`No visible cause in 1 cluster, but in prod ${clause}`);
});

it('is named beside a cause, which is not named twice', () => {
  const { report } = live([...crash, ks('broken', {}, BROKEN)]);
  expect(headlineOf(digestOf(report)).detail).toBe('1 needs a person. Also, ns/web has failed.');
  expect(embedViewOf({ ...LIVE, report }, {}).also).toBe('Also, ns/web has failed.');
});

it('is not hidden by a rollout that will pass', () => {
  const api = deployment('api', false);
  const { report } = live([...crash, api, ks('api', checks(api), running())]);
  expect(embedViewOf({ ...LIVE, report }, {})).toMatchObject({
    verdict: 'needs-action',
    sentence: 'ns/web has failed',
  });
});

it('names nothing from outside a scope', () => {
  const { report } = live([...crash, ks('team/paused', { suspend: true })]);
  const scoped = scope(report, makeScope({ rights: 'all', bearer: true, slices: [{ namespaces: ['team'] }] }));
  expect(reasons({ report: scoped })).toEqual(['Kustomization/team/paused suspended']);
});

it('leaves a rollout alone until it has stood still for 15 minutes', () => {
  const moving = live(standingStill(600));
  expect([reasons(moving), moving.recheckAt]).toEqual([[], NOW + 300_000]);
  expect(reasons(live([...standingStill(1000), pod('web', waitingIn('ContainerCreating'))]))).toEqual([]);
});

describe('a workload that was deleted', () => {
  it.each([
    ['Kustomization', owner(web)],
    [
      'HelmRelease',
      hr('apps', {}, { ...READY, ...inventory(web), history: [{ chartVersion: 'main', status: 'deployed' }] }),
    ],
  ])('is missing, and puts its %s at risk', (kind, applier) => {
    const { node, causes } = live([applier]);
    expect(node(DEPLOYMENT('web')).state).toBe('missing');
    expect(node(`${kind}/ns/apps`)).toMatchObject({ state: 'ready', atRisk: [DEPLOYMENT('web')] });
    expect(causes).toEqual([]);
  });

  const justReady = {
    ...applied(inventory(web)),
    conditions: [{ ...READY.conditions[0], lastTransitionTime: ago(1) }],
  };
  it.each([
    ['a Job', [owner(object('batch/v1', 'Job', 'migrate'))], {}],
    ['an owner that is applying', [ks('apps', {}, { ...applied(inventory(web)), ...running('Detecting drift') })], {}],
    ['a commit that may prune it', [owner(web), git('repo', {}, withArtifact(READY, NEXT_REVISION))], {}],
    ['a changed spec', [ks('apps', {}, applied(inventory(web)), { generation: 2 })], {}],
    ['an owner that has only just applied it', [ks('apps', {}, justReady)], {}],
    ['another cluster', [ks('apps', { kubeConfig: { secretRef: { name: 'far' } } }, applied(inventory(web)))], {}],
    ['a forbidden kind', [owner(web)], { 'Deployment.apps': { status: 'forbidden' } }],
    ['a list that is under way', [owner(web)], { 'Deployment.apps': { status: 'pending' } }],
  ])('is not claimed for %s', (_, objects, kinds) => {
    const { report, node } = live(objects, { kinds });
    expect([node(DEPLOYMENT('web')), node(KS('apps')).atRisk, reasons({ report })]).toEqual([undefined, undefined, []]);
  });

  it('is claimed in a dump only beside most of its kind', () => {
    const [a, b, far] = ['a', 'b', 'other/c'].map((path) => deployment(path));
    const dumped = (...objects) => reasons(analyseObjects([git(), ...objects], { now: NOW }));
    expect(dumped(owner(web, a, b), a, b)).toEqual([`${DEPLOYMENT('web')} missing`]);
    expect(dumped(owner(web, a, b), a)).toEqual([]);
    expect(dumped(owner(far, a, b), a, b)).toEqual([]);
  });
});

it('is not the workload that a cause gives as its reason, unless that cause is outside the view', () => {
  const upgrading = hr(
    'platform/app',
    { upgrade: { remediation: { retries: 1 } } },
    {
      lastAttemptedReleaseAction: 'upgrade',
      conditions: [condition('Ready', 'Unknown', 'Progressing', "Running 'upgrade' action with timeout of 5m0s")],
      ...inventory(web),
    },
  );
  const analysis = live([upgrading, ...crash.slice(1)]);
  expect(analysis.cause.summary).toContain('will be rolled back, because Deployment ns/web keeps crashing');
  expect(reasons(analysis)).toEqual([]);
  for (const narrowed of [
    { rights: 'all', slices: [{ namespaces: ['ns'] }] },
    { rights: { 'Deployment.apps': ['ns'] } },
  ])
    expect(embedViewOf({ ...LIVE, report: scope(analysis.report, makeScope(narrowed)) }, {}).verdict).toBe(
      'needs-action',
    );
});
