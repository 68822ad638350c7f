import * as z from 'zod';
import type { Settings } from '../common/setting';

const positive = (example: string) => {
  const message = `must be a number above 0, such as ${example}`;
  return z.coerce.number(message).positive(message);
};

export const historySettings = {
  historyDays: {
    flag: '--history-days <days>',
    describe: 'how long history is kept (default: 7)',
    schema: positive('7').max(3650, 'must be at most 3650').default(7),
  },
  historyMaxMb: {
    flag: '--history-max-mb <megabytes>',
    describe: 'the size limit for the history of all clusters; the oldest is deleted first (default: 500)',
    schema: positive('500').default(500),
  },
} satisfies Settings;
