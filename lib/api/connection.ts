export interface Connection {
  /**
   * - `connecting`: no complete read yet.
   * - `failed`: no complete read yet, and `problem` says why. It keeps trying.
   * - `stale`: the data is as of `since`, and `problem` says why.
   * - `fixed`: a dump or a checkout, which does not change.
   */
  readonly state: 'connecting' | 'failed' | 'live' | 'stale' | 'fixed';
  readonly since: string;
  readonly problem?: { readonly message: string; readonly hint?: string };
}
