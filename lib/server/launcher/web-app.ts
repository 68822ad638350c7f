import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { messageOf, UserError } from '@/lib/common/user-error';
import { TEMPLATES_FILE, writeTemplates } from './base-path-templates';
import { PACKAGE_ROOT } from '../../common/package-root';

export type RequestHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const BUILT = path.join(PACKAGE_ROOT, 'dist/web');

/** Loads the built Next app, without a socket of its own. */
export async function loadWebApp(basePath: string): Promise<RequestHandler> {
  if (!existsSync(BUILT)) throw new UserError('The dashboard is not built.', 'Run `npm run build`.');
  const dir = basePath ? copyForBasePath(basePath) : BUILT;
  const { config } = readJson<{ config: unknown }>(path.join(dir, '.next/required-server-files.json'));
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(config);
  process.env.NEXT_TELEMETRY_DISABLED = '1';

  const require = createRequire(path.join(BUILT, 'package.json'));
  require('next');
  const { initialize } =
    require('next/dist/server/lib/router-server') as typeof import('next/dist/server/lib/router-server');
  const { requestHandler } = await initialize({
    dir,
    port: 0,
    hostname: 'localhost',
    dev: false,
    quiet: true,
    onDevServerCleanup: undefined,
  });
  return async (request, response) => void (await requestHandler(request, response));
}

/** The package may be read-only or shared, so a sub-path is written into a temporary copy. */
function copyForBasePath(basePath: string): string {
  try {
    const copy = mkdtempSync(path.join(tmpdir(), 'holdup-web-'));
    process.once('exit', () => rmSync(copy, { recursive: true, force: true }));
    const modules = path.join(BUILT, 'node_modules');
    cpSync(BUILT, copy, { recursive: true, filter: (file) => file !== modules });
    symlinkSync(modules, path.join(copy, 'node_modules'), 'junction');
    writeTemplates(readJson(path.join(BUILT, TEMPLATES_FILE)), copy, basePath);
    return copy;
  } catch (error) {
    throw new UserError(
      `--base-path needs a writable temporary folder: ${messageOf(error)}`,
      'Point TMPDIR at one. In a Pod, mount an emptyDir at /tmp.',
    );
  }
}

const readJson = <T>(file: string): T => JSON.parse(readFileSync(file, 'utf8')) as T;
