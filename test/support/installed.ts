import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { casePath } from './cases';
import { runHoldup, startHoldup } from './holdup';
import { pathWithTools } from './tools';

// `npm test` hands its own settings down, and they name this checkout.
export const outsideNpm = Object.fromEntries(
  Object.keys(process.env).flatMap((name) =>
    /^(npm_(config_local_prefix|package_|lifecycle_|command)|NODE_ENV$)/.test(name) ? [[name, undefined]] : [],
  ),
);
const env = {
  ...process.env,
  ...outsideNpm,
  PATH: pathWithTools(),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

export const run = async (cwd, program, ...args) =>
  (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;

export async function install(cwd, what) {
  mkdirSync(cwd);
  writeFileSync(path.join(cwd, 'package.json'), '{ "private": true }');
  await run(cwd, 'npm', 'install', what);
  return { cwd, command: [path.join(cwd, 'node_modules/.bin/holdup')] };
}

export async function expectDemo(url) {
  const page = await (await fetch(url)).text();
  expect(page).toContain('cert-manager');
  const assets = [...page.matchAll(/(?:src|href)="([^"]*\/_next\/[^"]+)"/g)].map(([, asset]) => new URL(asset, url));
  expect(assets.length).toBeGreaterThan(3);
  for (const asset of assets) expect([asset.pathname, (await fetch(asset)).status]).toEqual([asset.pathname, 200]);
  // This goes through SQLite, the one dependency that is not bundled.
  expect((await fetch(`${url}/api/v1/clusters/demo/report?at=2026-12-25T03:44:30Z`)).status).toBe(200);
}

export async function expectToWork(installed) {
  const status = await runHoldup(['status', '--from', casePath('deep-chain')], installed);
  expect(status).toMatchObject({ code: 1, stdout: expect.stringContaining('cert-manager'), stderr: '' });
  for (const args of [[], ['--base-path', '/tools/holdup']]) {
    const holdup = await startHoldup(args, installed);
    onTestFinished(holdup.stop);
    await expectDemo(holdup.url);
  }
}
