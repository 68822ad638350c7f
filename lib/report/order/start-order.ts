import { byId, perObject } from '../../base/collections';
import { isFluxInstance } from '../../flux/kinds/flux-operator';
import { isKustomization } from '../../flux/kinds/kustomization';
import { isExternalArtifact } from '../../flux/kinds/sources';
import type { GroupKind } from '../../kube/group-kind';
import type { NodeId } from '../../kube/ref';
import type { Edge, EdgeType, State } from '../report';

// The one model of how a fresh cluster comes up. The waves and the findings both rest on it.

/**
 * A node has two moments, its start and its readiness. A child starts after its parent's start, and a parent that
 * waits is ready after its child is: one moment a node would make that a cycle.
 */
export type Moment = number;

export interface OrderNode {
  readonly id: NodeId;
  readonly position: number;
  readonly target: GroupKind;
  readonly state: State;
  readonly edges: readonly OrderEdge[];
}

export interface OrderEdge {
  readonly from: OrderNode;
  readonly to: OrderNode;
  readonly type: EdgeType;
  readonly weak?: boolean;
}

export interface Constraint {
  readonly before: Moment;
  readonly after: Moment;
  /**
   * - `firm`: Flux enforces it.
   * - `seeded`: it holds unless it would close a loop, since the later node may have been put there some other way.
   * - `soft`: Flux does not enforce it.
   */
  readonly strength: 'firm' | 'seeded' | 'soft';
}

export const startOf = ({ position }: Pick<OrderNode, 'position'>): Moment => 2 * position;
export const readyOf = ({ position }: Pick<OrderNode, 'position'>): Moment => 2 * position + 1;
export const isStart = (moment: Moment): boolean => moment % 2 === 0;

const DEEPEST_NESTING = 64;
const isApplierEdge = ({ type, from, to }: OrderEdge) => type === 'appliedBy' && from !== to;

const MANY_EDGES = 16;
const withoutChecks = perObject(({ edges }: OrderNode) => edges.filter(({ type }) => type !== 'healthCheck'));

/** A parent that waits has an edge to each of its children, and is asked about for each. */
const edgesAtStart = (node: OrderNode) => (node.edges.length > MANY_EDGES ? withoutChecks(node) : node.edges);

/** The node and its appliers, nearest first, as far as they lead without coming round. */
export function lineOf(node: OrderNode): OrderNode[] {
  const line: OrderNode[] = [];
  for (
    let step: OrderNode | undefined = node;
    step && !line.includes(step) && line.length < DEEPEST_NESTING;
    step = edgesAtStart(step).find(isApplierEdge)?.to
  )
    line.push(step);
  return line;
}

/** Of nodes that apply one another in a ring, one was put there by hand. */
function startsItsRing({ from, to }: OrderEdge): boolean {
  if (!lineOf(to).includes(from)) return false;
  const ring = lineOf(from).sort(byId);
  return (
    from ===
    (ring.find(({ target }) => isFluxInstance(target)) ?? ring.find(({ id }) => id.endsWith('/flux-system')) ?? ring[0])
  );
}

/** Started by hand or by the operator, with whatever it needs to start. */
const isRoot = (node: OrderNode): boolean =>
  isKustomization(node.target) &&
  edgesAtStart(node).every((edge) =>
    isApplierEdge(edge) ? isFluxInstance(edge.to.target) || startsItsRing(edge) : edge.type !== 'dependsOn',
  );

/** Whether something may have been there before its applier: what a root, or that very applier, starts from. */
function isSeeded(edge: OrderEdge): boolean {
  const { from, to } = edge;
  if (isFluxInstance(from.target) || isRoot(from)) return true;
  if (from.edges.some((other) => other !== edge && isApplierEdge(other))) return true;
  if (from.state === 'missing' || isExternalArtifact(from.target)) return false;
  const startsFromIt = (use: OrderEdge) => use.to === from && (use.type === 'source' || use.type === 'input');
  return lineOf(to).some((user) => edgesAtStart(user).some(startsFromIt) && (user === to || isRoot(user)));
}

/** What an edge says of the order, if anything. */
export function constraintOf(edge: OrderEdge, readyExpr: Edge['readyExpr']): Constraint | undefined {
  const { from, to, type, weak } = edge;
  const after = startOf(from);
  if (type === 'dependsOn')
    return { before: weak ? startOf(to) : readyOf(to), after, strength: readyExpr === 'other' ? 'soft' : 'firm' };
  if (weak || (from === to && type !== 'source')) return undefined;
  switch (type) {
    case 'appliedBy':
      return startsItsRing(edge)
        ? undefined
        : { before: startOf(to), after, strength: isSeeded(edge) ? 'seeded' : 'firm' };
    case 'healthCheck':
      return { before: readyOf(to), after: readyOf(from), strength: 'firm' };
    case 'needs':
      // A Kustomization has made its CRDs and namespaces once it has applied them.
      return { before: isKustomization(to.target) ? startOf(to) : readyOf(to), after, strength: 'soft' };
    default:
      return { before: readyOf(to), after, strength: 'firm' };
  }
}
