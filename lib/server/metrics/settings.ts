import * as z from 'zod';
import type { Settings } from '@/lib/common/setting';

const PORT = 'must be a port number, from 0 to 65535';

export const DEFAULT_METRICS_PORT = 9464;

export const metricsSettings = {
  metricsPort: {
    flag: '--metrics-port <number>',
    describe: `serve /metrics only on this port (default: ${DEFAULT_METRICS_PORT} with sign-in, else the dashboard's port)`,
    schema: z.coerce.number(PORT).int(PORT).min(0, PORT).max(65_535, PORT).optional(),
  },
  metricsHost: {
    flag: '--metrics-host <address>',
    describe: 'the address for the metrics port, which has no sign-in (default: same as --host)',
    schema: z.string().min(1, 'must be an address').optional(),
  },
} satisfies Settings;
