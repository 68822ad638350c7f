import { SECOND } from '../base/duration';
import { durationInWords } from '../base/format-duration';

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
  /** How far Holdup's clock is ahead of the API server's, or if negative behind it. Absent below 30 seconds. */
  readonly clockSkewSeconds?: number;
}

export function skewWarning({ clockSkewSeconds: skew }: Connection): Required<Connection>['problem'] | undefined {
  if (!skew) return undefined;
  const amount = durationInWords(Math.abs(skew) * SECOND);
  return {
    message: `Holdup's clock is ${amount} ${skew > 0 ? 'ahead of' : 'behind'} the API server's.`,
    hint: "Holdup uses the API server's time. Correct whichever clock is wrong.",
  };
}
