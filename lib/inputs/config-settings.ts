import * as z from 'zod';
import type { Settings } from '@/lib/common/setting';

export const configSettings = {
  config: {
    flag: '--config <file>',
    describe:
      'the file of accepted findings, remote clusters and notification routes (default: .holdup.yaml, for findings only)',
    schema: z.string().min(1).optional(),
  },
} as const satisfies Settings;
