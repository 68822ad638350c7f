// Installs the programs that the tests need and cannot find: from conda-forge or, for Chromium, by Playwright.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { findProgram, findTool, hasTools, prefixOf, sourceOf, TOOLS } from '../test/support/tools';

const installer = ['micromamba', 'mamba', 'conda'].map((name) => findProgram([name])).find(Boolean);

for (const tool of TOOLS) {
  const { conda } = sourceOf(tool);
  if (!installer || !conda || findTool(tool)) continue;
  // A prefix each, so that a package that this platform lacks costs only its own tests.
  const prefix = prefixOf(tool);
  console.log(`Installing ${conda} from conda-forge into ${prefix}`);
  const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
  const { status } = spawnSync(installer, [...args, ...conda.split(' ')], { stdio: 'inherit' });
  if (status !== 0) rmSync(prefix, { recursive: true, force: true });
}

if (!findTool('chromium')) {
  console.log('Chromium was not found, so Playwright downloads its own.');
  const args = ['node_modules/@playwright/test/cli.js', 'install', '--no-shell', 'chromium'];
  const { status } = spawnSync(process.execPath, args, { stdio: 'inherit' });
  if (status !== 0) console.error('Playwright could not download Chromium.');
}

try {
  hasTools(...TOOLS);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
