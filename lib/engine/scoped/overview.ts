import type { Report } from '@/lib/report/report';
import { countHealth } from '@/lib/report/state-counts';
import type { ClusterSummary } from '../../api/cluster-view';
import { attentionOf, digestAttention } from '../../report/attention';

export function overviewOf(report: Report): NonNullable<ClusterSummary['overview']> {
  const { observedAt, causes, blindSpots, nodes } = report;
  const attention = digestAttention(attentionOf(report));
  return { observedAt, causes, blindSpots, states: countHealth(nodes), attention, findings: report.findings.length };
}
