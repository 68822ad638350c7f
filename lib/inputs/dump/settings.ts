import * as z from 'zod';
import type { Settings } from '@/lib/common/setting';

export const dumpSettings = {
  from: {
    flag: '--from <file>',
    describe: 'read a dump instead of a cluster: a file, a folder, or - for standard input',
    schema: z.array(z.string().min(1)).default([]),
    repeatable: true,
  },
} as const satisfies Settings;
