import { LRUCache } from 'lru-cache';
import type { ViewRequest } from '../api/link-request';
import { MINUTE } from '../base/duration';
import { shortenLists } from '../base/list-edits';
import { hashToken } from '../common/hash-token';
import type { Viewer } from '../engine/viewer';
import type { ResolvedLink } from './link-scope';

const KEPT_MS = 30 * MINUTE;
const MOST_NODES = 50_000;
const LEAST_WEIGHT = 100;

const choiceOf = (maker: Viewer, { cluster, nodes, slice, revision, ...rest }: ViewRequest) =>
  JSON.stringify([maker.identity, cluster, nodes, slice, revision, 'at' in rest ? rest.at : undefined]);

/** The same for the same facts, so that another replica can tell that it sees what was previewed. */
export const previewIdOf = ({ view: { report, connection, rollout } }: Required<ResolvedLink>): string =>
  hashToken(JSON.stringify(shortenLists([{ ...report, observedAt: undefined }, connection.state, rollout])));

/** The frozen views that makers have been shown, so that a link is of what they saw and not of a moment later. */
export class Previews {
  private readonly kept = new LRUCache<string, Required<ResolvedLink>>({
    ttl: KEPT_MS,
    ttlAutopurge: true,
    maxSize: MOST_NODES,
    sizeCalculation: ({ view }) => Math.min((view.report?.nodes.length ?? 0) + LEAST_WEIGHT, MOST_NODES),
  });

  keep(maker: Viewer, request: ViewRequest, resolved: Required<ResolvedLink>): string {
    const id = previewIdOf(resolved);
    this.kept.set(id + choiceOf(maker, request), resolved);
    return id;
  }

  find(maker: Viewer, request: ViewRequest, id: string): Required<ResolvedLink> | undefined {
    return this.kept.get(id + choiceOf(maker, request));
  }
}
