import { describe, expect, it } from 'vitest';
import { ago, condition, live, source, STALLED, withArtifact } from '@/test/support/objects';

const failing = (reason, message, seconds, ...more) => ({
  observedGeneration: 1,
  conditions: [condition('Ready', 'False', reason, message, { lastTransitionTime: ago(seconds) }), ...more],
});
const old = { creationTimestamp: ago(7200) };
const repository = source('HelmRepository', 'vendor', {}, withArtifact(failing('Failed', 'i/o timeout', 60)), old);
const chartFailedSince = (seconds) =>
  source(
    'HelmChart',
    'app',
    { chart: 'app', version: '9', sourceRef: { kind: 'HelmRepository', name: 'vendor' } },
    failing('InvalidChartReference', "no 'app' chart with version matching '9' found", seconds, STALLED),
    old,
  );

describe('a chart that is not found, while its source has a passing error', () => {
  it('is its own cause if it failed first', () =>
    expect(live([repository, chartFailedSince(3000)]).causes).toEqual([
      'HelmChart/ns/app needs-action',
      'HelmRepository/ns/vendor self-heals',
    ]));

  it('leads to the source if it failed later, with no promise', () =>
    expect(live([repository, chartFailedSince(10)]).report.causes).toMatchObject([
      { nodes: ['HelmRepository/ns/vendor'], outlook: 'self-heals', unconfirmed: true },
    ]));
});

describe('charts of an OCI HelmRepository', () => {
  const REPOSITORY = 'HelmRepository/ns/registry';
  const REFUSED = 'chart pull error: GET "https://charts.example/v2/x": response status code 401: unauthorized';
  const registry = source('HelmRepository', 'registry', { type: 'oci', url: 'oci://charts.example' }, {}, old);
  const chart = (name, message, { of = name, pulledBefore = false, seconds = 60 } = {}) => {
    const status = failing('ChartPullError', message, seconds);
    const spec = { chart: of, sourceRef: { kind: 'HelmRepository', name: 'registry' } };
    return source('HelmChart', name, spec, pulledBefore ? withArtifact(status) : status, old);
  };

  it('lead to it when it is refused, but not with a version that is not there', () => {
    const { causes, cause } = live([registry, chart('a', REFUSED), chart('b', REFUSED), chart('c', 'c:9: not found')]);
    expect(causes).toEqual([`${REPOSITORY} needs-action`, 'HelmChart/ns/c needs-action']);
    expect(cause.blocks).toEqual(['HelmChart/ns/a', 'HelmChart/ns/b']);
    expect(cause.summary).toContain('is refused by its registry');
    expect(cause.evidence[0]).toContain('401');
    expect(cause.fix).toContain('flux reconcile source chart a -n ns');
  });

  it.each([
    ['one is refused', [chart('a', REFUSED)]],
    ['one name, which may be mistyped, is refused', [chart('a', REFUSED), chart('b', REFUSED, { of: 'a' })]],
    ['their errors differ', [chart('a', REFUSED), chart('b', 'x509: certificate has expired')]],
  ])('leave it Ready when %s', (_, charts) => expect(live([registry, ...charts]).node(REPOSITORY).state).toBe('ready'));

  it.each([
    [60, 'self-heals'],
    [1000, 'needs-action'],
  ])('that worked before and have timed out for %d s make one cause that %s', (seconds, outlook) => {
    const charts = ['a', 'b'].map((name) => chart(name, 'dial tcp: i/o timeout', { pulledBefore: true, seconds }));
    expect(live([registry, ...charts]).causes).toEqual([`${REPOSITORY} ${outlook}`]);
  });
});
