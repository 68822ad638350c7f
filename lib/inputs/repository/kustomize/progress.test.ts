import { expect, test, onTestFinished, vi } from 'vitest';
import { Progress } from './progress';

async function written(isTTY: boolean) {
  vi.stubEnv('TERM', 'xterm');
  onTestFinished(() => void vi.unstubAllEnvs());
  const lines = [];
  const progress = new Progress({ isTTY, columns: 40, write: (text) => lines.push(text) });
  await Promise.all(
    ['apps', `\x1b[2Jvery\n${'long/'.repeat(20)}`].map((path) => progress.during(path, Promise.resolve())),
  );
  progress.end();
  return lines;
}

test('counts the builds on one line of a terminal, and clears it', async () => {
  expect(await written(true)).toEqual(
    ['Built 0 of 1 paths: apps', 'Built 1 of 2 paths: apps', 'Built 2 of 2 paths: [2Jvery long/long/l', ''].map(
      (line) => `\r\x1b[K${line}`,
    ),
  );
});

test('writes nothing to a pipe', async () => {
  expect(await written(false)).toEqual([]);
});
