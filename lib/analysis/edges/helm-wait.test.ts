import { describe, expect, it } from 'vitest';
import { controller } from '@/test/support/controllers';
import {
  ago,
  condition,
  deployment,
  DEPLOYMENT,
  hr,
  HR,
  inventory,
  live,
  notReady,
  object,
  on,
  pod,
  STALLED,
  waitingFor,
  waitingIn,
} from '@/test/support/objects';

const LEGACY = { waitStrategy: { name: 'legacy' } };
const ofRelease = { labels: { 'helm.toolkit.fluxcd.io/name': 'app', 'helm.toolkit.fluxcd.io/namespace': 'ns' } };
const action = (name, more = {}) => ({
  observedGeneration: -1,
  conditions: [condition('Ready', 'Unknown', 'Progressing', `Running '${name}' action with timeout of 5m0s`)],
  ...more,
});
const timedOut = (reason = 'InstallFailed', ...more) =>
  notReady(reason, 'client rate limiter Wait returned an error: context deadline exceeded', ...more);
const portal = hr('portal', on('app'), waitingFor('ns/app'));
const roots = (objects, more?) => live([portal, ...objects], more).node(HR('portal')).rootCauses;

describe("Helm's own wait", () => {
  const service = (spec = {}, status = {}) =>
    object('v1', 'Service', 'lb', { type: 'LoadBalancer', clusterIP: '10.0.0.1', ...spec }, status, ofRelease);
  const failed = (spec = {}) => hr('app', spec, timedOut('InstallFailed', STALLED));

  it.each([
    ['by waitStrategy', [failed(LEGACY)]],
    ['by the version of helm-controller', [failed(), controller('helm-controller', { tag: 'v1.4.2' })]],
    [
      'by a feature gate',
      [failed(), controller('helm-controller', { args: ['--feature-gates=A=true,UseHelm3Defaults=true'] })],
    ],
  ])('wants an address of a LoadBalancer, %s', (_, objects) =>
    expect(roots([...objects, service()])).toEqual(['Service/ns/lb']),
  );

  it.each([
    ['an address', [failed(LEGACY), service({}, { loadBalancer: { ingress: [{ ip: '192.0.2.1' }] } })]],
    ['externalIPs', [failed(LEGACY), service({ externalIPs: ['192.0.2.1'] })]],
    ['the poller', [failed(), controller('helm-controller'), service()]],
  ])('passes a LoadBalancer with %s', (_, objects) => expect(roots(objects)).toEqual([HR('app')]));

  it('advises no reset while it cannot see the Services', () => {
    const objects = [failed(LEGACY), deployment('web', true, ofRelease)];
    expect(live(objects).cause.summary).toContain('is fine now');
    expect(live(objects, { kinds: { Service: { status: 'forbidden' } } }).cause.summary).toBe(
      'HelmRelease ns/app failed to install: it timed out waiting for what it applied.',
    );
  });

  it.each([
    [LEGACY, 3, HR('app')],
    [LEGACY, 2, DEPLOYMENT('web')],
    [{}, 3, DEPLOYMENT('web')],
  ])('tolerates maxUnavailable: %j with %i of 4 ready', (spec, ready, root) => {
    const web = deployment('web', true, ofRelease, 4);
    Object.assign(web.status, { readyReplicas: ready, availableReplicas: ready });
    expect(roots([hr('app', spec, action('install')), web])).toEqual([root]);
  });
});

describe('a hook', () => {
  const hook = (event, metadata = {}) =>
    object(
      'batch/v1',
      'Job',
      'app-migrate',
      {},
      { conditions: [condition('Failed', 'True', 'BackoffLimitExceeded')] },
      { annotations: { 'helm.sh/hook': event }, creationTimestamp: ago(15), ...metadata },
    );
  const JOB = 'Job.batch/ns/app-migrate';

  it('is found by its annotation, with no owner label and an error that names nothing', () => {
    const { cause } = live([
      hr('app', {}, timedOut('InstallFailed', STALLED)),
      hook('pre-install'),
      deployment('web', true, ofRelease),
    ]);
    expect(cause.nodes).toEqual([JOB]);
    expect(cause.fix).toContain('--reset');
    expect(cause.fix).not.toMatch(/delete/i);
  });

  it.each([
    ['of the running action', hook('pre-upgrade', ofRelease), JOB],
    ['of another action', hook('pre-install', ofRelease), HR('app')],
    ['left by an earlier upgrade', hook('post-upgrade', { ...ofRelease, creationTimestamp: ago(900) }), HR('app')],
    ['of another release', hook('pre-upgrade', { labels: { 'app.kubernetes.io/instance': 'other' } }), HR('app')],
  ])('%s leads to %s', (_, job, root) => {
    expect(roots([hr('app', {}, action('upgrade', { lastAttemptedReleaseAction: 'install' })), job])).toEqual([root]);
  });
});

