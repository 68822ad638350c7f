// Installs the programs that the tests need and that are not found, from conda-forge into .tools/.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { findProgram, findTool, hasTools, sourceOf, TOOLS, TOOLS_FOLDER } from '../test/support/tools';

const installer = ['micromamba', 'mamba', 'conda'].map((name) => findProgram([name])).find(Boolean);

for (const tool of TOOLS) {
  const { conda } = sourceOf(tool);
  if (!installer || !conda || findTool(tool)) continue;
  console.log(`Installing ${conda} from conda-forge into .tools/${tool}`);
  // A prefix each, so that a package that this platform lacks costs only its own tests.
  const prefix = path.join(TOOLS_FOLDER, tool);
  const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
  const { status } = spawnSync(installer, [...args, ...conda.split(' ')], { stdio: 'inherit' });
  if (status !== 0) rmSync(prefix, { recursive: true, force: true });
}

try {
  hasTools(...TOOLS);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
