import { expect } from 'vitest';
import { SEVERITIES } from '@/lib/report/report';

const sorted = (ids) => ids && [...ids].sort();

/** Holds a Report to the `cluster` or `repo` part of a case's `expected.json`. */
export function expectReport(report, wanted) {
  const node = (id) => report.nodes.find((each) => each.id === id);
  const causeOf = (id) => report.causes.find((cause) => cause.nodes.includes(id));
  if ('causeCount' in wanted) expect(report.causes.map((cause) => cause.summary)).toHaveLength(wanted.causeCount);
  for (const [id, roots] of Object.entries(wanted.rootCauses ?? {})) {
    expect(sorted(node(id)?.rootCauses), `root causes of ${id}`).toEqual(sorted(roots));
    if (!roots.includes(id)) expect(causeOf(roots[0]).blocks).toContain(id);
  }
  for (const [id, state] of Object.entries(wanted.states ?? {})) expect(node(id)?.state, `state of ${id}`).toBe(state);
  for (const [id, outlook] of Object.entries(wanted.outlook ?? {}))
    expect(causeOf(id)?.outlook, `outlook of ${id}`).toBe(outlook);
  const words = [
    ...report.causes.flatMap((cause) => [cause.summary, ...cause.evidence, cause.fix]),
    ...report.findings.flatMap((finding) => [finding.message, finding.fix]),
  ].join('\n');
  for (const word of wanted.mentions ?? []) expect(words.toLowerCase()).toContain(word.toLowerCase());
  for (const word of wanted.neverMentions ?? []) expect(words.toLowerCase()).not.toContain(word.toLowerCase());
  for (const id of wanted.notCauses ?? []) expect(causeOf(id)).toBeUndefined();

  for (const [code, id, least = 'info'] of wanted.findings ?? []) {
    const graveEnough = report.findings.filter(
      ({ severity }) => SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(least),
    );
    expect(graveEnough.flatMap((finding) => finding.nodes.map((node) => [finding.code, node]))).toContainEqual([
      code,
      id,
    ]);
  }
  for (const code of wanted.noFindings ?? [])
    expect(report.findings.map((finding) => finding.code)).not.toContain(code);
  if (wanted.quiet) expect(report.findings.filter((finding) => finding.severity !== 'info')).toEqual([]);
}
