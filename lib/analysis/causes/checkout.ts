import { missingNamespace, unknownKind } from '../../flux/messages/errors';
import { isNamespace } from '../../kube/group-kind';
import type { Finding } from '../../report/report';
import { blockingEdgesTo, type ResolvedNode } from '../graph/graph';
import { evidence, type Explanation } from '../words/explanation';

const EXPLAINING = new Set<Finding['code']>(['order-bypassed', 'build-failed', 'unsubstituted-variable']);

/** What a checkout, read beside the cluster, adds to a failure. */
export function withCheckout(explanation: Explanation, node: ResolvedNode, given: readonly Finding[]): Explanation {
  if (!given.length) return explanation;
  const failing = isNamespace(node.target) ? blockingEdgesTo(node).map(({ from }) => from) : [node];
  const message = failing[0]?.progress?.failure?.message;
  const related = given.filter(({ code, nodes }) => EXPLAINING.has(code) && failing.some(({ id }) => id === nodes[0]));
  if (!message || !related.length) return explanation;
  const isTooEarly = unknownKind(message) ?? missingNamespace(message);
  const bypass = isTooEarly && related.find(({ code }) => code === 'order-bypassed');
  return {
    ...explanation,
    evidence: [
      ...related.map(({ nodes: [id = node.id], parts }) => evidence('analysis', { id }, parts.message)),
      ...(explanation.evidence ?? []),
    ],
    fix: bypass ? [...bypass.parts.fix, ...explanation.fix.slice(1)] : explanation.fix,
  };
}
