/** Times are milliseconds since the epoch. */
export interface LinkRow {
  id: string;
  token_hash: string;
  mode: 'frozen' | 'live' | 'embed';
  cluster: string;
  title: string;
  note: string;
  /** The maker's user name; empty in local mode. */
  maker: string;
  /** JSON: the maker's identity and the slice that they chose. */
  scope: string;
  created_at: number;
  expires_at: number;
}

export interface LinkTables {
  links: LinkRow;
  /** Apart from `links`, which is read on every request. */
  frozen_views: { link_id: string; view: Uint8Array };
}
