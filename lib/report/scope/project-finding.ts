import type { NodeId } from '../../kube/ref';
import { findingText, type Finding } from '../report';
import { say } from '../../base/sentence';
import { nameOf } from './outside-words';
import { ASK_OWNER, isClear, redactSteps } from './redact';
import type { ReportIndex } from './report-index';
import { reuse } from './reuse';
import type { Visibility } from './visibility';

/** A finding describes all its parties. With one of them unreadable, no more than its code is told. */
export function projectFinding(finding: Finding, visibility: Visibility, index: ReportIndex): Finding | undefined {
  const { code, severity, nodes, parts } = finding;
  const [first] = nodes;
  const own = nodes.find((id) => visibility.levelOf(id) === 'full' && !index.node(id)?.restricted);
  if (first === undefined || !visibility.mayName(first)) return undefined;

  const holdsNoSecret = (id: NodeId) =>
    visibility.mayRead(id) || (visibility.mayName(id) && index.node(id)?.state === 'missing');
  const isOurs = own !== undefined || !nodes.some((id) => index.node(id));
  if (isOurs && visibility.mayRead(first) && nodes.every(holdsNoSecret) && isClear(parts.message, visibility)) {
    const fix = redactSteps(parts.fix, visibility);
    return fix === parts.fix
      ? finding
      : reuse(finding, { ...finding, ...findingText({ message: parts.message, fix }) });
  }
  if (own === undefined) return undefined;
  const message = say`This concerns ${nameOf(own)} and objects outside this view.`;
  return reuse(finding, {
    code,
    severity,
    nodes: nodes.filter((id) => visibility.levelOf(id)),
    ...findingText({ message, fix: [ASK_OWNER] }),
  });
}
