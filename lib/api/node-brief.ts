import type { ReportNode } from '@/lib/report/report';

/** What a link or an embed lists of a node. */
export type NodeBrief = Pick<
  ReportNode,
  'id' | 'kind' | 'namespace' | 'name' | 'state' | 'message' | 'stuck' | 'lastRunFailed'
>;
