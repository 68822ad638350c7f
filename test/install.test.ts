// Each test installs every dependency and builds from scratch, so they run with `npm run test:install` and in CI.
import { cpSync, existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { ROOT, startHoldup } from './support/holdup';
import { expectDemo, expectToWork, install, outsideNpm, run } from './support/installed';

const scratch = mkdtempSync(path.join(tmpdir(), 'holdup-install-'));
const origin = path.join(scratch, 'origin');
const clone = path.join(scratch, 'clone');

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

it('an install from a git URL runs the dashboard and the CLI', async () => {
  await expectToWork(await install(path.join(scratch, 'installed'), `git+file://${origin}`));
});

/** Holdup runs with a home of its own here, and npm must still find the developer's registry and cache. */
async function npmSettings() {
  const setting = async (name) => [`npm_config_${name}`, (await run(ROOT, 'npm', 'config', 'get', name)).trim()];
  return Object.fromEntries(await Promise.all(['userconfig', 'cache'].map(setting)));
}
