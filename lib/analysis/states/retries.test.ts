import { describe, expect, it } from 'vitest';
import {
  ago,
  applied,
  BROKEN,
  checks,
  condition,
  DEPLOYMENT,
  deployment,
  git,
  HR,
  hr,
  inventory,
  KS,
  ks,
  live,
  NEXT_REVISION,
  notReady,
  NOW,
  on,
  resourceSet,
  REVISION,
  running,
  unhealthy,
  waitingFor,
  withArtifact,
} from '@/test/support/objects';

const db = deployment('db', false);
const eventOn = (subject, type, reason, message, seconds, revision) => ({
  apiVersion: 'v1',
  kind: 'Event',
  metadata: { name: 'e', annotations: { 'kustomize.toolkit.fluxcd.io/revision': revision } },
  involvedObject: { ...subject, ...subject.metadata },
  type,
  reason,
  message,
  lastTimestamp: ago(seconds),
});

describe("a retry that meets a dependency's routine re-run", () => {
  const rerunning = ks('b', {}, applied({ conditions: running('Detecting drift').conditions }));
  const waiting = (...conditions) => {
    const status = waitingFor('ns/b');
    return ks(
      'a',
      { wait: true, ...on('b') },
      {
        ...status,
        conditions: [...status.conditions, ...conditions],
        lastAttemptedRevision: REVISION,
        ...inventory(db),
      },
    );
  };
  const stillUnhealthy = condition(
    'Healthy',
    'False',
    'HealthCheckFailed',
    "timeout waiting for: [Deployment/ns/db status: 'InProgress']",
  );

  it.each([
    ['during', rerunning],
    ['after', ks('b')],
  ])('keeps its cause %s it', (_, dependency) => {
    expect(live([db, dependency, waiting(stillUnhealthy)]).causes).toEqual([`${DEPLOYMENT('db')} needs-action`]);
  });

  it('keeps a failed build, by memory', () => {
    const previous = live([ks('b'), ks('a', on('b'), { ...BROKEN, lastAttemptedRevision: REVISION })]);
    expect(live([rerunning, waiting()], { previous }).causes).toEqual([`${KS('a')} needs-action`]);
  });

  it('starts afresh with a new revision', () => {
    const moved = [
      git('repo', {}, withArtifact(undefined, NEXT_REVISION)),
      ks('b', {}, applied({ lastAppliedRevision: NEXT_REVISION })),
    ];
    expect(live([db, ...moved, waiting(stillUnhealthy)]).causes).toEqual([]);
  });

  it('is held by a dependency that really is broken', () => {
    expect(live([db, ks('b', {}, BROKEN), waiting(stillUnhealthy)]).node(KS('a')).rootCauses).toEqual([KS('b')]);
  });
});

