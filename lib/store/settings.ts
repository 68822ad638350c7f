import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import * as z from 'zod';
import type { Settings } from '../common/setting';

/** Where this platform keeps a user's application data. */
export function defaultDataDir(
  env: Readonly<Record<string, string | undefined>> = process.env,
  platform = process.platform,
  home = homedir(),
): string {
  if (env.XDG_DATA_HOME && isAbsolute(env.XDG_DATA_HOME)) return join(env.XDG_DATA_HOME, 'holdup');
  if (platform === 'darwin') return join(home, 'Library', 'Application Support', 'holdup');
  if (platform === 'win32') return join(env.LOCALAPPDATA ?? join(home, 'AppData', 'Local'), 'holdup');
  return join(home, '.local', 'share', 'holdup');
}

export const storeSettings = {
  dataDir: {
    flag: '--data-dir <folder>',
    describe: 'where the SQLite store of links, sessions and history is kept (default: your user data folder)',
    schema: z
      .string()
      .min(1, 'must name a folder')
      .optional()
      .transform((folder) => resolve(folder ?? defaultDataDir())),
  },
  databaseUrl: {
    flag: '--database-url <url>',
    describe: 'a PostgreSQL URL to use instead of SQLite; required for several replicas',
    schema: z
      .string()
      .regex(/^postgres(ql)?:\/\//, 'must look like postgres://user:password@host:5432/database')
      .optional(),
  },
} satisfies Settings;
