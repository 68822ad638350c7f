import { LRUCache } from 'lru-cache';
import { MINUTE } from '../base/duration';
import type { Viewer } from '../engine/viewer';
import { hashToken } from '../common/hash-token';
import type { Clusters } from '../engine/clusters';
import type { LinkMode, LinkView, ShareLink, SharedView } from '../api/share-link';
import type { LinkRecords } from './link-records';
import { linkView } from './link-scope';

/** What the bearer of a token does. Expired, revoked and unknown all read as undefined. */
export interface LinkOpening {
  find(token: string, modes: readonly LinkMode[]): Promise<ShareLink | undefined>;
  /** Sees what the link's maker may see now, within the link's scope, for as long as the link stands. */
  bearerOf(link: ShareLink): Viewer;
  open(token: string): Promise<SharedView | undefined>;
}

export const PAGE_MODES = ['frozen', 'live'] as const;

const MOST_KEPT_NODES = 30_000;
const LEAST_WEIGHT = 100;

export function linkOpening(records: LinkRecords, clusters: Clusters, signIn: boolean): LinkOpening {
  // With sign-in switched on or off since a link was made, its maker's rights can no longer be told.
  const isServed = ({ mode, identity, cluster }: ShareLink) =>
    mode === 'frozen' || (Boolean(identity) === signIn && (!cluster || clusters.names.includes(cluster)));

  // Anyone who holds a link may ask for its page, so a frozen view is not unpacked for each request.
  const frozenViews = new LRUCache<string, LinkView>({
    maxSize: MOST_KEPT_NODES,
    sizeCalculation: ({ report }) => Math.min((report?.nodes.length ?? 0) + LEAST_WEIGHT, MOST_KEPT_NODES),
    ttl: 5 * MINUTE,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    ignoreFetchAbort: true,
    fetchMethod: (id) => records.frozenView(id),
  });

  const opening: LinkOpening = {
    async find(token, modes) {
      const link = await records.byHash(hashToken(token));
      return link && modes.includes(link.mode) && isServed(link) ? link : undefined;
    },

    bearerOf: ({ id, identity, slices }) => ({ identity, slices, bearer: true, stillValid: () => records.stands(id) }),

    async open(token) {
      const link = await opening.find(token, PAGE_MODES);
      if (!link) return undefined;
      const { id, mode, cluster, title, note, scope, subject, revision, createdAt, expiresAt, slices } = link;
      const view = await (mode === 'frozen'
        ? frozenViews.fetch(id)
        : linkView(clusters, opening.bearerOf(link), cluster, revision));
      const pinned = mode === 'live' ? slices.at(-1)?.nodes?.length : undefined;
      return view && { mode, title, note, scope, subject, revision, createdAt, expiresAt, view, pinned };
    },
  };
  return opening;
}
