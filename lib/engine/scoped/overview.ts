import type { Report } from '@/lib/report/report';
import { countHealth } from '@/lib/report/state-counts';
import type { ClusterSummary } from '../../api/cluster-view';

export function overviewOf(report: Report): NonNullable<ClusterSummary['overview']> {
  const { observedAt, causes, blindSpots, nodes } = report;
  return { observedAt, causes, blindSpots, states: countHealth(nodes), findings: report.findings.length };
}
