import type { NodeId } from '../../kube/ref';
import type { DeclaredNeeds } from '../edges/draw-edges';
import type { Basis } from '../index/basis';
import type { FluxEntry, IndexedCluster } from '../index/index-cluster';
import { type EdgeSpec, readyExprOf, NO_FACTS } from './edge-facts';

/** For each id, the positions of the Flux objects whose spec leads to it. Changes of status leave it as it is. */
export type Wiring = ReadonlyMap<NodeId, readonly number[]>;

/** Any other edge has an end that only the whole graph can name, and is added as a tracer's is. */
export const isDirect = ({ from, remote }: EdgeSpec): boolean => !from && !remote;

/** The wait for a workload of its own has an edge only while that is unhealthy, and orders nothing. */
function isWiring({ index, ownership }: IndexedCluster, user: FluxEntry, { type, to, remote }: EdgeSpec): boolean {
  if (remote) return false;
  if (type !== 'healthCheck' || index.positionOf(to.id) !== undefined) return true;
  return ownership.ownerOf(to.id)?.id !== user.id || ownership.isShared(to.id);
}

const wiresOf = (cluster: IndexedCluster, user: FluxEntry, needs: DeclaredNeeds | undefined): EdgeSpec[] =>
  needs?.edges.filter((spec) => isWiring(cluster, user, spec)).concat(needs.providers) ?? [];

export function wiringOf(cluster: IndexedCluster, needs: readonly DeclaredNeeds[]): Wiring {
  const wiring = new Map<NodeId, number[]>();
  for (const user of cluster.fluxNodes)
    for (const { to } of wiresOf(cluster, user, needs[user.position]).filter(isDirect)) {
      const users = wiring.get(to.id);
      if (!users) wiring.set(to.id, [user.position]);
      else if (users.at(-1) !== user.position) users.push(user.position);
    }
  return wiring;
}

const expressionOf = ({ facts = NO_FACTS }: EdgeSpec) => readyExprOf({ facts });

const isSameWire = (a: EdgeSpec, b: EdgeSpec | undefined) =>
  a.to.id === b?.to.id &&
  a.from?.id === b.from?.id &&
  a.type === b.type &&
  !a.weak === !b.weak &&
  expressionOf(a) === expressionOf(b);

/** Whether the objects that were worked out anew are wired as they were. */
export const isWiredTheSame = (cluster: IndexedCluster, needs: readonly DeclaredNeeds[], last: Basis): boolean =>
  cluster.activeFlux.every((user) => {
    const old = wiresOf(last.graph, user, last.declared.needs[user.position]);
    const wires = wiresOf(cluster, user, needs[user.position]);
    return old.length === wires.length && old.every((wire, at) => isSameWire(wire, wires[at]));
  });
