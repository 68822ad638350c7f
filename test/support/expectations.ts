import { expect } from 'vitest';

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
  const found = report.findings.flatMap((finding) => finding.nodes.map((id) => [finding.code, id]));
  for (const pair of wanted.findings ?? []) expect(found).toContainEqual(pair);
  for (const code of wanted.noFindings ?? [])
    expect(report.findings.map((finding) => finding.code)).not.toContain(code);
  if (wanted.quiet) expect(report.findings.filter((finding) => finding.severity !== 'info')).toEqual([]);
}
