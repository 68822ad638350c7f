import { wildcardMatcher } from '../base/glob';
import type { NodeId } from '../kube/ref';
import type { Finding, FindingCode, Report } from './report';

/** A finding that a team knows of and has chosen to live with. */
export interface Acceptance {
  readonly code: FindingCode;
  /** The finding's first node, where `*` stands for any text. Without it, every finding of the code is accepted. */
  readonly node?: NodeId;
  readonly reason?: string;
}

function matcherOf({ code, node = '*' }: Acceptance): (finding: Finding) => boolean {
  const matches = wildcardMatcher(node);
  return (finding) => finding.code === code && matches(finding.nodes[0] ?? '');
}

/** The Report without the findings that are accepted. Causes are never accepted. */
export function acceptFindings(report: Report, accepted: readonly Acceptance[]): Report {
  const matchers = accepted.map(matcherOf);
  const findings = report.findings.filter((finding) => !matchers.some((accepts) => accepts(finding)));
  return findings.length === report.findings.length ? report : { ...report, findings };
}
