import { byId } from '../../base/collections';
import { say } from '../../base/sentence';
import { loops, shortestLoop } from '../../base/traverse';
import { type Constraint, constraintOf } from '../../report/order/start-order';
import { blockingLoop, bystandersOf, cutLoop, describeLoop } from '../causes/cycle';
import { neededCrd, readyExprOf } from '../graph/edge-facts';
import { inGraphOrder, isFluxNode, type ResolvedEdge, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import { descendsFrom } from '../index/ownership';
import { momentGraph, nodeAt } from './moment-graph';
import type { FindingFacts, FindingRule } from './rule';

/** Of what Flux does not enforce, only a CRD is certain to be needed, and a child's CRD is `missing-crd`. */
const isCertain = (graph: ResolvedGraph, edge: ResolvedEdge, { strength }: Constraint): boolean =>
  strength === 'firm' || (!!neededCrd(edge) && !descendsFrom(graph, edge.to, edge.from));

function faultOf(members: readonly ResolvedNode[], loop: readonly ResolvedEdge[]): FindingFacts {
  // Running members were started some other way, and keep working unless the loop is only dependsOn and health checks.
  const isLatent =
    members.every(({ state, indexed }) => state === 'ready' || (state === 'unknown' && !indexed)) &&
    loop.some(({ type }) => type !== 'dependsOn' && type !== 'healthCheck');
  const editable = loop.findLast(({ type }) => type === 'dependsOn')?.from ?? members.find(isFluxNode);
  const [bystanders] = bystandersOf(loop);
  return {
    code: 'cycle',
    severity: isLatent ? 'info' : 'error',
    parties: [...(editable ? [editable] : []), ...members.toSorted(byId)],
    message: say`${describeLoop(loop)}, so ${isLatent ? 'on a fresh cluster this would need manual help to start' : 'this can never start'}.${bystanders ? say` ${bystanders.text}.` : ''}`,
    fix: cutLoop(loop),
  };
}

function edgesAlong(graph: ResolvedGraph, way: readonly number[]): ResolvedEdge[] {
  return way.flatMap((step, index) => {
    const next = way[(index + 1) % way.length];
    const joins = (edge: ResolvedEdge) => {
      const constraint = constraintOf(edge, readyExprOf(edge));
      return constraint?.after === step && constraint.before === next && isCertain(graph, edge, constraint);
    };
    return nodeAt(graph, step).edges.find(joins) ?? [];
  });
}

export const cycle: FindingRule = (graph, roots) => {
  const order = momentGraph(graph.active, (edge, constraint) => isCertain(graph, edge, constraint));
  const next = (step: number) => order.before(step);
  const covered = new Set<ResolvedNode>();
  const declared = loops(order.stepsNearLoops(), next).map((steps) => {
    const members = [...new Set(steps.map((step) => nodeAt(graph, step)))].sort(inGraphOrder);
    for (const member of members) covered.add(member);
    return faultOf(
      members,
      edgesAlong(
        graph,
        shortestLoop(
          steps.reduce((a, b) => Math.min(a, b)),
          next,
        ),
      ),
    );
  });
  const observed = roots.filter(({ reach, members }) => reach.isCycle && !covered.has(members[0]));
  return [...declared, ...observed.map(({ members }) => faultOf(members, blockingLoop(members)))];
};
