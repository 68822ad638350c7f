import { reachable } from '../../base/traverse';
import { parseId } from '../../flux/parse-id';
import type { NodeId } from '../../kube/ref';
import type { Cause, Report } from '../report';
import { mentionedIn, namedInSteps } from './mentions';
import { indexOf } from './report-index';
import type { Slice } from './scope';
import { isDeclared, type Visibility } from './visibility';

/** What a cause needs in order to be understood, such as a near miss or its applier, but not whom else it holds up. */
function citedBy({ parts, blocks }: Cause): NodeId[] {
  const heldUp = new Set(blocks);
  return [...mentionedIn(parts.summary), ...namedInSteps(parts.fix)].filter((id) => !heldUp.has(id));
}

/** Some nodes and all that they wait for. Undefined when the slice picks none. */
export function focusVisibility(report: Report, { nodes, kinds, states }: Slice): Visibility | undefined {
  if (!nodes && !kinds && !states) return undefined;
  const index = indexOf(report);
  const ids = nodes && new Set(nodes);
  const seeds = report.nodes
    .filter((node) => (ids?.has(node.id) ?? true) && (kinds?.includes(node.kind) ?? true))
    .filter((node) => states?.includes(node.state) ?? true)
    .flatMap((node) => [node.id, ...((ids && node.atRisk) || [])]);

  const shown = new Set<NodeId>();
  const named = new Set<NodeId>();
  const namespaces = new Set<string>();
  for (const id of reachable(seeds, (from) => index.node(from)?.blockedBy ?? [])) {
    const node = index.node(id);
    if (!node) continue;
    shown.add(id);
    namespaces.add(node.namespace);
    for (const edge of index.edgesFrom(id)) if (isDeclared(edge)) named.add(edge.to);
  }

  const cited = new Set(report.causes.filter((cause) => cause.nodes.some((id) => shown.has(id))).flatMap(citedBy));

  const knowsNamespace = (namespace: string) => namespaces.has(namespace);
  const mayRead = (id: NodeId) =>
    index.node(id) ? shown.has(id) || cited.has(id) : knowsNamespace(parseId(id).namespace);
  return {
    levelOf: (id) => (shown.has(id) ? 'full' : undefined),
    mayRead,
    mayName: (id) => named.has(id) || mayRead(id),
    mayList: (_kind, namespace) => knowsNamespace(namespace),
    knowsNamespace,
  };
}
