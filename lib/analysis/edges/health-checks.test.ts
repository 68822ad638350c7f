import { describe, expect, it } from 'vitest';
import { FLUX_CONTROLLERS } from '@/test/support/controllers';
import {
  ago,
  applied,
  checks,
  condition,
  DEPLOYMENT,
  deployment,
  HR,
  hr,
  inventory,
  KS,
  ks,
  live,
  notReady,
  object,
  pod,
  READY,
  running,
  STALLED,
  unhealthy,
  waitingIn,
} from '@/test/support/objects';

const db = deployment('db', false);
const checking = ks('a', { wait: true }, { ...running(), ...inventory(db) });
const causeWith = (...more) => live([db, checking, ...more]).cause;

describe('the evidence from Pods', () => {
  it('a rollout within its time clears by itself, and says when the time is up', () => {
    expect(causeWith(pod('db', waitingIn('ContainerCreating')))).toMatchObject({
      outlook: 'self-heals',
      next: { event: 'timeout', at: ago(-280) },
    });
  });

  it.each([
    ['an image pull', waitingIn('ErrImagePull'), 'cannot pull image example/app:1'],
    ['a crash loop', waitingIn('CrashLoopBackOff'), 'keeps crashing'],
    [
      'a crash loop between two back-offs',
      { restartCount: 5, state: { running: {} }, lastState: { terminated: { exitCode: 137, reason: 'OOMKilled' } } },
      'out of memory',
    ],
  ])('%s needs a person before the timeout', (_, container, words) => {
    expect(causeWith(pod('db', container))).toMatchObject({
      outlook: 'needs-action',
      summary: expect.stringContaining(words),
    });
  });

  it('an unschedulable Pod needs a person only once the waiter has given up', () => {
    const stuck = pod(
      'db',
      undefined,
      {},
      {
        conditions: [
          condition('PodScheduled', 'False', 'Unschedulable', '0/3 nodes are available: 3 Insufficient cpu.'),
        ],
      },
    );
    expect(causeWith(stuck)).toMatchObject({
      outlook: 'self-heals',
      evidence: expect.arrayContaining([expect.stringContaining('Insufficient cpu')]),
    });
    const gaveUp = ks('a', { wait: true }, { ...unhealthy("Deployment/ns/db status: 'InProgress'"), ...inventory(db) });
    expect(live([db, stuck, gaveUp]).cause).toMatchObject({
      outlook: 'needs-action',
      summary: 'Deployment ns/db has a Pod that cannot be scheduled: 0/3 nodes are available: 3 Insufficient cpu.',
    });
  });

  it('old Pods that crash while their fix rolls out do not count', () => {
    const old = pod('db', waitingIn('CrashLoopBackOff'), { labels: { app: 'db', 'pod-template-hash': 'old' } });
    const fresh = pod('db', waitingIn('ContainerCreating'), {
      name: 'db-2',
      labels: { app: 'db', 'pod-template-hash': 'new' },
      creationTimestamp: ago(5),
    });
    expect(causeWith(old, fresh).outlook).toBe('self-heals');
  });

  it('is wanted for unhealthy and selected workloads only', () => {
    const web = deployment('web');
    const objects = [db, web, ks('a', checks(db, web), running())];
    expect(live(objects).wants.pods).toEqual([{ namespace: 'ns', selector: 'app=db' }]);
    expect(live(objects, { selected: [DEPLOYMENT('web')] }).wants.events.map(({ name }) => name)).toEqual([
      'db',
      'web',
    ]);
  });
});

describe('Jobs', () => {
  const job = (status) => object('batch/v1', 'Job', 'migrate', {}, status);
  const FAILED = {
    conditions: [condition('Failed', 'True', 'BackoffLimitExceeded', 'Job has reached the specified backoff limit')],
  };

  it('one that runs is waited for, and one that failed needs a person', () => {
    const causeOf = (status) => live([job(status), ks('a', checks(job()), running())]).cause;
    expect(causeOf({ startTime: ago(5) }).outlook).toBe('self-heals');
    expect(causeOf(FAILED)).toMatchObject({
      outlook: 'needs-action',
      summary: expect.stringContaining('BackoffLimitExceeded'),
    });
  });

  it("a release's failed hook is found by the message, and once it is gone the release is the cause", () => {
    const release = hr(
      'app',
      {},
      notReady(
        'InstallFailed',
        'Helm install failed: failed pre-install: 1 error occurred:\n\t* job migrate failed: BackoffLimitExceeded',
        STALLED,
      ),
    );
    expect(live([job(FAILED), release]).causes).toEqual(['Job.batch/ns/migrate needs-action']);
    expect(live([release]).cause.summary).toContain('HelmRelease ns/app failed to install: Job ns/migrate failed');
  });
});

describe('a failure', () => {
  it("that is not about health is the release's own, whatever its workloads do", () => {
    const release = hr(
      'db',
      {},
      {
        ...notReady('UpgradeFailed', 'Helm upgrade failed: template: db/x.yaml:3: nil pointer', STALLED),
        ...inventory(db),
      },
    );
    expect(live([db, release]).causes).toEqual([`${HR('db')} needs-action`]);
  });

  it('whose target has recovered only waits for its retry', () => {
    const { node } = live([
      deployment('db'),
      ks('a', { wait: true }, { ...unhealthy("Deployment/ns/db status: 'InProgress'"), ...inventory(db) }),
    ]);
    expect(node(KS('a'))).toMatchObject({ state: 'progressing', activity: 'awaiting-retry' });
  });

  it('that Flux could not even check has not recovered', () => {
    const status = {
      ...unhealthy('Deployment/ns/db status: \'Unknown\': deployments is forbidden: User "x" cannot list'),
      ...inventory(db),
    };
    expect(live([deployment('db'), ks('a', { wait: true }, status)]).causes).toEqual([`${KS('a')} needs-action`]);
  });
});

