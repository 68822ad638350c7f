import { z } from 'zod';
import type { Settings } from '@/lib/common/setting';

export const acceptedSettings = {
  config: {
    flag: '--config <file>',
    describe: 'the file of accepted findings (default: .holdup.yaml in the checkout or the current folder)',
    schema: z.string().min(1).optional(),
  },
} as const satisfies Settings;
