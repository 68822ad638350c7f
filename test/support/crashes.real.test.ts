import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { folderOf } from './checkout';
import { ROOT } from './holdup';
import { startDaemon } from './kube/daemon';
import { hasTools } from './tools';

/** What a script prints when it kills the server that `start` gives, and then waits for something that never comes. */
async function afterKilling(start) {
  const script = `
    import { startHoldup } from './test/support/holdup.ts';
    import { startDaemon } from './test/support/kube/daemon.ts';
    import { until } from './test/support/until.ts';
    process.on('uncaughtException', ({ message }) => console.log('uncaught:', message));
    process.kill((await ${start}).pid, 'SIGKILL');
    await until('never', () => false).catch(({ message }) => console.log('until:', message));`;
  const args = ['--import', 'tsx', '--input-type', 'module', '--eval', script];
  return (await promisify(execFile)(process.execPath, args, { cwd: ROOT })).stdout;
}

test('a Holdup that dies ends the wait, with its log', async () => {
  const output = await afterKilling(`startHoldup(['--from', 'test/cases/healthy/cluster.yaml'])`);
  expect(output).toMatch(/^uncaught: Holdup ended unexpectedly \(SIGKILL\)/);
  expect(output).toMatch(/^until: Holdup ended unexpectedly[^]*Holdup is serving/m);
});

describe.skipIf(!hasTools('nginx'))('another server', () => {
  test('that dies at its start says why', async () => {
    const args = ['-p', folderOf({ 'nginx.conf': 'nonsense;' }), '-c', 'nginx.conf', '-e', 'stderr'];
    await expect(startDaemon('nginx', args, async () => false)).rejects.toThrow(/did not start[^]*"nonsense"/);
  });

  test('that dies later ends the wait', async () => {
    const user = process.getuid() === 0 ? 'user root;' : '';
    const config = `${user} daemon off; master_process off; pid nginx.pid; error_log stderr; events {}`;
    const args = ['-p', folderOf({ 'nginx.conf': config }), '-c', 'nginx.conf', '-e', 'stderr'];
    const output = await afterKilling(`startDaemon('nginx', ${JSON.stringify(args)}, async () => true)`);
    expect(output).toMatch(/^until: nginx ended unexpectedly \(SIGKILL\)/m);
  });
});
