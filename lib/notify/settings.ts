import * as z from 'zod';
import { duration, type Settings } from '../common/setting';
import { NOTIFY_FORMATS } from '../inputs/config-file';
export const webhookUrl = z
  .url({ protocol: /^https?$/, error: 'must be an http or https URL', abort: true })
  .refine((url) => !new URL(url).username && !new URL(url).password, 'must not hold a user name or password');

export const notifySettings = {
  notifyUrl: {
    flag: '--notify-url <url>',
    describe: 'a webhook to notify when a cause needs a person, and when it is resolved; prefer the variable',
    schema: webhookUrl.optional(),
  },
  notifyFormat: {
    flag: '--notify-format <format>',
    describe: 'slack, for Slack-compatible webhooks, or json',
    schema: z.enum(NOTIFY_FORMATS, 'must be slack or json').default('slack'),
  },
  notifyAfter: {
    flag: '--notify-after <duration>',
    describe: 'how long a cause must need a person before a notification is sent (default: 1m)',
    schema: duration.prefault('1m'),
  },
} satisfies Settings;
