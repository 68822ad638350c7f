import { z } from 'zod';
import type { Settings } from '../common/setting';
import { parsePeriod } from '../common/time';

/** Reads "90m", "24h" or "7d" as milliseconds. */
export const duration = z.string().transform(parsePeriod).pipe(z.number('must be a duration such as 90m, 24h or 7d'));

export const shareSettings = {
  linkMaxAge: {
    flag: '--link-max-age <duration>',
    describe: 'the longest that a shared link may last (default: 30d)',
    schema: duration.prefault('30d'),
  },
  embedMaxAge: {
    flag: '--embed-max-age <duration>',
    describe: 'the longest that an embed token may last (default: 365d)',
    schema: duration.prefault('365d'),
  },
} satisfies Settings;
