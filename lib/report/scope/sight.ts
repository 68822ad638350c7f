import type { NodeId } from '../../kube/ref';
import type { Edge, ReportNode } from '../report';

/** How a node stays: in full, or as name and state. */
export type Level = 'full' | 'name';

/** What one step of scoping lets through. It decides, and `project` carries the decision out. */
export interface Sight {
  /** Undefined for a node that goes. */
  levelOf(id: NodeId): Level | undefined;
  /** Every node stays in full, so nodes and edges need no look. */
  readonly whole?: true;
  /** Whether what an object holds may be told. It also answers for objects that are no nodes, such as Pods. */
  mayRead(id: NodeId): boolean;
  mayName(id: NodeId): boolean;
  /** By `kindKey`. */
  mayList(kind: string, namespace: string): boolean;
  knowsNamespace(namespace: string): boolean;
}

export const isPlaceholder = ({ state }: ReportNode): boolean => state === 'missing' || state === 'unknown';

/** A `needs` edge is inferred, so it tells of an object that its owner never named, unless that is a namespace. */
export const isDeclared = ({ type, to }: Edge): boolean => type !== 'needs' || to.startsWith('Namespace/');
