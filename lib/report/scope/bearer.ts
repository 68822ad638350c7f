import { perObject } from '../../base/collections';
import type { NodeDetail } from '../node-detail';
import { causeText, type Cause, type Report, type ReportNode } from '../report';
import { wordsOf } from './redact';
import { keepIf, narrowList, reuse } from './reuse';

const bareCopy = perObject((node: ReportNode): ReportNode => ({ ...node, labels: undefined, rbacRule: undefined }));
const bareNode = (node: ReportNode) => (node.labels || node.rbacRule ? bareCopy(node) : node);

function bareCause(cause: Cause): Cause {
  const { parts } = cause;
  const evidence = keepIf(parts.evidence, ({ source }) => source !== 'expression');
  const fix = narrowList(parts.fix, (step) => (step.yaml === undefined ? step : wordsOf(step)));
  if (evidence === parts.evidence && fix === parts.fix) return cause;
  return reuse(cause, { ...cause, ...causeText({ summary: parts.summary, evidence, fix }) });
}

/** Whoever holds a link or an embed token gets no YAML and no values. Findings go too, since they name variables. */
export const reportForBearer = (report: Report): Report => ({
  ...report,
  nodes: narrowList(report.nodes, bareNode),
  causes: narrowList(report.causes, bareCause),
  findings: [],
  blindSpots: narrowList(report.blindSpots, (spot) => reuse(spot, { ...spot, rbacRule: '' })),
});

export const detailForBearer = ({ id, conditions, events, revision, inventory }: NodeDetail): NodeDetail => ({
  id,
  conditions,
  events,
  revision,
  inventory,
  expressions: [],
});
