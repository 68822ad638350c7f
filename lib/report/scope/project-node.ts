import { sameItems } from '../../base/collections';
import type { NodeId } from '../../kube/ref';
import type { ReportNode } from '../report';
import { plain, say, type Sentence } from '../../base/sentence';
import { nameOf } from './outside-words';
import { isClear, redact } from './redact';
import type { ReportIndex } from './report-index';
import { keepIf, reuse } from './reuse';
import type { Visibility } from './visibility';

/** A node's place in the narrowed graph. */
export type Links = Pick<ReportNode, 'blockedBy' | 'rootCauses' | 'atRisk'>;

const worded = (parts: Sentence): Pick<ReportNode, 'message' | 'messageParts'> => ({
  message: plain(parts),
  messageParts: parts.some((part) => typeof part !== 'string') ? parts : undefined,
});

const blockedWords = (blocker: NodeId | undefined): Sentence =>
  blocker ? say`Blocked by ${nameOf(blocker)}` : ['Blocked by something outside this view'];

/** Built from a list of what may be told, so that a field added to nodes later stays behind. */
function restricted(node: ReportNode, links: Links, appliesTo: ReportNode['appliesTo']): ReportNode {
  const { id, group, kind, namespace, name, state, since, notReadySince } = node;
  const words = state === 'blocked' ? blockedWords(links.blockedBy[0]) : ['Details are outside this view'];
  return {
    id,
    group,
    kind,
    namespace,
    name,
    state,
    since,
    notReadySince,
    ...worded(words),
    ...links,
    appliesTo,
    restricted: true,
  };
}

export function projectNode(node: ReportNode, links: Links, visibility: Visibility, index: ReportIndex): ReportNode {
  const known = node.appliesTo && keepIf(node.appliesTo, visibility.knowsNamespace);
  const appliesTo = known === node.appliesTo || known?.length ? known : undefined;
  if (node.restricted || visibility.levelOf(node.id) !== 'full') return reuse(node, restricted(node, links, appliesTo));

  const changes: Partial<ReportNode>[] = [];
  if (appliesTo !== node.appliesTo) changes.push({ appliesTo });
  if ((['blockedBy', 'rootCauses', 'atRisk'] as const).some((field) => !sameItems(node[field], links[field])))
    changes.push(links);
  if (node.messageParts && !isClear(node.messageParts, visibility))
    changes.push(
      worded(node.state === 'blocked' ? blockedWords(links.blockedBy[0]) : redact(node.messageParts, visibility)),
    );
  if (node.availableRevision !== undefined) {
    const sources = index.edgesFrom(node.id).filter((edge) => edge.type === 'source');
    if (!sources.length || !sources.every((edge) => visibility.mayRead(edge.to)))
      changes.push({ availableRevision: undefined });
  }
  return changes.length ? reuse(node, Object.assign({}, node, ...changes) as ReportNode) : node;
}
