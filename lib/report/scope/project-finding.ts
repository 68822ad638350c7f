import type { NodeId } from '../../kube/ref';
import { findingText, type Finding } from '../report';
import { say } from '../../base/sentence';
import { nameOf } from './outside-words';
import { ASK_OWNER, isClear, redactSteps } from './redact';
import type { ReportIndex } from './report-index';
import { reuse } from './reuse';
import type { Sight } from './sight';

/** A finding describes all its parties. With one of them unreadable, no more than its code is told. */
export function projectFinding(finding: Finding, sight: Sight, index: ReportIndex): Finding | undefined {
  const { code, severity, nodes, parts } = finding;
  const [first] = nodes;
  const own = nodes.find((id) => sight.levelOf(id) === 'full' && !index.node(id)?.restricted);
  if (first === undefined || !sight.mayName(first)) return undefined;

  const holdsNoSecret = (id: NodeId) => sight.mayRead(id) || (sight.mayName(id) && index.node(id)?.state === 'missing');
  const isOurs = own !== undefined || !nodes.some((id) => index.node(id));
  if (isOurs && sight.mayRead(first) && nodes.every(holdsNoSecret) && isClear(parts.message, sight)) {
    const fix = redactSteps(parts.fix, sight);
    return fix === parts.fix
      ? finding
      : reuse(finding, { ...finding, ...findingText({ message: parts.message, fix }) });
  }
  if (own === undefined) return undefined;
  const message = say`This concerns ${nameOf(own)} and objects outside this view.`;
  return reuse(finding, {
    code,
    severity,
    nodes: nodes.filter((id) => sight.levelOf(id)),
    ...findingText({ message, fix: [ASK_OWNER] }),
  });
}
