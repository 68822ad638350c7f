import { describe, expect, it } from 'vitest';
import {
  checks,
  condition,
  DEPLOYMENT,
  deployment,
  HR,
  hr,
  inventory,
  ks,
  live,
  notReady,
  object,
  source,
  STALLED,
  unhealthy,
} from '@/test/support/objects';

const TIMED_OUT =
  "Helm upgrade failed for release ns/db with chart db@2.0.0: timeout waiting for: [Deployment/ns/db status: 'InProgress']";
const released = (message = TIMED_OUT) => condition('Released', 'False', 'UpgradeFailed', message);
const ROLLED_BACK = condition('Remediated', 'True', 'RollbackSucceeded', 'Helm rollback succeeded');
const unknown = (message) => condition('Ready', 'Unknown', 'Progressing', message);
const gaveUp = (message, ...applied) =>
  hr('db', {}, { ...notReady('UpgradeFailed', message, STALLED), ...inventory(...applied) });
const broken = deployment('db', false);

describe('a release that has given up', () => {
  it('has still given up when a wait at a gate has left Ready at Unknown', () => {
    const previous = live([hr('db')]);
    const conditions = [unknown('reconciliation in progress'), STALLED, released(), ROLLED_BACK].map((each) => ({
      ...each,
      observedGeneration: each.type === 'Ready' || each.type === 'Stalled' ? 2 : 1,
    }));
    const { cause } = live([hr('db', {}, { conditions, upgradeFailures: 1 }, { generation: 2 })], { previous });
    expect(cause).toMatchObject({
      outlook: 'needs-action',
      summary: expect.stringContaining('was rolled back because it failed to upgrade: it timed out'),
      fix: expect.stringContaining('--reset'),
    });
  });

  it('needs a person even if what is unhealthy now is not what it named', () => {
    const other = deployment('cache', false);
    expect(live([deployment('db'), other, gaveUp(TIMED_OUT, broken, other)]).causes).toEqual([
      `${DEPLOYMENT('cache')} needs-action`,
    ]);
  });

  it('needs a person even if the webhook that stopped it is coming up', () => {
    const message =
      'Helm upgrade failed: failed calling webhook "check.io": Post "https://db.ns.svc:443/": no endpoints available for service "db"';
    const service = object('v1', 'Service', 'db', { selector: { app: 'db' } });
    expect(live([broken, service, gaveUp(message)]).cause).toMatchObject({
      nodes: [DEPLOYMENT('db')],
      outlook: 'needs-action',
      fix: expect.stringContaining('flux reconcile hr db -n ns --reset'),
    });
  });

  it('is blocked by its workload when an old Flux says only that the retries are exhausted', () => {
    expect(live([broken, gaveUp('upgrade retries exhausted', broken)]).causes).toEqual([
      `${DEPLOYMENT('db')} needs-action`,
    ]);
    expect(live([deployment('db'), gaveUp('upgrade retries exhausted', broken)]).cause.summary).toContain(
      'failed to upgrade',
    );
  });

  it('is not blocked by a workload when it was a hook that timed out', () => {
    const { causes, cause } = live([
      broken,
      gaveUp('Helm upgrade failed: pre-upgrade hooks failed: timed out waiting for the condition', broken),
    ]);
    expect(causes).toEqual([`${HR('db')} needs-action`]);
    expect(cause.fix).toContain("hook's Job");
  });

  it("is quoted without Helm's log", () => {
    const { report } = live([gaveUp('Helm upgrade failed: no\n\nLast Helm logs:\n\npatching with password hunter2')]);
    expect(report.causes[0].summary).toBe('HelmRelease ns/db failed to upgrade: no.');
    expect(JSON.stringify(report)).not.toContain('hunter2');
  });
});

it('a release that retries on a timer by default has not given up', () => {
  const timer = condition('Reconciling', 'True', 'ProgressingWithRetry', 'retrying after 5m0s');
  const status = {
    ...notReady('UpgradeFailed', TIMED_OUT, timer),
    lastAttemptedReleaseAction: 'upgrade',
    upgradeFailures: 1,
  };
  expect(live([deployment('db'), hr('db', {}, status)]).node(HR('db')).state).toBe('progressing');
});

it('failed tests stay the failure while the rolled-back upgrade is tried again', () => {
  const conditions = [
    unknown("Running 'upgrade' action"),
    condition('TestSuccess', 'False', 'TestFailed', 'Helm test failed: pod db-test failed'),
    ROLLED_BACK,
  ];
  expect(live([hr('db', {}, { conditions, upgradeFailures: 1 })]).cause.summary).toBe(
    'HelmRelease ns/db was rolled back because it failed its tests: pod db-test failed.',
  );
});

it('a rollback that failed too is in the evidence', () => {
  const failed = condition('Remediated', 'False', 'RollbackFailed', 'no release to go back to');
  const release = hr('db', {}, notReady('RollbackFailed', failed.message, released('Helm upgrade failed: no'), failed));
  expect(live([release]).cause.evidence).toContain('RollbackFailed: no release to go back to');
});

it('a health check on what an uninstall took away leads to the release', () => {
  const status = notReady('UninstallSucceeded', 'Helm uninstall succeeded', released(), STALLED);
  const waiter = ks('a', checks(broken), unhealthy("Deployment/ns/db status: 'NotFound'"));
  expect(live([hr('db', {}, { ...status, ...inventory(broken) }), waiter]).causes).toEqual([
    `${HR('db')} needs-action`,
  ]);
});

it("a chart that lacks its OCI repository's Secret leads to the Secret", () => {
  const repository = source('HelmRepository', 'oci', { type: 'oci', secretRef: { name: 'login' } }, {});
  const chart = source(
    'HelmChart',
    'db',
    { sourceRef: { kind: 'HelmRepository', name: 'oci' } },
    notReady('AuthenticationFailed', 'failed to get authentication secret: secrets "login" not found'),
  );
  expect(live([repository, chart]).causes).toEqual(['Secret/ns/login needs-action']);
});
