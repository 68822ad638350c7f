import * as z from 'zod';
import { isoTime } from '../../base/duration';
import type { Settings, ValuesOf } from '../../common/setting';
import { parsePeriod } from '../../common/time';
import type { SourceValues } from '../../inputs/source-settings';

/** For the commands that can ask a running Holdup in place of a cluster. */
export const remoteSettings = {
  server: {
    flag: '--server <url>',
    describe: 'ask the Holdup server at this URL instead of a cluster; --cluster-name picks one of its clusters',
    schema: z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }).optional(),
  },
  token: {
    flag: '--token <token>',
    describe: 'an embed token for --server; prefer the variable',
    schema: z
      .string()
      .trim()
      .regex(/^[0-9a-f]{40}$/, 'must be the 40 characters of an embed token')
      .optional(),
  },
} satisfies Settings;

export const atSetting = {
  at: {
    flag: '--at <time>',
    describe: 'with --server, a past moment: an ISO time with a zone, or how long ago, such as 20m',
    schema: z
      .string()
      .transform((typed) => (parsePeriod(typed) ? isoTime(Date.now() - (parsePeriod(typed) ?? 0)) : typed))
      .pipe(
        z.iso.datetime({ offset: true, error: 'must be a time such as 2026-03-01T14:30:00Z, or a length such as 20m' }),
      )
      .optional(),
  },
} satisfies Settings;

export type RemoteValues = Partial<ValuesOf<typeof remoteSettings & typeof atSetting>> & SourceValues;
