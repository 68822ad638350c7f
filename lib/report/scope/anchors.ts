import type { NodeId } from '../../kube/ref';
import type { Cause, Edge } from '../report';
import { reachable } from '../../base/traverse';
import type { ReportIndex } from './report-index';
import { keepIf } from './reuse';
import type { Visibility } from './visibility';

/** Where a cause stands in the narrowed graph, and what it holds up from there. */
export interface Anchor extends Pick<Cause, 'nodes' | 'blocks' | 'atRisk'> {
  readonly cause: Cause;
  /** Stand for the parts of chains that leave the view and come back. */
  readonly bridges: readonly Edge[];
}

/** A cause is shown on its own nodes when one is visible, and otherwise on each node where its chains leave the view. */
export function anchorsOf(cause: Cause, visibility: Visibility, index: ReportIndex): Anchor[] {
  const isShown = (id: NodeId) => visibility.levelOf(id) !== undefined;
  const members = keepIf(cause.nodes, isShown);
  const blocks = keepIf(cause.blocks, isShown);
  const atRisk = keepIf(cause.atRisk, isShown);
  if (members === cause.nodes && blocks === cause.blocks)
    return [{ cause, nodes: members, blocks, atRisk, bridges: [] }];

  const [first] = members;
  if (!first && !blocks.length) return [];
  const chain = new Set([...cause.nodes, ...cause.blocks]);
  const exits = blocks.filter((id) => {
    const blockers = index.node(id)?.blockedBy.filter((blocker) => chain.has(blocker)) ?? [];
    return !blockers.length || !blockers.every(isShown);
  });
  const behind = (ends: readonly NodeId[], among: ReadonlySet<NodeId>, edges: 'blocking' | 'all') =>
    reachable(ends, (id) =>
      index
        .edgesTo(id)
        .filter((edge) => among.has(edge.from) && (edge.blocking || edges === 'all'))
        .map((edge) => edge.from),
    );
  const blocked = new Set(blocks);

  if (first) {
    const joined = behind(members, blocked, 'blocking');
    const bridges = exits
      .filter((id) => !joined.has(id))
      .map((from): Edge => ({
        from,
        to: first,
        type: 'needs',
        blocking: true,
        reason: 'through objects outside this view',
      }));
    return [{ cause, nodes: members, blocks, atRisk, bridges }];
  }

  const affected = new Set([...blocks, ...atRisk]);
  const among = (ids: ReadonlySet<NodeId>, test: (id: NodeId) => boolean) => [...ids].filter(test).sort();
  return exits.map((exit) => ({
    cause,
    nodes: [exit],
    blocks: among(behind([exit], blocked, 'blocking'), (id) => id !== exit),
    atRisk: atRisk.length ? among(behind([exit], affected, 'all'), (id) => !blocked.has(id)) : [],
    bridges: [],
  }));
}
