import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { filesIn } from './files';

const STAMP = 'dist/sources.sha256';
const FOLDERS = ['app', 'components', 'lib', 'public', 'scripts/build'];
const FILES = ['package.json', 'package-lock.json', 'next.config.js', 'postcss.config.mjs', 'tsconfig.json'];

/** Of contents, not times: a checkout or a copy changes every time and no content. */
export function sourcesDigest(): string {
  const hash = createHash('sha256');
  for (const file of [...FOLDERS.flatMap(filesIn), ...FILES.filter(existsSync)])
    if (!/\.test\.tsx?$/.test(file)) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

export const isBuilt = (digest: string): boolean => existsSync(STAMP) && readFileSync(STAMP, 'utf8') === digest;
export const markBuilt = (digest: string): void => writeFileSync(STAMP, digest);
export const markUnbuilt = (): void => rmSync(STAMP, { force: true });
