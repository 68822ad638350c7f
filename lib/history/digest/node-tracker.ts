import { reachable } from '../../base/traverse';
import { isKustomization } from '../../flux/kinds/kustomization';
import type { NodeId } from '../../kube/ref';
import { type Edge, edgeKey, type ReportNode } from '../../report/report';
import type { ReportDelta } from '../../report/report-delta';
import { NOT_APPLIED_YET } from '../../report/words';
import { close, isFailure, OPEN, openOne, type Span, type Trace, type Track } from './digest';

/** Follows nodes and blocking edges through a segment. The checkpoint is passed as its first delta. */
export class NodeTracker {
  private readonly tracks = new Map<NodeId, Track>();
  /** What each Kustomization last applied; empty for one that has applied nothing. */
  private readonly applied = new Map<NodeId, string>();
  private readonly offered = new Map<NodeId, string>();
  private readonly sources = new Map<NodeId, NodeId>();
  private readonly owners = new Map<NodeId, NodeId>();
  private readonly failing = new Set<NodeId>();
  private readonly blocking = new Map<string, Span>();

  take(at: number, delta: ReportDelta, isCheckpoint: boolean): void {
    for (const id of delta.removedNodes ?? []) this.remove(at, id);
    for (const node of delta.nodes ?? []) {
      // What nobody has applied yet is not at work, and its bar must not begin with the bootstrap.
      if (node.state === 'ready' || node.message === NOT_APPLIED_YET) this.recover(at, node.id);
      else this.trouble(at, node, isCheckpoint);
      if (isKustomization(node)) this.followRevision(at, node);
    }
    for (const key of delta.removedEdges ?? []) this.unblock(at, key);
    for (const edge of delta.edges ?? []) this.followEdge(at, edge);
  }

  all(): Track[] {
    for (const track of this.tracks.values())
      if (track.offers.length > 0 || this.offered.has(track.id)) track.source = this.sources.get(track.id);
    return [...this.tracks.values()];
  }

  isFailed(id: NodeId): boolean {
    return openOne(this.tracks.get(id)?.spells)?.[2] === 'failed';
  }

  isUnknown(id: NodeId): boolean {
    return openOne(this.tracks.get(id)?.spells)?.[2] === 'unknown';
  }

  /** Whether a node has been out of `ready` without a break since that moment. */
  isTroubledSince(id: NodeId, moment: number): boolean {
    const spells = this.tracks.get(id)?.spells ?? [];
    const start = spells.findLast(([from], index) => spells[index - 1]?.[1] !== from)?.[0];
    return !!openOne(spells) && start !== undefined && start < moment;
  }

  /** Whether a tracer ever found one node behind another, as a finalizer's object behind its Namespace. */
  hasNeeded(from: NodeId, to: NodeId): boolean {
    return !!this.tracks.get(from)?.waits.some((wait) => wait.to === to && wait.type === 'needs');
  }

  /** The node, what applies or waits for it, and so on upwards. */
  lineAbove(id: NodeId): Set<NodeId> {
    return reachable([id], (each) => [this.owners.get(each) ?? each]);
  }

  /** The revision that the nearest Kustomization at or above a node is on, or is moving to. */
  revisionAbove(id: NodeId): Trace['revision'] {
    for (const of of this.lineAbove(id)) {
      const value = this.offered.get(of) ?? this.applied.get(of);
      if (value) return { of, value, offered: this.offered.has(of) };
    }
    return undefined;
  }

  private trackOf({ id, labels, appliesTo }: Pick<Track, 'id' | 'labels' | 'appliesTo'>): Track {
    const track = { spells: [], waits: [], failures: [], offers: [], ...this.tracks.get(id), id, labels, appliesTo };
    this.tracks.set(id, track);
    return track;
  }

  private trouble(at: number, node: ReportNode, isCheckpoint: boolean): void {
    const { spells, failures } = this.trackOf(node);
    const activity = node.activity ?? null;
    const current = openOne(spells);
    if (current?.[2] === node.state && current[3] === activity) return;
    close(current, at);
    spells.push([at, OPEN, node.state, activity]);
    if (!isFailure(node.state) || this.failing.has(node.id)) return;
    this.failing.add(node.id);
    if (!isCheckpoint) failures.push(at);
  }

  private recover(at: number, id: NodeId): void {
    close(openOne(this.tracks.get(id)?.spells), at);
    this.failing.delete(id);
  }

  private remove(at: number, id: NodeId): void {
    this.recover(at, id);
    const offer = this.tracks.get(id)?.offers.at(-1);
    // A rollout does not wait for what it deleted.
    if (offer?.span[1] === OPEN) Object.assign(offer, { applied: true, span: [offer.span[0], at] });
    this.applied.delete(id);
    this.offered.delete(id);
    this.owners.delete(id);
  }

  private followRevision(at: number, node: ReportNode): void {
    const { id, revision = '', availableRevision } = node;
    const before = this.applied.get(id);
    this.applied.set(id, revision);
    if (availableRevision) this.offered.set(id, availableRevision);
    else this.offered.delete(id);
    const last = this.tracks.get(id)?.offers.at(-1);
    const pending = last?.span[1] === OPEN ? last : undefined;
    if (pending && pending.revision === availableRevision) return;
    if (pending) {
      close(pending.span, at);
      pending.applied = pending.revision === revision;
    }
    // It may have been quick enough to be seen only afterwards.
    if (revision && before !== undefined && revision !== before && revision !== pending?.revision)
      this.trackOf(node).offers.push({ revision, span: [at, at], first: !before, applied: true });
    // A suspended Kustomization takes no part until it is resumed.
    if (availableRevision && node.state !== 'suspended')
      this.trackOf(node).offers.push({
        revision: availableRevision,
        span: [at, OPEN],
        first: !revision,
        applied: false,
      });
  }

  private followEdge(at: number, edge: Edge): void {
    const { from, to, type } = edge;
    if (type === 'source' && this.applied.has(from)) this.sources.set(from, to);
    if (type === 'appliedBy') this.owners.set(from, to);
    // A workload, a chart or a missing object belongs to whatever waits for it.
    else if ((edge.blocking || type === 'healthCheck') && !this.owners.has(to)) this.owners.set(to, from);

    if (!edge.blocking) return this.blocking.size > 0 ? this.unblock(at, edgeKey(edge)) : undefined;
    if (this.blocking.has(edgeKey(edge))) return;
    const span: Span = [at, OPEN];
    this.blocking.set(edgeKey(edge), span);
    const { waits } = this.tracks.get(from) ?? this.trackOf({ id: from });
    const wait = waits.findLast((each) => each.to === to && each.type === type);
    if (wait) wait.spans.push(span);
    else waits.push({ to, type, spans: [span] });
  }

  private unblock(at: number, key: string): void {
    close(this.blocking.get(key), at);
    this.blocking.delete(key);
  }
}