describe('a ResourceSet that waits', () => {
  const atWork = { conditions: [condition('Ready', 'Unknown', 'Progressing', 'Reconciliation in progress')] };
  const history = [{ lastReconciledStatus: 'ReconciliationFailed', lastReconciled: ago(25) }];
  const retrying = resourceSet('set', { wait: true }, { ...atWork, ...inventory(db), history });

  it('is blocked by its workload on a first run, before it has an inventory', () => {
    const labels = {
      'resourceset.fluxcd.controlplane.io/name': 'set',
      'resourceset.fluxcd.controlplane.io/namespace': 'ns',
    };
    expect(live([deployment('db', false, { labels }), resourceSet('set', { wait: true }, atWork)]).causes).toEqual([
      `${DEPLOYMENT('db')} self-heals`,
    ]);
  });

  it('is still blocked by it in the retry', () => {
    expect(live([db, retrying]).causes).toEqual([`${DEPLOYMENT('db')} needs-action`]);
  });

  it('is the cause in the retry of a failed apply, which its Event tells', () => {
    const event = eventOn(retrying, 'Warning', 'ReconciliationFailed', 'reconciliation failed: dry-run failed: no', 25);
    expect(live([db, retrying, event]).cause.summary).toBe('ResourceSet ns/set has failed: dry-run failed: no.');
    expect(live([deployment('db'), retrying]).causes).toEqual(['ResourceSet/ns/set needs-action']);
  });

  it('for a CRD needs nobody while a release is being installed', () => {
    const dependsOn = [
      { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', name: 'things.example.io' },
    ];
    const waiter = resourceSet(
      'set',
      { dependsOn },
      notReady(
        'DependencyNotReady',
        'Retrying dependency check: dependency apiextensions.k8s.io/v1/CustomResourceDefinition/things.example.io not found',
      ),
    );
    const installing = hr(
      'op',
      {},
      { conditions: [condition('Ready', 'Unknown', 'Progressing', "Running 'install' action")] },
    );
    expect([live([waiter, installing]).cause.outlook, live([waiter, hr('op')]).cause.outlook]).toEqual([
      'self-heals',
      'needs-action',
    ]);
  });
});

describe('a Kustomization in the retry of a failed health check', () => {
  const history = [
    { lastReconciledStatus: 'HealthCheckFailed', lastReconciled: ago(40), metadata: { revision: REVISION } },
  ];

  it('has recovered when the release that it waits for is Ready', () => {
    expect(live([hr('db'), ks('a', checks(hr('db')), { ...running(), history })]).causes).toEqual([]);
  });

  it('still waits for a target that cannot be seen', () => {
    const kinds = { HelmRelease: { status: 'forbidden' } };
    expect(live([ks('a', checks(hr('db')), { ...running(), history })], { kinds }).causes).toEqual([
      `${HR('db')} needs-action`,
    ]);
  });

  it('is told from a routine re-run by its Events, where Flux keeps no history', () => {
    const retry = ks('a', checks(db), applied({ conditions: running().conditions }));
    const event = eventOn(
      retry,
      'Warning',
      'HealthCheckFailed',
      unhealthy("Deployment/ns/db status: 'InProgress'").conditions[0].message,
      40,
      REVISION,
    );
    expect([live([db, retry]).cause.outlook, live([db, retry, event]).cause.outlook]).toEqual([
      'self-heals',
      'needs-action',
    ]);
  });
});

describe('a wait with no reason in sight', () => {
  const now = NOW + 11 * 60_000;

  it('is a disagreement, not a dead controller, when Flux goes on looking', () => {
    const waiter = ks('a', on('b'), waitingFor('ns/b'));
    const event = eventOn(waiter, 'Normal', 'DependencyNotReady', 'retrying in 30s', -650);
    expect(live([waiter, ks('b'), event], { now }).cause.summary).toBe(
      "Kustomization ns/a is still waiting according to Flux, though its source and dependencies look ready: dependency 'ns/b' is not ready.",
    );
  });

  it('points at source-controller when the download finds nothing', () => {
    const waiter = ks('a', {}, notReady('ArtifactFailed', 'Source is not ready, artifact not found, retrying in 30s'));
    expect(live([waiter], { now }).cause.fix).toContain('deployment.apps/source-controller');
  });
});

describe('what cannot be seen and was not found', () => {
  const maker = (id, seconds) =>
    ks(
      'maker',
      {},
      applied({
        ...inventory(id),
        conditions: [condition('Ready', 'True', 'Succeeded', '', { lastTransitionTime: ago(seconds) })],
      }),
    );
  const kinds = { Namespace: { status: 'unread' } };

  it.each([
    [
      'ns_key__Secret',
      ks('a', { decryption: { secretRef: { name: 'key' } } }, notReady('BuildFailed', 'secrets "key" not found')),
    ],
    [
      '_shop__Namespace',
      ks('a', {}, notReady('ReconciliationFailed', 'Service/shop/web not found: namespaces "shop" not found')),
    ],
  ])('is there once a Kustomization has applied it: %s', (id, user) => {
    expect(live([user, maker(id, 5)], { kinds }).node(KS('a')).state).toBe('progressing');
    expect(live([user, maker(id, 500)], { kinds }).node(KS('a')).state).toBe('blocked');
  });
});
