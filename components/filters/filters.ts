import { matchesSelector, parseSelector, type Selector } from '@/lib/kube/selector';
import type { Cause, ReportNode } from '@/lib/report/report';
import type { Slice } from '@/lib/report/scope/scope';

export const FACETS = ['state', 'kind', 'namespace'] as const;
export type Facet = (typeof FACETS)[number];

/** A node must pass every facet, by having any of its values. */
export type Filters = Readonly<Record<Facet, readonly string[]>> & { readonly selector: string };

export const NO_FILTERS: Filters = { state: [], kind: [], namespace: [], selector: '' };

export const isFiltered = (filters: Filters): boolean =>
  filters.selector !== '' || FACETS.some((facet) => filters[facet].length > 0);

export function readSelector(text: string): { selector?: Selector; problem?: string } {
  try {
    return { selector: parseSelector(text) };
  } catch (error) {
    return { problem: (error as Error).message };
  }
}

/** A selector that does not parse matches nothing. */
export function filterNodes(nodes: readonly ReportNode[], filters: Filters): readonly ReportNode[] {
  if (!isFiltered(filters)) return nodes;
  const { selector } = readSelector(filters.selector);
  if (!selector) return [];
  const facets = FACETS.filter((facet) => filters[facet].length > 0);
  return nodes.filter(
    (node) => facets.every((facet) => filters[facet].includes(node[facet])) && matchesSelector(selector, node.labels),
  );
}

/** How many nodes each value of a facet would show, given the other filters. Chosen values stay even at zero. */
export function facetCounts(nodes: readonly ReportNode[], filters: Filters, facet: Facet): Map<string, number> {
  const counts = new Map(filters[facet].map((value) => [value, 0]));
  for (const node of filterNodes(nodes, { ...filters, [facet]: [] })) {
    if (node[facet]) counts.set(node[facet], (counts.get(node[facet]) ?? 0) + 1);
  }
  return counts;
}

export function sliceOf({ state, kind, namespace, selector }: Filters): Slice {
  return {
    ...(state.length > 0 && { states: state }),
    ...(kind.length > 0 && { kinds: kind }),
    ...(namespace.length > 0 && { namespaces: namespace }),
    ...(selector && { selector }),
  };
}

/** The causes that are, or hold up, one of the nodes. */
export function causesTouching(causes: readonly Cause[], matched: readonly ReportNode[] | undefined): readonly Cause[] {
  if (!matched) return causes;
  const ids = new Set(matched.flatMap((node) => [node.id, ...node.rootCauses]));
  return causes.filter((cause) => cause.nodes.some((id) => ids.has(id)));
}
