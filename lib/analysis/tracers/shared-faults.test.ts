import { describe, expect, it } from 'vitest';
import { questionsOf } from '@/lib/access/rbac/questions';
import { makeScope, scope } from '@/lib/report/scope/scope';
import {
  ago,
  condition,
  DEPLOYMENT,
  hr,
  live,
  notReady,
  object,
  source,
  waitingIn,
  withArtifact,
} from '@/test/support/objects';
import { app, event, readyRelease, withPods } from '@/test/support/workloads';

const TENANT = { HelmRelease: ['ns'], 'Deployment.apps': ['ns'] };
const seenWith = ({ report }, rights) => JSON.stringify(scope(report, makeScope({ rights })));
const released = (...apps) =>
  apps.flatMap(([workload, pod]) => [readyRelease(workload.metadata.name, workload), workload, pod]);

describe('a registry', () => {
  const REGISTRY = 'ImageRegistry/images.example:5000';
  const DOWN = 'dial tcp 10.9.8.7:5000: connect: connection refused';
  const pulling = (name, error, repository = name) =>
    app(name, {
      spec: { containers: [{ name: 'main', image: `images.example:5000/${repository}:1` }] },
      container: waitingIn('ImagePullBackOff', error),
    });

  it.each([DOWN, 'x509: certificate has expired', 'unexpected status: 401 Unauthorized', '429 Too Many Requests'])(
    'is the one cause of "%s", but not of a mistyped tag',
    (error) => {
      const { causes, cause } = withPods(
        released(pulling('a', error), pulling('b', error), pulling('c', 'c:1: not found')),
      );
      expect(causes).toEqual([`${REGISTRY} needs-action`]);
      expect(cause.blocks).toEqual([DEPLOYMENT('a'), DEPLOYMENT('b')]);
      expect(cause.fix).toContain('kubectl describe pod/a-1');
    },
  );

  it.each([
    ['one workload', [pulling('a', DOWN)]],
    ['unknown images', ['a', 'b', 'c'].map((name) => pulling(name, 'pull access denied, repository does not exist'))],
    ['one refused image', ['a', 'b'].map((name) => pulling(name, '401 UNAUTHORIZED', 'same'))],
    ['errors that were not read', ['a', 'b'].map((name) => pulling(name, 'Back-off pulling image'))],
  ])('is not blamed for %s', (_, apps) => {
    expect(withPods(released(...apps)).node(REGISTRY)).toBeUndefined();
  });

  it('is found from Events during a back-off', () => {
    const apps = ['a', 'b'].map((name) => pulling(name, 'Back-off pulling image'));
    const events = apps.map(([, pod]) =>
      event(pod, 'Failed', `Failed to pull image "${pod.spec.containers[0].image}": ${DOWN}`),
    );
    expect(withPods([...released(...apps), ...events]).causes).toEqual([`${REGISTRY} needs-action`]);
  });

  it('is read by those who may list all Pods, and RBAC is not asked about it', () => {
    const analysis = withPods(released(pulling('a', DOWN), pulling('b', DOWN)));
    expect([...questionsOf(analysis.report).kinds.keys()]).not.toContain('ImageRegistry');
    expect(seenWith(analysis, { ...TENANT, Pod: ['ns'] })).not.toMatch(/10\.9\.8\.7|cannot be reached/);
    expect(seenWith(analysis, { ...TENANT, Pod: 'everywhere' })).toContain('10.9.8.7');
  });
});

describe('a Node', () => {
  const node = (status) =>
    object(
      'v1',
      'Node',
      '/worker-7',
      {},
      { conditions: [condition('Ready', status, 'NodeStatusUnknown', 'Kubelet stopped posting')] },
    );
  const stranded = (name, metadata = {}) =>
    app(name, {
      spec: { nodeName: 'worker-7' },
      metadata,
      status: {
        phase: 'Running',
        conditions: [condition('Ready', 'False', ''), condition('ContainersReady', 'True', '')],
      },
    });
  const two = released(stranded('a'), stranded('b'));

  it('that is dead is the one cause, which a tenant does not read', () => {
    const analysis = withPods([...two, node('Unknown')]);
    expect(analysis.causes).toEqual(['Node/worker-7 needs-action']);
    expect(analysis.cause.blocks).toEqual([DEPLOYMENT('a'), DEPLOYMENT('b')]);
    expect(seenWith(analysis, TENANT)).not.toMatch(/worker-7|Kubelet/);
  });

  it('that may not be read is unknown', () => {
    expect(withPods(two, { Node: { status: 'forbidden' } }).node('Node/worker-7').state).toBe('unknown');
  });

  it.each([
    ['is ready', [...two, node('True')]],
    ['has only just gone from under one workload', [...released(stranded('a')), node('Unknown')]],
    [
      'holds only evicted Pods',
      [...released(...['a', 'b'].map((name) => stranded(name, { deletionTimestamp: ago(9) }))), node('Unknown')],
    ],
  ])('that %s is no cause', (_, objects) => {
    expect(withPods(objects).causes).toEqual([]);
  });
});

describe.each(['HelmRepository', 'GitRepository', 'Bucket'])('a chart from a %s', (kind) => {
  const sourceRef = { kind, name: 'vendor' };
  const failing = (reason, message, ...more) =>
    withArtifact({ ...notReady(reason, message, ...more), observedGeneration: 1 });
  const stalled = failing(
    'InvalidChartReference',
    'no chart version found',
    condition('Stalled', 'True', 'InvalidChartReference'),
  );
  const objects = [
    hr(
      'web',
      { chart: { spec: { chart: 'web', sourceRef } } },
      notReady('SourceNotReady', "HelmChart 'ns/ns-web' is not ready: x"),
    ),
    source('HelmChart', 'ns-web', { chart: 'web', sourceRef }, stalled),
  ];

  it('leads to it when that fails with an old artifact', () => {
    const { causes, cause } = live([...objects, source(kind, 'vendor', {}, failing('Failed', '401 Unauthorized'))]);
    expect(causes).toEqual([`${kind}/ns/vendor needs-action`]);
    expect(cause.blocks).toEqual(['HelmChart/ns/ns-web', 'HelmRelease/ns/web']);
  });

  it('is the cause itself when that is well', () => {
    expect(live([...objects, source(kind, 'vendor')]).causes).toEqual(['HelmChart/ns/ns-web needs-action']);
  });
});
