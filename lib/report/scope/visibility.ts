import { core, kindKey } from '../../kube/group-kind';
import { IMAGE_REGISTRY } from '../../kube/images';
import type { NodeId } from '../../kube/ref';
import { STORAGE_CLASS } from '../../kube/storage';
import type { Edge, ReportNode } from '../report';

/** How a node stays: in full, or as name and state. */
export type Level = 'full' | 'name';

/** What one step of scoping lets through. It decides, and `project` carries the decision out. */
export interface Visibility {
  /** Undefined for a node that goes. */
  levelOf(id: NodeId): Level | undefined;
  /** Every node stays in full, so nodes and edges need no look. */
  readonly whole?: true;
  /** Whether what an object holds may be told. It also answers for objects that are no nodes, such as Pods. */
  mayRead(id: NodeId): boolean;
  mayName(id: NodeId): boolean;
  /** By `kindKey`, with the suffix of a spoke for a kind there. */
  mayList(kind: string, namespace: string): boolean;
  knowsNamespace(namespace: string): boolean;
}

export const isPlaceholder = ({ state }: ReportNode): boolean => state === 'missing' || state === 'unknown';

/** What an object names itself, though no spec of Flux does. */
const NAMED_BY_USER = [core('Namespace'), STORAGE_CLASS, IMAGE_REGISTRY].map((kind) => `${kindKey(kind)}/`);

/** A `needs` edge is inferred, so it mostly reveals an object that its owner never named. */
export const isDeclared = ({ type, to }: Edge): boolean =>
  type !== 'needs' || NAMED_BY_USER.some((prefix) => to.startsWith(prefix));
