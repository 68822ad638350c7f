import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { isExecutable } from '../../lib/inputs/repository/checkout/find-program';

export const TOOLS_FOLDER = fileURLToPath(new URL('../../.tools', import.meta.url));

// Under root PostgreSQL runs as nobody, who cannot reach a checkout in /root.
const SHARED_FOLDER = process.getuid?.() === 0 ? '/var/cache/holdup-test-tools' : TOOLS_FOLDER;

interface Source {
  /** The conda-forge packages to install for it, with spaces between. */
  readonly conda?: string;
  readonly otherwise: string;
  /** Where it is installed, if not in `.tools`. */
  readonly folder?: string;
  readonly aliases?: readonly string[];
}

const ENVTEST = 'point KUBEBUILDER_ASSETS at the folder that `setup-envtest use -p path` prints';
const POSTGRES = { conda: 'postgresql', otherwise: 'run `apt-get install postgresql`', folder: SHARED_FOLDER };

const SOURCES = {
  'kube-apiserver': { conda: 'kubernetes-server=1.34 kubernetes-client=1.34', otherwise: ENVTEST },
  etcd: { conda: 'etcd', otherwise: ENVTEST },
  kubectl: { conda: 'kubernetes-client=1.34', otherwise: ENVTEST },
  flux: { conda: 'flux>=2.8,<3', otherwise: 'put the Flux CLI on PATH' },
  kustomize: { conda: 'kustomize', otherwise: 'put kustomize on PATH' },
  helm: { conda: 'kubernetes-helm', otherwise: 'put helm on PATH' },
  postgres: POSTGRES,
  initdb: POSTGRES,
  nginx: { conda: 'nginx', otherwise: 'run `apt-get install nginx`' },
  openssl: { conda: 'openssl', otherwise: 'put openssl on PATH' },
  git: { conda: 'git', otherwise: 'run `apt-get install git`' },
  chromium: {
    otherwise: 'run `apt-get install chromium`, put Chrome on PATH, or name a browser in CHROMIUM_PATH',
    aliases: ['chromium-browser', 'google-chrome', 'Google Chrome'],
  },
} satisfies Record<string, Source>;

export type Tool = keyof typeof SOURCES;
export const TOOLS = Object.keys(SOURCES) as Tool[];
export const sourceOf = (tool: Tool): Source => SOURCES[tool];

function debianPostgresFolders(): string[] {
  const root = '/usr/lib/postgresql';
  const versions = existsSync(root) ? readdirSync(root) : [];
  return versions.sort((a, b) => Number(b) - Number(a)).map((version) => path.join(root, version, 'bin'));
}

/** Each tool has a conda prefix of its own. */
export const prefixOf = (tool: Tool): string => path.join(sourceOf(tool).folder ?? TOOLS_FOLDER, tool);

function searchFolders(): string[] {
  return [
    process.env.KUBEBUILDER_ASSETS ?? '',
    ...(process.env.PATH ?? '').split(path.delimiter),
    ...debianPostgresFolders(),
    '/usr/sbin',
    '/Applications/Google Chrome.app/Contents/MacOS',
    ...TOOLS.map((tool) => path.join(prefixOf(tool), 'bin')),
  ].filter(Boolean);
}

export const findProgram = (names: readonly string[]): string | undefined =>
  searchFolders()
    .flatMap((folder) => names.map((name) => path.join(folder, name)))
    .find(isExecutable);

function playwrightsChromium(): string | undefined {
  // Loaded only here, since it takes half a second.
  const { chromium } = createRequire(import.meta.url)('@playwright/test') as typeof import('@playwright/test');
  return [chromium.executablePath()].find(isExecutable);
}

export function findTool(tool: Tool): string | undefined {
  const names = [tool, ...(sourceOf(tool).aliases ?? [])];
  if (tool === 'chromium') return process.env.CHROMIUM_PATH || (findProgram(names) ?? playwrightsChromium());
  // The kubectl beside the API server matches its version. Another may be a dispatcher that first asks a cluster.
  const server = tool === 'kubectl' ? findTool('kube-apiserver') : undefined;
  const sibling = server && path.join(path.dirname(server), tool);
  return sibling && isExecutable(sibling) ? sibling : findProgram(names);
}

function howToGet(tool: Tool): string {
  const { conda, otherwise } = sourceOf(tool);
  const viaConda = conda ? 'install micromamba, mamba or conda and run `npm test` again, or ' : '';
  return `${tool} was not found: ${viaConda}${otherwise}.`;
}

export function toolPath(tool: Tool): string {
  const found = findTool(tool);
  if (!found) throw new Error(howToGet(tool));
  return found;
}

/** Whether tests that need these can run. A skip is announced, and under CI=true it is an error. */
export function hasTools(...tools: Tool[]): boolean {
  const missing = tools.filter((tool) => !findTool(tool));
  if (missing.length === 0) return true;
  const advice = missing.map((tool) => `  ${howToGet(tool)}`).join('\n');
  if (process.env.CI === 'true') throw new Error(`No test may be skipped under CI=true.\n${advice}`);
  const rule = '!'.repeat(80);
  process.stderr.write(`\n${rule}\nSKIPPING the tests that need ${missing.join(', ')}.\n${advice}\n${rule}\n\n`);
  return false;
}

/** A PATH for child processes that look for the tools by name. */
export function pathWithTools(): string {
  const folders = TOOLS.filter((tool) => tool !== 'chromium')
    .flatMap((tool) => findTool(tool) ?? [])
    .map((file) => path.dirname(file));
  return [...new Set([path.dirname(process.execPath), ...folders]), process.env.PATH].join(path.delimiter);
}
