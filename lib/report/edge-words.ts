import type { EdgeType } from './report';

/** Each reads from the node that needs to the node that it needs: "apps depends on configs". */
export const EDGE_WORDS: Record<EdgeType, string> = {
  dependsOn: 'depends on',
  source: 'takes its source from',
  healthCheck: 'health-checks',
  input: 'takes input from',
  appliedBy: 'is applied by',
  needs: 'needs',
};

/** For arrows, which are drawn the other way: each says what the left end is to the right. */
export const EDGE_NAMES: Record<EdgeType, string> = {
  dependsOn: 'dependency',
  source: 'source',
  healthCheck: 'health check',
  input: 'input',
  appliedBy: 'applier',
  needs: 'inferred need',
};
