import type { IncomingMessage } from 'node:http';
import type { Logger } from 'pino';
import type { ValuesOf } from '../common/setting';
import type { Clusters } from '../engine/clusters';
import type { Store } from '../store/store';
import { guessLimit } from './guess-limit';
import type { SharePolicy } from '../api/share-link';
import { linkGate, type LinkGate } from './link-gate';
import { linkMaking, type LinkMaking } from './link-making';
import { linkOpening, type LinkOpening } from './link-opening';
import { linkRecords } from './link-records';
import type { shareSettings } from './settings';

export interface Links extends LinkMaking, LinkOpening {
  readonly policy: SharePolicy;
  readonly gate: LinkGate;
}

export interface LinksOptions {
  store: Store;
  clusters: Clusters;
  log: Logger;
  settings: ValuesOf<typeof shareSettings>;
  /** With the base path, and no slash at its end. */
  publicUrl?: string;
  access: {
    readonly signIn: boolean;
    readonly embedOrigins: readonly string[];
    clientAddress(request: IncomingMessage): string;
  };
}

export function createLinks({ store, clusters, log, settings, publicUrl, access }: LinksOptions): Links {
  const records = linkRecords(store);
  const { linkMaxAge, embedMaxAge } = settings;
  const policy = { hasPublicUrl: Boolean(publicUrl), linkMaxAge, embedMaxAge, embedOrigins: access.embedOrigins };
  const opening = linkOpening(records, clusters, access.signIn);
  const clientAddress = (request: IncomingMessage) => access.clientAddress(request);
  return {
    policy,
    gate: linkGate({ find: opening.find, limit: guessLimit(records.hashes), clientAddress, log }),
    ...linkMaking({ records, clusters, log, policy, publicUrl }),
    ...opening,
  };
}
