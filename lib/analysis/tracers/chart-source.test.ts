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
