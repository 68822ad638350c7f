import { describe, expect, it } from 'vitest';
import {
  ago,
  applied,
  BROKEN,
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
  REVISION,
  running,
  UNTOUCHED,
  waitingFor,
  withArtifact,
} from '@/test/support/objects';

const later = (minutes, more = {}) => ({ now: NOW + minutes * 60_000, ...more });

describe('a failure stays a failure through its retries', () => {
  const previous = live([ks('a', {}, { ...BROKEN, lastAttemptedRevision: REVISION })]);
  const stateOf = (object, more) => live([object], more).node(KS('a')).state;

  it('by memory, until the revision or the generation changes or it gets further', () => {
    expect(stateOf(ks('a', {}, running('Building manifests')), { previous })).toBe('failed');
    expect(stateOf(ks('a', {}, running('Building manifests', NEXT_REVISION)), { previous })).toBe('progressing');
    expect(stateOf(ks('a', {}, running('Building manifests'), { generation: 2 }), { previous })).toBe('progressing');
    expect(stateOf(ks('a', {}, running('Running health checks')), { previous })).toBe('progressing');
  });

  it('by status.history, without memory', () => {
    const db = deployment('db', false);
    const history = (revision) => [
      { lastReconciledStatus: 'HealthCheckFailed', lastReconciled: ago(40), metadata: { revision } },
    ];
    const causesWith = (revision) =>
      live([db, ks('a', { wait: true }, { ...running(), ...inventory(db), history: history(revision) })]).causes;
    expect(causesWith(REVISION)).toEqual([`${DEPLOYMENT('db')} needs-action`]);
    expect(causesWith(NEXT_REVISION)).toEqual([`${DEPLOYMENT('db')} self-heals`]);
  });

  it('by its Events, where there is no history', () => {
    const retry = ks('a', {}, running('Building manifests'));
    const event = {
      apiVersion: 'v1',
      kind: 'Event',
      metadata: { name: 'e', annotations: { 'kustomize.toolkit.fluxcd.io/revision': REVISION } },
      involvedObject: { ...retry, ...retry.metadata },
      type: 'Warning',
      reason: 'BuildFailed',
      message: 'it is broken',
      lastTimestamp: ago(50),
    };
    expect(live([retry, event]).cause.summary).toContain('it is broken');
  });

  it('by the failure count of a release', () => {
    const conditions = [
      condition('Ready', 'Unknown', 'Progressing', "Running 'upgrade' action"),
      condition('Released', 'False', 'UpgradeFailed', 'Helm upgrade failed: no'),
    ];
    const stateWith = (upgradeFailures) => live([hr('a', {}, { conditions, upgradeFailures })]).node(HR('a')).state;
    expect([stateWith(1), stateWith(0)]).toEqual(['failed', 'progressing']);
  });
});

describe('what is long overdue is a cause', () => {
  it.each([
    ['a first run', ks('a', {}, UNTOUCHED), 6, 'has never been reconciled'],
    [
      'a first run in a shard',
      ks('a', {}, UNTOUCHED, { creationTimestamp: ago(0), labels: { 'sharding.fluxcd.io/key': 'two' } }),
      2,
      'its shard two',
    ],
    ['a retry', ks('a', on('b'), waitingFor('ns/b')), 11, 'Flux has not tried it again'],
    ['the end of a run', ks('a', {}, running()), 11, 'long after its timeout'],
    [
      'the next run of a Ready one',
      ks('a', {}, applied({ history: [{ lastReconciled: ago(20), lastReconciledStatus: 'ReconciliationSucceeded' }] })),
      31,
      'never ran',
    ],
  ])('%s', (_, object, minutes, words) => {
    const now = live([object, ks('b')]);
    expect(now.causes).toEqual([]);
    expect(now.recheckAt).toBeLessThan(later(minutes).now);
    expect(live([object, ks('b')], later(minutes)).cause).toMatchObject({
      nodes: [KS('a')],
      outlook: 'needs-action',
      summary: expect.stringContaining(words),
    });
  });

  it('a new generation, counted from when it was first seen', () => {
    const changed = hr('a', {}, undefined, { generation: 2 });
    const seen = live([changed], later(60, { previous: live([hr('a')]) }));
    expect(seen.causes).toEqual([]);
    expect(live([changed], later(71, { previous: seen })).cause.summary).toContain('has not reconciled the change');
  });

  it('but a wait that has only just ended is not', () => {
    const app = ks('a', on('b'), waitingFor('ns/b'));
    const previous = live([app, ks('b', {}, BROKEN)], later(120));
    expect(live([app, ks('b')], later(121, { previous })).causes).toEqual([]);
  });

  it('nor a status restored from a backup', () => {
    expect(
      live([ks('a', on('b'), waitingFor('ns/b'), { creationTimestamp: ago(-3590) }), ks('b')], later(60)).causes,
    ).toEqual([]);
  });
});

it('an error that usually passes is given a quarter of an hour', () => {
  const flaky = git('repo', {}, withArtifact(notReady('GitOperationFailed', 'unable to list remote: i/o timeout')));
  expect([live([flaky]).cause.outlook, live([flaky], later(16)).cause.outlook]).toEqual(['self-heals', 'needs-action']);
});

it('"since" survives a new message, and moves with the state', () => {
  const previous = live([ks('a', {}, BROKEN)]);
  const reworded = ks(
    'a',
    {},
    { conditions: [condition('Ready', 'False', 'BuildFailed', 'other', { lastTransitionTime: ago(-290) })] },
  );
  expect(live([reworded], later(5, { previous: { report: previous.report } })).cause.since).toBe(ago(20));
  expect(live([ks('a')], later(5, { previous })).node(KS('a')).since).toBe(ago(-300));
});
