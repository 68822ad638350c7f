import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { folderOf } from './support/checkout';
import { ROOT } from './support/holdup';
import { expectToWork, install, run } from './support/installed';

it('the tarball runs the dashboard and the CLI, and holds the notices', { timeout: 900_000 }, async () => {
  const scratch = folderOf({});
  await run(ROOT, 'npm', 'pack', '--ignore-scripts', '--pack-destination', scratch);
  const tarball = readdirSync(scratch).find((file) => file.endsWith('.tgz'));
  const installed = await install(path.join(scratch, 'installed'), path.join(scratch, tarball));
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
