import { say, type Sentence } from '../../base/sentence';
import { parseId } from '../../flux/parse-id';
import { isCustomResource } from '../../kube/group-kind';
import type { NodeId } from '../../kube/ref';
import { nodesById } from '../chains';
import { pruneWarning } from '../prune-warning';
import type { Finding } from '../report';
import { guaranteeOn } from './guarantees';
import { appliersOf, type Ordering } from './moments';
import { named, type OrderGraph, type Question } from './remedy';

// Cases in which the edges seem to guarantee an order, and do not.

/** The findings that the answers rest on, beside the edges. */
export const bearsOnOrder = ({ code, severity }: Finding): boolean =>
  code === 'order-bypassed' || (code === 'dangling-dependency' && severity !== 'info');

const findingsOf = ({ findings = [] }: OrderGraph, code: Finding['code']) =>
  findings.filter((finding) => finding.code === code && bearsOnOrder(finding));

/** An entry of a `dependsOn` that names nothing, and that `id` cannot start without. */
export function absentDependency({ graph, moments }: Question, id: NodeId): Ordering['edge'] {
  const dangling = new Set(findingsOf(graph, 'dangling-dependency').map(({ nodes }) => nodes[1]));
  const way = guaranteeOn('install', graph, moments);
  return moments.orderings.find(
    ({ edge, after }) =>
      edge?.type === 'dependsOn' &&
      (dangling.has(edge.to) || nodesById(graph.nodes).get(edge.to)?.state === 'missing') &&
      way(after, moments.start(id)),
  )?.edge;
}

export interface Bypass {
  readonly words: Sentence;
  readonly remedy: Sentence;
}

/** Another applier that brings `second`, or what leads to it, without waiting for `first`. */
export function bypassOf({ graph, moments, way, first }: Question, along: readonly Ordering[]): Bypass | undefined {
  const isEarly = (applier: NodeId) => applier !== first && !way(moments.ready(first), moments.start(applier));
  for (const [index, { edge, after }] of along.entries()) {
    const id = moments.idOf(after);
    // Its own readiness does wait, so only what its files hold comes early.
    if (!edge || after !== moments.start(id) || along[index + 1]?.after === moments.ready(id)) continue;
    const [parent] =
      findingsOf(graph, 'order-bypassed').find(
        ({ nodes: [above = '', ...children] }) => children.includes(id) && isEarly(above),
      )?.nodes ?? [];
    if (parent)
      return {
        words: say`${named(parent)} also applies the files of ${named(id)}, without waiting for ${named(first)}.`,
        remedy: say`Give the path of ${named(parent)} a kustomization.yaml that leaves out the files of ${named(id)}. ${pruneWarning(named(parent))}`,
      };
    const other = edge.type === 'appliedBy' ? appliersOf(graph, id).find(isEarly) : undefined;
    if (other)
      return {
        words: say`${named(other)} also applies ${named(id)}, without waiting for ${named(first)}.`,
        remedy: say`Apply ${named(id)} only from ${named(edge.to)}. ${pruneWarning(named(other))}`,
      };
  }
  return undefined;
}

/** A checkout does not show whether a custom resource has a status that Flux can read. */
export function provisoOf({ graph }: Question, along: readonly Ordering[]): Sentence {
  const unseen = along.find(
    ({ edge }) =>
      edge?.type === 'healthCheck' &&
      isCustomResource(parseId(edge.to)) &&
      nodesById(graph.nodes).get(edge.to)?.state === 'declared',
  )?.edge;
  return unseen ? say`, provided that ${named(unseen.to)} has a Ready condition or healthCheckExprs cover it` : [];
}
