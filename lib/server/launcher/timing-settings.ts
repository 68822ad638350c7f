import * as z from 'zod';
import { GRANT_MS } from '@/lib/access/rbac/answers';
import type { Settings } from '@/lib/common/setting';
import { PACE } from '@/lib/history/pace';
import { TIMING } from '@/lib/inputs/cluster/timing';

/** A time that the manual promises can only be shortened, so `most` is the default unless it is given. */
function seconds(defaultMs: number, most = defaultMs / 1000) {
  const message = `must be a number of seconds from 1 to ${most}`;
  return z.coerce
    .number(message)
    .min(1, message)
    .max(most, message)
    .default(defaultMs / 1000);
}

/** Shorter times make Holdup notice a change sooner, and ask more of the API server or the store. */
export const timingSettings = {
  watchSeconds: {
    flag: '--watch-seconds <seconds>',
    describe: 'how long a watch lasts before it is renewed; retry and discovery intervals scale with it',
    schema: seconds(TIMING.watch),
  },
  grantSeconds: {
    flag: '--grant-seconds <seconds>',
    describe: "how long a viewer's permission is cached",
    schema: seconds(GRANT_MS),
  },
  leaseSeconds: {
    flag: '--lease-seconds <seconds>',
    describe: 'how long an unresponsive replica keeps the lease on writing history',
    schema: seconds(PACE.leaseMs, 300),
  },
} satisfies Settings;
