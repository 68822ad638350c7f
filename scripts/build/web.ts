import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { BASE_PATH_PLACEHOLDER, TEMPLATES_FILE, writeTemplates } from '@/lib/server/launcher/base-path-templates';
import { filesIn } from './files';

const WEB = 'dist/web';

/** Builds the Next app into a folder that runs by itself. Returns the files that went in. */
export function buildWeb(): string[] {
  execFileSync(process.execPath, ['node_modules/next/dist/bin/next', 'build'], {
    stdio: ['ignore', 2, 2],
    env: { ...process.env, NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' },
  });
  rmSync(WEB, { recursive: true, force: true });
  renameSync('.next/standalone', WEB);
  cpSync('.next/static', `${WEB}/.next/static`, { recursive: true, filter: (file) => !file.endsWith('.map') });
  if (existsSync('public')) cpSync('public', `${WEB}/public`, { recursive: true });
  rmSync(`${WEB}/server.js`);
  writeFileSync(`${WEB}/package.json`, '{ "private": true }\n');

  const templates = Object.fromEntries(
    filesIn(`${WEB}/.next`).flatMap((file) => {
      const text = readFileSync(file, 'utf8');
      return text.includes(BASE_PATH_PLACEHOLDER.slice(1)) ? [[path.relative(WEB, file), text]] : [];
    }),
  );
  writeFileSync(path.join(WEB, TEMPLATES_FILE), JSON.stringify(templates));
  writeTemplates(templates, WEB, '');
  return [...filesIn(`${WEB}/node_modules`).map((file) => path.relative(WEB, file)), ...bundledSources()];
}

interface SourceMap {
  readonly sources?: string[];
  readonly sections?: { readonly map: SourceMap }[];
}

const sourcesOf = ({ sources = [], sections = [] }: SourceMap): string[] => [
  ...sources.map((source) => decodeURIComponent(source)),
  ...sections.flatMap(({ map }) => sourcesOf(map)),
];

const bundledSources = (): string[] =>
  [...filesIn('.next/static'), ...filesIn('.next/server')]
    .filter((file) => file.endsWith('.map'))
    .flatMap((file) => sourcesOf(JSON.parse(readFileSync(file, 'utf8')) as SourceMap));
