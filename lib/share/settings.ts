import { duration, type Settings } from '../common/setting';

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