describe('a target that is not there', () => {
  it('leads to the release beside it that should have made it', () => {
    const release = hr('db', {}, notReady('InstallFailed', 'Helm install failed: parse error', STALLED));
    const waiter = ks('a', checks(db), { ...unhealthy("Deployment/ns/db status: 'NotFound'"), ...inventory(release) });
    expect(live([release, waiter]).causes).toEqual([`${HR('db')} needs-action`]);
  });

  it('is missing within the timeout too, unless something could still create it', () => {
    expect(live([ks('a', checks(db), running())]).causes).toEqual([`${DEPLOYMENT('db')} needs-action`]);
    expect(live([ks('a', checks(db), { ...running(), ...inventory('ns_db_example.io_Database') })]).causes).toEqual([
      `${DEPLOYMENT('db')} self-heals`,
    ]);
  });
});

describe('what cannot be read', () => {
  const kinds = { 'Deployment.apps': { status: 'forbidden' } };

  it('is only a count under a Ready owner', () => {
    const { node } = live([ks('a', { wait: true }, applied(inventory(db, 'ns_key__Secret')))], { kinds });
    expect(node(KS('a'))).toMatchObject({ state: 'ready', inventory: { total: 2, unreadable: 1 } });
    expect(node(DEPLOYMENT('db'))).toBeUndefined();
  });

  it('is unknown where a running check may be waiting for it', () => {
    expect(live([checking], { kinds }).cause).toMatchObject({
      nodes: [DEPLOYMENT('db')],
      outlook: 'self-heals',
      fix: expect.stringContaining('resources: [deployments]'),
    });
  });

  it('is never a wish for Secrets, nor advice to grant them', () => {
    const waiter = ks(
      'a',
      {
        healthChecks: [{ apiVersion: 'v1', kind: 'Secret', name: 'key', namespace: 'ns' }],
        decryption: { secretRef: { name: 'sops' } },
      },
      running(),
    );
    const { wants, report } = live([waiter], { kinds: { Secret: { status: 'forbidden' } } });
    expect(wants.kinds).toEqual([FLUX_CONTROLLERS]);
    expect(JSON.stringify(report)).not.toContain('resources: [secrets]');
  });
});

describe('healthCheckExprs', () => {
  const thing = (status, metadata) => object('example.io/v1', 'Thing', 't', {}, status, metadata);
  const judged = (status, ...entries) =>
    live([
      thing(status),
      ks(
        'a',
        {
          ...checks(thing()),
          healthCheckExprs: entries.map((entry) => ({ apiVersion: 'example.io/v9', kind: 'Thing', ...entry })),
        },
        running(),
      ),
    ]);

  it('go in the order inProgress, failed, current, whatever the version', () => {
    const outlookOf = (entry) => judged({}, entry).cause?.outlook;
    expect(outlookOf({ inProgress: 'true', failed: 'true', current: 'true' })).toBe('self-heals');
    expect(outlookOf({ failed: 'true', current: 'true' })).toBe('needs-action');
    expect(outlookOf({ failed: 'false', current: 'true' })).toBeUndefined();
  });

  it('wait for the observed generation, and for a status to read', () => {
    expect(judged({ observedGeneration: 0 }, { current: 'true' }).cause.summary).toContain('generation 1');
    expect(judged(undefined, { current: 'status.ok' }).cause.summary).toContain('status.ok is absent');
  });

  it('cover a whole group without a kind, and an exact kind wins', () => {
    expect(judged({}, { kind: '', current: 'false' }).causes).toHaveLength(1);
    expect(judged({}, { kind: '', current: 'false' }, { current: 'true' }).causes).toEqual([]);
  });

  it("are unused by Helm's legacy wait", () => {
    const pending = thing({ conditions: [condition('Ready', 'False', 'Pending')] });
    const installing = {
      ...inventory(pending),
      conditions: [condition('Ready', 'Unknown', 'Progressing', "Running 'upgrade' action with timeout of 5m0s")],
    };
    expect(live([pending, hr('a', {}, installing)]).causes).toHaveLength(1);
    expect(live([pending, hr('a', { waitStrategy: { name: 'legacy' } }, installing)]).causes).toEqual([]);
  });

  it('a resource that nobody reconciles leads to its operator when that is down', () => {
    const operator = hr(
      'op',
      {},
      { ...READY, ...inventory(db, '_things.example.io_apiextensions.k8s.io_CustomResourceDefinition') },
    );
    const waiter = ks(
      'a',
      { ...checks(thing()), healthCheckExprs: [{ apiVersion: 'example.io/v1', kind: 'Thing', current: 'status.ok' }] },
      running(),
    );
    const { cause, edge } = live([thing(undefined), waiter, operator, db, pod('db', waitingIn('CrashLoopBackOff'))]);
    expect(edge('Thing.example.io/ns/t', HR('op'))).toMatchObject({ type: 'needs', blocking: false });
    expect(cause.summary).toContain('Deployment ns/db, the operator for Thing resources, keeps crashing');
  });
});
