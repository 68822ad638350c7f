import type { NodeId } from '../../kube/ref';
import { compareText, groupBy } from '../../base/collections';
import type { Edge } from '../report';
import { stronglyConnected } from '../../base/traverse';

/** `from` need not name `to`: it depends on `through`, which comes after `to` already. */
export interface Redundancy {
  readonly from: NodeId;
  readonly to: NodeId;
  readonly through: NodeId;
}

function implied(edges: readonly Edge[]): { edge: Edge; through: NodeId }[] {
  const entries = groupBy(edges, ({ from }) => from);
  const targets = (id: NodeId) => entries.get(id)?.map(({ to }) => to) ?? [];
  // Only what is named beside another entry can be redundant, and needs a bit.
  const suspects = new Set([...entries.values()].flatMap((own) => (own.length > 1 ? own.map(({ to }) => to) : [])));
  const places = new Map([...suspects].map((id, index) => [id, BigInt(index)]));
  const bitOf = (id: NodeId) => (places.has(id) ? 1n << (places.get(id) ?? 0n) : 0n);

  const behind = new Map<NodeId, bigint>();
  const found: { edge: Edge; through: NodeId }[] = [];
  for (const [id = '', ...ring] of stronglyConnected(entries.keys(), targets)) {
    const own = entries.get(id) ?? [];
    // A cycle orders nothing.
    if (ring.length > 0 || own.some(({ to }) => to === id)) continue;
    const indirect = own.reduce((bits, { to }) => bits | (behind.get(to) ?? 0n), 0n);
    for (const edge of own) {
      const bit = bitOf(edge.to);
      const other = indirect & bit ? own.find(({ to }) => (behind.get(to) ?? 0n) & bit) : undefined;
      if (other) found.push({ edge, through: other.to });
    }
    behind.set(
      id,
      own.reduce((bits, { to }) => bits | bitOf(to), indirect),
    );
  }
  return found;
}

/**
 * An entry that also orders updates is redundant only where the other way round does so too. One with a `readyExpr`
 * never is, since no other entry asks the same.
 */
export function redundantDependencies(edges: readonly Edge[]): Redundancy[] {
  const all = edges.filter(({ type, weak, readyExpr }) => type === 'dependsOn' && !weak && readyExpr !== 'other');
  return [
    ...implied(all).filter(({ edge }) => !edge.checksRevision && !edge.readyExpr),
    ...implied(all.filter(({ checksRevision }) => checksRevision)),
  ]
    .map(({ edge: { from, to }, through }) => ({ from, to, through }))
    .sort((a, b) => compareText(`${a.from} ${a.to}`, `${b.from} ${b.to}`));
}
