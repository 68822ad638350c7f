import { groupBy } from '../../base/collections';
import { pathBack, walk } from '../../base/traverse';
import { isFluxKind } from '../../flux/kinds';
import { isKustomization } from '../../flux/kinds/kustomization';
import { isExternalArtifact, isSource } from '../../flux/kinds/sources';
import { parseRevision } from '../../flux/revision';
import { isWorkload } from '../../kube/group-kind';
import type { NodeId } from '../../kube/ref';
import { waitersOf } from '../chains';
import type { ReportNode } from '../report';
import { Delivery } from './delivery';
import { type Fault, faultFinder } from './obstacles';
import { ROLLOUT_STATES, type RolloutState } from './rollout-status';

/** Why a revision is not live on an object: one node, itself or another, has something left to do. */
export interface Shortfall {
  readonly state: Exclude<RolloutState, 'live'>;
  readonly is: 'not-fetched' | 'not-applied' | 'not-healthy' | 'unverified' | 'untraceable';
  readonly node: ReportNode;
  readonly faults: readonly Fault[];
}

export const worstOf = (all: readonly (Shortfall | undefined)[]): Shortfall | undefined =>
  ROLLOUT_STATES.map((state) => all.find((each) => each?.state === state)).find(Boolean);

/** Whether its trouble, if it has any, leaves what it has applied as it is: a shut gate, or a later revision. */
function keepsWhatItApplied(node: ReportNode): boolean {
  const { state, specPending, availableRevision, activity, lastRunFailed, failing } = node;
  if (state === 'ready') return true;
  if (state === 'terminating' || specPending) return false;
  if (state === 'suspended' || availableRevision) return true;
  return !!activity && activity !== 'working' && !lastRunFailed && !failing;
}

/** Works out, for every node, what it or anything that it applies has left to do. */
export class Shortfalls {
  private readonly faultsOf: (node: ReportNode) => Fault[];
  private readonly below = new Map<NodeId, Shortfall>();
  /** For each node, the next one on the way down to its shortfall. */
  private readonly via = new Map<NodeId, NodeId | null>();
  private readonly own = new Map<NodeId, Shortfall>();

  constructor(private readonly delivery: Delivery) {
    this.faultsOf = faultFinder(delivery);
    for (const node of delivery.report.nodes) {
      const shortfall = this.ownShortfall(node);
      if (shortfall) this.own.set(node.id, shortfall);
    }
    const byState = groupBy(this.own, ([, { state }]) => state);
    for (const state of ROLLOUT_STATES) {
      const isOpen = (id: NodeId) => !this.below.has(id);
      const starts = (byState.get(state as Shortfall['state']) ?? []).map(([id]) => id).filter(isOpen);
      for (const [id, next] of walk(starts, (each) => this.wholesOf(each).filter(isOpen))) {
        this.via.set(id, next);
        this.below.set(id, (next ? this.below.get(next) : this.own.get(id)) as Shortfall);
      }
    }
  }

  /** With `namespaces`, only the part of an applier that lies in them counts. */
  of(target: ReportNode, namespaces?: readonly string[]): Shortfall | undefined {
    const { delivery } = this;
    const [, ...owners] = delivery.ownerLine(target);
    const isFed = delivery.consumers.has(target);
    // An owner may yet change the object's spec. Where the object has the revision itself, a stuck owner cannot.
    const above = owners
      .map((owner) => this.notApplied(owner))
      .filter((shortfall) => !isFed || shortfall?.state === 'on-its-way');
    if (!namespaces) return worstOf([this.below.get(target.id), ...above]);
    const parts = delivery.wiring
      .neededBy(target.id)
      .filter(({ type, from }) => type === 'appliedBy' && namespaces.includes(delivery.node(from)?.namespace ?? ''));
    const own = this.own.get(target.id);
    const unverified = own?.is === 'unverified' ? own : undefined;
    return worstOf([this.notApplied(target), unverified, ...parts.map(({ from }) => this.below.get(from)), ...above]);
  }

  notFetched(source: ReportNode): Shortfall {
    return { state: 'not-fetched', is: 'not-fetched', node: source, faults: this.faultsOf(source) };
  }

  /** From a node down through what it applies, to its shortfall. */
  wayDown(id: NodeId): NodeId[] {
    return pathBack(this.via, id);
  }

  private pending(node: ReportNode, is: Shortfall['is']): Shortfall {
    const faults = this.faultsOf(node);
    return { state: faults.length ? 'held-up' : node.state === 'unknown' ? 'unknown' : 'on-its-way', is, node, faults };
  }

  private notApplied(applier: ReportNode): Shortfall | undefined {
    const { delivery } = this;
    if (!delivery.consumers.has(applier)) return applier.untried ? this.pending(applier, 'not-applied') : undefined;
    if (delivery.hasApplied(applier)) return undefined;
    const [source, origin] = [delivery.sourceOf(applier), delivery.originOf(applier)];
    if (!source || !origin || delivery.carries(source) || delivery.hasReconciled(applier))
      return this.pending(applier, 'not-applied');
    if (!delivery.carries(origin)) return this.notFetched(origin);
    const namesNoCommit = isExternalArtifact(source) && source.state === 'ready' && !source.originRevision;
    const isOwnDigest = parseRevision(source.revision ?? '').digest.length !== 40;
    if (namesNoCommit && isOwnDigest) return { state: 'unknown', is: 'untraceable', node: source, faults: [] };
    return this.pending(source, 'not-applied');
  }

  private ownShortfall(node: ReportNode): Shortfall | undefined {
    const { delivery } = this;
    const { state, unverified } = node;
    if (delivery.consumers.has(node) && isKustomization(node)) {
      if (!delivery.hasReconciled(node) || !keepsWhatItApplied(node))
        return this.notApplied(node) ?? this.pending(node, 'not-healthy');
    } else if (isSource(node)) {
      // A source that only fails to refresh still serves what its spec asks for.
      const isAsDeclared = state === 'ready' || state === 'unknown' || (node.revision && !node.specPending);
      return isAsDeclared || delivery.sources.has(node) ? undefined : this.pending(node, 'not-healthy');
    } else if (isFluxKind(node)) {
      const behind = delivery.consumers.has(node) ? this.notApplied(node) : undefined;
      if (behind) return behind;
      if (state !== 'ready' || node.availableRevision) return this.pending(node, 'not-healthy');
    } else if (state !== 'ready' && state !== 'unknown') {
      // Many custom resources never report on themselves, so one counts only once it fails or is waited for.
      const counts = isWorkload(node) || state !== 'progressing' || waitersOf(delivery.wiring, node.id).length > 0;
      if (counts) return this.pending(node, 'not-healthy');
    }
    return unverified ? { state: 'unknown', is: 'unverified', node, faults: [] } : undefined;
  }

  /** What a node is part of: its appliers and, for a chart, its release. */
  private wholesOf(id: NodeId): NodeId[] {
    const { wiring } = this.delivery;
    const node = this.delivery.node(id);
    const releases = node && isSource(node) ? wiring.neededBy(id).filter(({ type }) => type === 'source') : [];
    return [
      ...wiring.needs(id).flatMap(({ type, to }) => (type === 'appliedBy' ? to : [])),
      ...releases.map(({ from }) => from),
    ];
  }
}
