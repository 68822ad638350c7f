import path from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { coverageOfDump } from '@/lib/flux/dump-coverage';
import { idOfObject } from '@/lib/kube/ref';
import { trim } from '@/lib/flux/trim';
import { celEvaluator } from '@/lib/inputs/cel-evaluator';
import { readRecording } from '@/lib/inputs/recording';
import { attentionOf, needsFixing } from '@/lib/report/attention';
import { analyse } from './analyse';

const { events, marks } = readRecording(path.join(import.meta.dirname, '../../demo'));
const CERT_MANAGER = 'Deployment.apps/cert-manager/cert-manager';

describe.each(['with', 'without'])('the demo, event by event, %s memory', (memory) => {
  const moments = [];
  let suspendedAt;
  const between = (from, to) => moments.filter(({ at }) => at >= from && at < to);
  const reportAt = (mark) => between(0, mark).at(-1).report;

  beforeAll(() => {
    const coverage = { ...coverageOfDump(events.map(({ object }) => object)), origin: 'recording' };
    const objects = new Map();
    let previous;
    for (const { at, type, object } of events) {
      if (type === 'DELETED') objects.delete(idOfObject(object));
      else objects.set(idOfObject(object), trim(object));
      if (object.spec?.suspend) suspendedAt ??= at;
      const analysis = analyse({
        objects: [...objects.values()],
        coverage,
        now: at,
        evaluator: celEvaluator,
        previous,
      });
      if (memory === 'with') previous = analysis;
      moments.push({ at, report: analysis.report });
    }
  }, 120_000);

  it('needs nobody from the bootstrap until kafka is suspended', () => {
    const calm = between(marks.bootstrap, suspendedAt);
    expect(calm.length).toBeGreaterThan(1000);
    expect([
      ...new Set(
        calm.flatMap(({ report }) =>
          attentionOf(report)
            .filter(needsFixing)
            .map(({ id }) => id),
        ),
      ),
    ]).toEqual([]);
    expect(
      calm.flatMap(({ at, report }) =>
        report.causes.filter(({ outlook }) => outlook !== 'self-heals').map(({ summary }) => `${at} ${summary}`),
      ),
    ).toEqual([]);
    expect(
      calm.flatMap(({ at, report }) =>
        report.findings.filter(({ severity }) => severity === 'error').map(({ message }) => `${at} ${message}`),
      ),
    ).toEqual([]);
  });

  it('shows nothing as failed or missing until then', () => {
    const red = between(marks.bootstrap, suspendedAt).flatMap(({ report }) =>
      report.nodes
        .filter(({ state }) => state === 'failed' || state === 'missing')
        .map(({ id, state }) => `${id} ${state}`),
    );
    expect([...new Set(red)]).toEqual([]);
  });

  it('has three causes at the incident', () => {
    expect(
      reportAt(marks.incident).causes.map(({ nodes, outlook, blocks }) => [nodes[0], outlook, blocks.length]),
    ).toEqual([
      [CERT_MANAGER, 'needs-action', 13],
      ['Kustomization/flux-system/kafka', 'needs-action', 2],
      ['Deployment.apps/monitoring/loki', 'self-heals', 3],
    ]);
  });

  it('keeps cert-manager the first cause from the incident to the fix', () => {
    const seen = between(marks.incident, marks.fixCommit).map(
      ({
        report: {
          causes: [first],
        },
      }) => `${first.nodes} ${first.outlook} ${first.blocks.length} ${first.summary}`,
    );
    expect(seen.length).toBeGreaterThan(10);
    expect(new Set(seen).size).toBe(1);
    expect(seen[0]).toContain(`${CERT_MANAGER} needs-action 13`);
  });

  it('leaves nothing once recovered', () => {
    const { causes, nodes } = reportAt(marks.recovered);
    expect(causes).toEqual([]);
    expect(nodes.filter(({ state }) => state !== 'ready')).toEqual([]);
  });

  it('notices that data-lake does not wait for its Terraform run', () => {
    expect(reportAt(marks.healthy).findings.map(({ code, nodes }) => [code, nodes[0]])).toEqual([
      ['vacuous-health-check', 'Kustomization/analytics/data-lake'],
    ]);
  });
});
