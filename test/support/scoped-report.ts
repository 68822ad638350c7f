import { expect } from 'vitest';
import { edgeKey, type Report } from '@/lib/report/report';
import type { Rights } from '@/lib/report/scope/rights';
import { reachable } from '@/lib/base/traverse';
import { KINDS } from './marked-report';

export const rightsIn = (
  namespaces: readonly string[],
  kinds: readonly string[] = [...KINDS, 'Pod', 'Event'],
): Rights => Object.fromEntries(kinds.map((kind) => [kind, namespaces]));

/** What the stream's deltas and the screen rely on: order, no dangling id, and a cause at the end of every chain. */
export function expectWellFormed({ nodes, edges, causes }: Report): void {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const keys = edges.map(edgeKey);
  expect([...byId.keys()].sort()).toEqual(nodes.map((node) => node.id));
  expect([...new Set(keys)].sort()).toEqual(keys);
  expect(new Set(causes.map((cause) => cause.nodes[0])).size).toBe(causes.length);

  const named = [
    ...edges.flatMap(({ from, to }) => [from, to]),
    ...nodes.flatMap((node) => [...node.blockedBy, ...node.rootCauses, ...(node.atRisk ?? [])]),
    ...causes.flatMap((cause) => [...cause.nodes, ...cause.blocks, ...cause.atRisk]),
  ];
  expect(named.filter((id) => !byId.has(id))).toEqual([]);

  for (const { id, state, blockedBy, rootCauses } of nodes) {
    const blocking = edges.filter((edge) => edge.from === id && edge.blocking).map((edge) => edge.to);
    expect(new Set(blockedBy), id).toEqual(new Set(blocking));
    if (state !== 'blocked') continue;
    const over = causes.filter((cause) => cause.nodes.includes(id) || cause.blocks.includes(id));
    expect(over, id).not.toEqual([]);
    expect(new Set(rootCauses), id).toEqual(new Set(over.flatMap((cause) => cause.nodes)));
    const upstream = reachable([id], (from) => byId.get(from)?.blockedBy ?? []);
    expect(
      over.filter((cause) => !cause.nodes.some((member) => upstream.has(member))),
      id,
    ).toEqual([]);
  }
}
