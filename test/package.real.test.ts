import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { casePath } from './support/cases';
import { ROOT, runHoldup, startHoldup } from './support/holdup';

const INSTALL_MS = 900_000;
const scratch = mkdtempSync(path.join(tmpdir(), 'holdup-package-'));
const origin = path.join(scratch, 'origin');
// `npm test` hands its own settings down, and they name this checkout.
const outsideNpm = Object.fromEntries(
  Object.keys(process.env).flatMap((name) =>
    /^(npm_(config_local_prefix|package_|lifecycle_|command)|NODE_ENV$)/.test(name) ? [[name, undefined]] : [],
  ),
);
const env = { ...process.env, ...outsideNpm, npm_config_prefer_offline: 'true', npm_config_audit: 'false' };

const run = async (cwd, program, ...args) =>
  (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;

/** A repository of the files as they are now, committed or not. */
beforeAll(async () => {
  const files = (await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')).split('\0');
  for (const file of files)
    if (file && existsSync(path.join(ROOT, file))) cpSync(path.join(ROOT, file), path.join(origin, file));
  await run(origin, 'git', 'init', '--quiet');
  await run(origin, 'git', 'add', '--all');
  await run(
    origin,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
    'commit',
    '--quiet',
    '--message',
    'Test',
  );
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

async function install(name, what) {
  const cwd = path.join(scratch, name);
  mkdirSync(cwd);
  writeFileSync(path.join(cwd, 'package.json'), '{ "private": true }');
  await run(cwd, 'npm', 'install', what);
  return { cwd, command: [path.join(cwd, 'node_modules/.bin/holdup')] };
}

async function expectDemo(url) {
  const page = await (await fetch(url)).text();
  expect(page).toContain('cert-manager');
  const assets = [...page.matchAll(/(?:src|href)="([^"]*\/_next\/[^"]+)"/g)].map(([, asset]) => new URL(asset, url));
  expect(assets.length).toBeGreaterThan(3);
  for (const asset of assets) expect([asset.pathname, (await fetch(asset)).status]).toEqual([asset.pathname, 200]);
  // This goes through SQLite, the one dependency that is not bundled.
  expect((await fetch(`${url}/api/v1/clusters/demo/report?at=2026-12-25T03:44:30Z`)).status).toBe(200);
}

async function expectToWork(installed) {
  const status = await runHoldup(['status', '--from', casePath('deep-chain')], installed);
  expect(status).toMatchObject({ code: 1, stdout: expect.stringContaining('cert-manager'), stderr: '' });
  for (const args of [[], ['--base-path', '/tools/holdup']]) {
    const holdup = await startHoldup(args, installed);
    onTestFinished(holdup.stop);
    await expectDemo(holdup.url);
  }
}

describe('outside the checkout', { timeout: INSTALL_MS }, () => {
  const clone = path.join(scratch, 'clone');

  it('`npm start` in a fresh clone installs, builds and serves, and the second time only serves', async () => {
    await run(scratch, 'git', 'clone', '--quiet', origin, clone);
    const built = [];
    for (const basePath of ['/first', '/second']) {
      const holdup = await startHoldup(['--base-path', basePath], {
        cwd: clone,
        command: ['npm', 'start', '--'],
        env: { ...outsideNpm, npm_config_prefer_offline: 'true', ...(await npmSettings()) },
      });
      onTestFinished(holdup.stop);
      expect(new URL(holdup.url).pathname).toBe(basePath);
      await expectDemo(holdup.url);
      built.push(
        ['dist/cli/main.js', 'node_modules/.package-lock.json'].map((file) => statSync(path.join(clone, file)).mtimeMs),
      );
      await holdup.stop();
    }
    expect(built[1]).toEqual(built[0]);
    expect(await run(clone, 'git', 'status', '--porcelain')).toBe('');
  });

  it('the tarball runs the dashboard and the CLI, and holds the notices', async () => {
    await run(ROOT, 'npm', 'pack', '--pack-destination', scratch);
    const tarball = readdirSync(scratch).find((file) => file.endsWith('.tgz'));
    const installed = await install('from-tarball', path.join(scratch, tarball));
    await expectToWork(installed);

    const notices = readFileSync(
      path.join(installed.cwd, 'node_modules/flux-holdup/dist/THIRD-PARTY-NOTICES.txt'),
      'utf8',
    );
    for (const name of [
      'next',
      'react',
      'elkjs',
      '@xyflow/react',
      '@kubernetes/client-node',
      '@fontsource-variable/inter',
    ])
      expect(notices).toMatch(new RegExp(`^${name} \\d`, 'm'));
    expect(notices).toContain('Eclipse Public License');
  });

  it('an install from a git URL runs the dashboard and the CLI', async () => {
    await expectToWork(await install('from-git', `git+file://${origin}`));
  });
});

/** Holdup runs with a home of its own here, and npm must still find the developer's registry and cache. */
async function npmSettings() {
  const setting = async (name) => [`npm_config_${name}`, (await run(ROOT, 'npm', 'config', 'get', name)).trim()];
  return Object.fromEntries(await Promise.all(['userconfig', 'cache'].map(setting)));
}
