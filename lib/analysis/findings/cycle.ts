import type { Draft } from '../tracers/graph-builder';
import { descendsFrom } from '../edges/providers';
import type { Link, Vertex } from '../graph/graph';
import { byId } from '../../base/collections';
import { blockingLoop, bystandersOf, cutLoop, describeLoop } from '../causes/cycle';
import { say } from '../../report/sentence';
import { loops, shortestLoop } from '../../base/traverse';
import type { Fault, Rule } from './rule';
import { startOrder, stepsOf, vertexAt } from './start-order';

/** A `readyExpr` need not ask for readiness, a namespace is often made beforehand, and a child's CRD is `missing-crd`. */
const isCertain = ({ from, to, type, needs, readyExpr }: Link): boolean =>
  type === 'needs' ? needs?.is === 'crd' && !descendsFrom(to, from) : readyExpr !== 'other';

function faultOf(members: readonly Vertex[], loop: readonly Link[]): Fault {
  // What is running was got past the loop somehow, and unless it is all dependsOn, goes on working.
  const isLatent =
    members.every(({ state, known }) => state === 'ready' || (state === 'unknown' && !known)) &&
    loop.some(({ type }) => type !== 'dependsOn' && type !== 'healthCheck');
  const editable = loop.findLast(({ type }) => type === 'dependsOn')?.from ?? members.find(({ known }) => known?.flux);
  const [bystanders] = bystandersOf(loop);
  return {
    code: 'cycle',
    severity: isLatent ? 'info' : 'error',
    parties: [...(editable ? [editable] : []), ...members.toSorted(byId)],
    message: say`${describeLoop(loop)}, so ${isLatent ? 'on a fresh cluster this could not start without help' : 'this can never start'}.${bystanders ? say` ${bystanders.text}.` : ''}`,
    fix: cutLoop(loop),
  };
}

function linksAlong(draft: Draft, way: readonly number[]): Link[] {
  return way.flatMap((step, index) => {
    const next = way[(index + 1) % way.length];
    const joins = (link: Link) => isCertain(link) && String(stepsOf(draft, link)) === String([step, next]);
    return vertexAt(draft, step).links.find(joins) ?? [];
  });
}

export const cycle: Rule = (draft, roots) => {
  const order = startOrder(draft, isCertain);
  const next = (step: number) => order.before(step);
  const covered = new Set<Vertex>();
  const declared = loops(order.stepsNearLoops(), next).map((steps) => {
    const members = [...new Set(steps.map((step) => vertexAt(draft, step)))];
    for (const member of members) covered.add(member);
    return faultOf(
      members,
      linksAlong(
        draft,
        shortestLoop(
          steps.reduce((a, b) => Math.min(a, b)),
          next,
        ),
      ),
    );
  });
  const observed = roots.filter(({ isCycle, members }) => isCycle && !covered.has(members[0]));
  return [...declared, ...observed.map(({ members }) => faultOf(members, blockingLoop(members)))];
};
