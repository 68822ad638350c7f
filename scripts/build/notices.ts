import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

interface Manifest {
  readonly name?: string;
  readonly version?: string;
  readonly license?: string | { readonly type?: string };
  readonly homepage?: string;
  readonly repository?: string | { readonly url?: string };
}

const NOTICES = 'dist/THIRD-PARTY-NOTICES.txt';
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;
const RULE = '='.repeat(100);
const PREFACE = `Holdup is licensed under Apache-2.0. It includes the software below, each under its own licence.
The source of each is in the npm package of that name and version.`;

// These reach the build as CSS or as font files, which no source map names.
const STYLE_PACKAGES = ['node_modules/tailwindcss', 'node_modules/@fontsource-variable/inter'];

/** The package that holds a file and, for what Next carries inside itself, that inner package too. */
function packagesOf(file: string): string[] {
  const [, outer, inner] =
    /((?:node_modules\/(?:@[^/]+\/)?[^/]+\/)+)(dist\/compiled\/(?:@[^/]+\/)?[^/]+\/)?/.exec(
      file.replaceAll('\\', '/'),
    ) ?? [];
  return outer ? [outer, ...(inner ? [outer + inner] : [])].map((folder) => folder.slice(0, -1)) : [];
}

function noticeOf(folder: string): string | undefined {
  const file = path.join(folder, 'package.json');
  if (!existsSync(file)) return undefined;
  const { name, version, license, homepage, repository } = JSON.parse(readFileSync(file, 'utf8')) as Manifest;
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => readFileSync(path.join(folder, entry.name), 'utf8').trim());
  const licence = typeof license === 'object' ? license.type : license;
  if (!licence && texts.length === 0) return undefined;
  const title = `${name} ${version ?? '(inside next)'}${licence ? `, ${licence}` : ''}`;
  const home = homepage ?? (typeof repository === 'object' ? repository.url : repository);
  return [[title, home ?? []].flat().join('\n'), ...texts].join('\n\n');
}

/** Bundling drops licence files, so they are gathered here, for every package that a built file came from. */
export function writeNotices(files: readonly string[]): void {
  const folders = new Set([...files.flatMap(packagesOf), ...STYLE_PACKAGES]);
  const notices = [...new Set([...folders].flatMap((folder) => noticeOf(folder) ?? []))].sort();
  writeFileSync(NOTICES, `${[PREFACE, ...notices].join(`\n\n${RULE}\n`)}\n`);
}