describe('a release that remediates', () => {
  const spec = { install: { remediation: { retries: 2 } } };
  const crashing = [deployment('web', false, ofRelease), pod('web', waitingIn('CrashLoopBackOff'))];
  const uninstalled = notReady(
    'UninstallSucceeded',
    'Helm uninstall remediation succeeded',
    condition('Released', 'False', 'InstallFailed', 'context deadline exceeded'),
  );

  it('is the one cause from its first crash to its last attempt, and remembers why', () => {
    let previous;
    const summaries = [
      [hr('app', spec, action('install')), ...crashing],
      [hr('app', spec, { ...uninstalled, installFailures: 1 })],
      [hr('app', spec, { ...timedOut('InstallFailed', STALLED), installFailures: 3 }), ...crashing],
    ].map((objects) => {
      previous = live(objects, { previous });
      expect(previous.causes).toEqual([`${HR('app')} needs-action`]);
      return previous.cause.summary;
    });
    expect(summaries.map((summary) => summary.split(' because ')[0])).toEqual([
      'HelmRelease ns/app will be uninstalled,',
      'HelmRelease ns/app was uninstalled',
      'HelmRelease ns/app has failed',
    ]);
    for (const summary of summaries) expect(summary).toContain('Deployment ns/web keeps crashing');
  });

  it('raises no alarm while its Pods only start', () => {
    const starting = [deployment('web', false, ofRelease), pod('web', waitingIn('ContainerCreating'))];
    expect(live([hr('app', spec, action('install')), ...starting]).causes).toEqual([`${DEPLOYMENT('web')} self-heals`]);
  });

  const event = (name, message) => ({
    ...object('v1', 'Event', `${name}.1`, undefined, undefined),
    involvedObject: { apiVersion: 'v1', kind: 'Pod', namespace: 'ns', name },
    type: 'Warning',
    reason: 'Failed',
    message,
    lastTimestamp: ago(40),
  });

  it.each([
    ['by its inventory', [hr('app', spec, { ...uninstalled, ...inventory(deployment('app')) })]],
    ['by the names of the releases', [hr('app', spec, uninstalled), hr('app-postgres')]],
  ])('tells its Pods from those of a neighbour with a longer name, %s', (_, objects) => {
    const events = [event('app-6d676d9665-svn97', 'Its own'), event('app-postgres-0', 'That of a neighbour')];
    expect(live([...objects, ...events]).cause.summary).toContain('Its own');
  });

  it('is not doomed by an old Pod that its StatefulSet has not replaced', () => {
    const db = { ...deployment('db', false, ofRelease), kind: 'StatefulSet' };
    db.status.updateRevision = 'new';
    const stale = pod('db', waitingIn('CrashLoopBackOff'), {
      labels: { app: 'db', 'controller-revision-hash': 'old' },
    });
    const upgrading = hr('app', { upgrade: { remediation: { retries: 2 } } }, action('upgrade'));
    expect(live([portal, upgrading, db, stale]).cause.fix).toContain('kubectl delete pod/db-1');
  });

  it("reads the Events of its own lost Pods, and not a neighbour's", () => {
    const events = [
      event('app-6d676d9665-svn97', 'Failed to pull image "app:9"'),
      event('other-6d676d9665-svn97', 'A far longer message about another Pod'),
    ];
    const { cause, wants } = live([hr('app', spec, uninstalled), ...events]);
    expect([cause.summary, wants.eventsIn]).toEqual([expect.stringContaining('Failed to pull image "app:9"'), ['ns']]);
  });
});
