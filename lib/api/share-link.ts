import { DAY } from '../base/duration';
import type { Slice } from '../report/scope/scope';
import type { ClusterView } from './cluster-view';
import type { Identity } from './identity';

/** An embed token is a link too: it is made, listed and revoked alike, and opens only the embed. */
export type LinkMode = 'frozen' | 'live' | 'embed';

/** A link as its maker's list shows it. */
export interface LinkSummary {
  readonly id: string;
  readonly mode: LinkMode;
  /** Empty for an embed token that serves every cluster. */
  readonly cluster: string;
  readonly title: string;
  readonly note: string;
  readonly createdAt: string;
  readonly expiresAt: string;
}

/** Stored as JSON: fields may be added, and never renamed. */
export interface LinkScope {
  readonly identity?: Identity;
  readonly slices: readonly Slice[];
}

export type ShareLink = LinkSummary & LinkScope;

/** The only time that the token is told. */
export interface MadeLink extends LinkSummary {
  readonly url: string;
}

/** All that the page of a link is given. */
export interface SharedView extends Omit<LinkSummary, 'id' | 'cluster'> {
  readonly view: ClusterView;
  /** How many nodes a live link was made for, where it is held to them. */
  readonly pinned?: number;
}

/** What the dialogs must know of the server's settings. Ages are in milliseconds. */
export interface SharePolicy {
  /** Without `--public-url`, a link holds the address that its maker used. */
  readonly hasPublicUrl: boolean;
  readonly linkMaxAge: number;
  readonly embedMaxAge: number;
  readonly embedOrigins: readonly string[];
}

export const DEFAULT_LINK_AGE = DAY;

export const GONE = {
  title: 'This link is not available',
  message: 'It has expired, was revoked, or was not copied in full. Ask whoever sent it for a new one.',
};
