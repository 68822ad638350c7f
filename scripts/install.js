// Plain JavaScript, because it runs before anything that could compile TypeScript is installed.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

function lockedPackages(file) {
  try {
    return JSON.parse(readFileSync(file, 'utf8')).packages;
  } catch {
    return {};
  }
}

const installed = lockedPackages('node_modules/.package-lock.json');
const complete = Object.entries(lockedPackages('package-lock.json')).every(
  ([path, { version, optional, devOptional }]) =>
    path === '' || optional || devOptional || installed[path]?.version === version,
);

if (!complete) {
  console.error('Installing dependencies');
  const npm = spawnSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', {
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  process.exitCode = npm.status ?? 1;
}
