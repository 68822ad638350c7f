import { existsSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compactDelta, expandDelta } from './compact-delta';
import { edgeKey } from './report';
import { applyDelta, diffReports } from './report-delta';
import { caseNames, casePath, caseReport } from '@/test/support/cases';
import { reportNode, reportOf } from '@/test/support/reports';

const name = fc.constantFrom('a', 'a-b', 'a.b', 'b', 'c', 'd', 'e');
const words = fc.constantFrom('one', 'two');
const ids = fc.subarray(['a', 'b', 'c']);
const report = fc
  .record({
    nodes: fc.uniqueArray(
      fc.record({
        name,
        message: words,
        rootCauses: ids,
        atRisk: fc.option(ids, { nil: undefined }),
        since: fc.option(words, { nil: undefined }),
      }),
      {
        selector: (node) => node.name,
      },
    ),
    edges: fc.uniqueArray(
      fc.record({ from: name, to: name, type: fc.constantFrom('source', 'dependsOn'), blocking: fc.boolean() }),
      { selector: edgeKey },
    ),
    causes: fc.uniqueArray(fc.record({ nodes: fc.tuple(name), summary: words, blocks: ids }), {
      selector: (cause) => cause.nodes[0],
    }),
    // In any order, and with repeats.
    findings: fc.array(fc.record({ code: fc.constant('cycle'), nodes: fc.tuple(name), message: words, fix: words })),
    blindSpots: fc.array(fc.record({ kind: words }), { maxLength: 1 }),
  })
  .map(({ nodes, edges, ...rest }) =>
    reportOf(
      nodes.map(({ name, ...more }) => reportNode(name, more)),
      { ...rest, edges: edges.toSorted((a, b) => (edgeKey(a) < edgeKey(b) ? -1 : 1)) },
    ),
  );

const overTheWire = (value) => JSON.parse(JSON.stringify(value));

describe('a delta', () => {
  it('turns any Report into any other, through JSON', () => {
    fc.assert(
      fc.property(report, report, (before, after) => {
        const delta = diffReports(before, after);
        const patched = delta ? applyDelta(overTheWire(before), overTheWire(delta)) : overTheWire(before);
        expect(patched).toEqual(overTheWire(after));
      }),
      { seed: 3, numRuns: 1000 },
    );
  });

  it('does the same in the compact form that pages get', () => {
    fc.assert(
      fc.property(report, report, (before, after) => {
        const compact = overTheWire(
          compactDelta(before, diffReports(before, after) ?? { observedAt: after.observedAt }),
        );
        expect(applyDelta(before, expandDelta(before, compact))).toEqual(after);
      }),
      { seed: 4, numRuns: 1000 },
    );
  });

  it('turns each recorded case into its fixed state, and back', () => {
    for (const name of caseNames.filter((each) => existsSync(casePath(each, 'fixed.yaml')))) {
      const [broken, fixed] = [caseReport(name), caseReport(name, 'fixed.yaml')];
      for (const [before, after] of [
        [broken, fixed],
        [fixed, broken],
      ]) {
        const delta = diffReports(before, after) ?? { observedAt: after.observedAt };
        expect(applyDelta(before, delta), name).toEqual(after);
      }
    }
  });

  it('is absent when only the time of observation differs', () => {
    fc.assert(
      fc.property(report, (before) => {
        expect(diffReports(before, { ...overTheWire(before), observedAt: 'later' })).toBeUndefined();
      }),
      { seed: 3 },
    );
  });

  it('holds what changed and no more, however large the Report', () => {
    const nodes = Array.from({ length: 5000 }, (_, index) => reportNode(`n${index}`));
    const findings = nodes.map(({ id }) => ({ code: 'stale-source', nodes: [id], message: 'old' }));
    const [failed, added] = [reportNode('n77', { state: 'failed' }), reportNode('a-first')];
    const before = reportOf(nodes, { findings });
    const after = reportOf([added, ...nodes.with(77, failed)], { findings: findings.slice(1) });

    const delta = diffReports(before, structuredClone(after));

    expect(delta.nodes).toEqual([added, failed]);
    expect(JSON.stringify(delta).length).toBeLessThan(700);
    expect(applyDelta(before, delta).edges).toBe(before.edges);
    expect(applyDelta(before, delta).nodes[1]).toBe(before.nodes[0]);
  });
});
