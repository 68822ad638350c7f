import type { NodeId } from '../kube/ref';
import type { Finding, FindingCode, Report } from './report';

/** A finding that a team knows of and has chosen to live with. */
export interface Acceptance {
  readonly code: FindingCode;
  /** The finding's first node, where `*` stands for any text. Without it, every finding of the code is accepted. */
  readonly node?: NodeId;
  readonly reason?: string;
}

const acceptanceOf = (finding: Finding, accepted: readonly Acceptance[]): Acceptance | undefined =>
  accepted.find(({ code, node = '*' }) => code === finding.code && matchesWildcards(node, finding.nodes[0] ?? ''));

/** The Report without the findings that are accepted. Causes are never accepted. */
export function acceptFindings(report: Report, accepted: readonly Acceptance[]): Report {
  const findings = report.findings.filter((finding) => !acceptanceOf(finding, accepted));
  return findings.length === report.findings.length ? report : { ...report, findings };
}

function matchesWildcards(pattern: string, id: NodeId): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return id === first;
  if (!id.startsWith(first)) return false;
  let from = first.length;
  for (const part of rest) {
    const found = id.indexOf(part, from);
    if (found < 0) return false;
    from = found + part.length;
  }
  return id.slice(from).endsWith(last);
}
