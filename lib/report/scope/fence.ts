import { reachable } from '../../base/traverse';
import { isFluxKind } from '../../flux/kinds';
import { isHelmRelease } from '../../flux/kinds/helm-release';
import { isHelmChart } from '../../flux/kinds/sources';
import { parseId } from '../../flux/parse-id';
import type { NodeId } from '../../kube/ref';
import { matchesSelector, parseSelector } from '../../kube/selector';
import type { Report, ReportNode } from '../report';
import { indexOf, type ReportIndex } from './report-index';
import type { Slice } from './scope';
import { isDeclared, isPlaceholder, type Level, type Visibility } from './visibility';

export function labelTest(selector: string): (node: ReportNode) => boolean {
  try {
    const parsed = parseSelector(selector);
    // A restricted node has lost its labels, and would match every negated term.
    return (node) => !node.restricted && !isPlaceholder(node) && matchesSelector(parsed, node.labels ?? {});
  } catch {
    return () => false;
  }
}

/** What a node applies, and the charts, workloads and inputs that it uses in its own namespaces. */
function belongingsOf(id: NodeId, index: ReportIndex): NodeId[] {
  const owner = index.node(id);
  const applied = index.edgesTo(id).filter((edge) => edge.type === 'appliedBy');
  const used = index.edgesFrom(id).filter((edge) => {
    const target = index.node(edge.to);
    if (!owner || !target || !isDeclared(edge)) return false;
    if (isFluxKind(target)) return isHelmChart(target) && isHelmRelease(owner);
    return target.namespace === owner.namespace || owner.appliesTo?.includes(target.namespace);
  });
  return [...applied.map((edge) => edge.from), ...used.map((edge) => edge.to)];
}

function picked(report: Report, { selector, object }: Slice): readonly ReportNode[] {
  if (!selector && object === undefined) return report.nodes;
  const index = indexOf(report);
  const matches = selector ? labelTest(selector) : () => true;
  const roots = report.nodes.filter((node) => (object === undefined || node.id === object) && matches(node));
  const ids = reachable(
    roots.map((node) => node.id),
    (id) => belongingsOf(id, index),
  );
  return report.nodes.filter((node) => ids.has(node.id));
}

/** A team's part of a cluster, as its own members would see it. Undefined when the slice sets no fence. */
export function fenceVisibility(report: Report, slice: Slice): Visibility | undefined {
  if (!slice.namespaces && !slice.selector && slice.object === undefined) return undefined;
  const index = indexOf(report);
  const asked = slice.namespaces && new Set(slice.namespaces);
  const isInside = (namespace: string) => asked?.has(namespace) ?? true;
  const candidates = picked(report, slice);

  const shown = new Map<NodeId, Level>();
  for (const node of candidates) {
    if (isPlaceholder(node) && node.id !== slice.object) continue;
    if (isInside(node.namespace)) shown.set(node.id, 'full');
    else if (isFluxKind(node) && node.appliesTo?.some(isInside)) shown.set(node.id, 'name');
  }
  const ownPlaceholders = new Set(candidates.filter((node) => isPlaceholder(node) && isInside(node.namespace)));
  for (const [id, level] of [...shown]) {
    for (const edge of index.edgesFrom(id)) {
      const target = index.node(edge.to);
      if (!target) continue;
      // An applier elsewhere tells which gate it waits at, but not what else it applies: that may be another team's.
      const tells = level === 'full' ? isDeclared(edge) : edge.blocking && ['dependsOn', 'source'].includes(edge.type);
      if (ownPlaceholders.has(target)) shown.set(target.id, 'full');
      else if (tells && !shown.has(target.id)) shown.set(target.id, 'name');
    }
  }
  if (slice.followChains)
    for (const id of reachable([...shown.keys()], (from) => index.node(from)?.blockedBy ?? []))
      if (!shown.has(id) && index.node(id)) shown.set(id, 'name');

  const inside = candidates.filter((node) => shown.get(node.id) === 'full');
  const known = asked ?? new Set(inside.flatMap((node) => [node.namespace, ...(node.appliesTo ?? [])]));
  const knowsNamespace = (namespace: string) => known.has(namespace);
  const mayRead = (id: NodeId) => (index.node(id) ? shown.get(id) === 'full' : knowsNamespace(parseId(id).namespace));
  return {
    levelOf: (id) => shown.get(id),
    mayRead,
    mayName: (id) => shown.has(id) || mayRead(id),
    mayList: (_kind, namespace) => knowsNamespace(namespace),
    knowsNamespace,
  };
}
