import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { caseObjects } from '@/test/support/cases';
import { folderOf } from '@/test/support/checkout';
import { ROOT, runHoldup, startHoldup } from '@/test/support/holdup';
import { shortened } from './shortened';

async function connect(...flags) {
  const client = new Client({ name: 'test', version: '1' });
  const args = ['bin/holdup.js', 'mcp', ...flags];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: ROOT }));
  async function call(name, args = {}) {
    const { content, isError } = await client.callTool({ name, arguments: args });
    return { text: content.map((part) => (part.type === 'text' ? part.text : '')).join(''), isError };
  }
  return { client, call };
}

describe('holdup mcp', () => {
  let demo;
  beforeAll(async () => (demo = await connect('--demo')));
  afterAll(() => demo.client.close());

  it('offers five tools, all read-only', async () => {
    const { tools } = await demo.client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(['status', 'why', 'rollout', 'findings', 'order']);
    expect(tools.map(({ annotations }) => annotations.readOnlyHint)).not.toContain(false);
  });

  it('answers as the command line does', async () => {
    const { stdout } = await runHoldup(['status', '--demo']);
    expect(await demo.call('status')).toEqual({ text: stdout.trim(), isError: false });
  });

  it('tells a mistake as an error, with what was probably meant', async () => {
    expect(await demo.call('why', { object: 'ks/catalg' })).toEqual({
      text: expect.stringContaining('Kustomization/shop/catalog'),
      isError: true,
    });
    expect((await demo.call('status', { cluster: 'prod' })).text).toContain('There are: demo');
    expect((await demo.call('status', { namespace: 'a b' })).isError).toBe(true);
  });

  it('answers only for the namespaces that it was started with', async () => {
    const { client, call } = await connect('--demo', '-n', 'shop', '-n', 'data');
    onTestFinished(() => client.close());
    const [revision, outside] = ['abcdef1', 'Kustomization/flux-system/kafka'];
    for (const [tool, args, words] of [
      ['status', { namespace: 'flux-system' }, 'not started for namespace "flux-system"'],
      ['why', { object: outside }, 'Found no object'],
      ['order', { first: 'ks/catalog', second: outside }, 'Found no object'],
      ['rollout', { revision, objects: [outside] }, 'Found no object'],
      ['rollout', { revision }, 'takes one namespace'],
    ])
      expect(await call(tool, args)).toEqual({ text: expect.stringContaining(words), isError: true });
    expect((await call('why', { object: 'ks/storefront', namespace: 'shop' })).text).toContain('1.19.2-typo');
  });

  it('answers every tool from a running Holdup', async () => {
    const server = await startHoldup(['--demo', '--demo-speed', '0']);
    onTestFinished(async () => void (await server.stop()));
    const { client, call } = await connect('--server', server.url);
    onTestFinished(() => client.close());
    const { nodes } = await (await fetch(`${server.url}/api/v1/clusters/demo/report`)).json();
    const revision = nodes.find(({ kind }) => kind === 'GitRepository').revision.split(':')[1];

    expect((await call('status', { namespace: 'nowhere' })).text).toContain('Nothing matches');
    expect((await call('why', { object: 'ks/storefront', namespace: 'shop' })).text).toContain('1.19.2-typo');
    expect((await call('rollout', { revision })).text).toMatch(
      new RegExp(`^${revision.slice(0, 7)} is held up[^]*1.19.2-typo`),
    );
    expect((await call('findings')).text).toMatch(/^(warning|info|error) [a-z-]+ /m);
    expect((await call('order')).text).toContain('Wave 2');
    expect((await call('order', { first: 'ks/catalog', second: 'ks/storefront' })).text).toContain('come before');
  });

  it('masks a credential in a message', async () => {
    const file = path.join(folderOf({}), 'dump.json');
    const items = caseObjects('source-never-fetched');
    const { conditions } = items.find(({ kind, status }) => kind === 'GitRepository' && !status.artifact).status as {
      conditions: { message: string }[];
    };
    for (const condition of conditions) condition.message = 'cannot clone https://ci:hunter2@git.example/x: timeout';
    writeFileSync(file, JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
    const { client, call } = await connect('--from', file);
    onTestFinished(() => client.close());
    const { text } = await call('status');
    expect(text).toContain('git.example/x');
    expect(text).not.toContain('hunter2');
  });

  it('ends when its input does, and refuses a dump there', async () => {
    expect(await runHoldup(['mcp', '--demo'])).toEqual({ code: 0, stdout: '', stderr: '' });
    expect((await runHoldup(['mcp', '--from', '-'])).stderr).toContain('Give --from a file');
  });
});

it('a long answer keeps its start and its end, and whole paragraphs', () => {
  const paragraphs = Array.from({ length: 2000 }, (_, rank) => `${rank}. Fix\n  run ${rank} now`);
  const kept = shortened(paragraphs.join('\n\n')).split('\n\n');
  expect([kept[0], kept.at(-1)]).toEqual([paragraphs[0], paragraphs.at(-1)]);
  expect(kept.filter((part) => !paragraphs.includes(part))).toEqual([expect.stringContaining('lines left out')]);
  for (const text of [paragraphs.join('\n\n'), 'x'.repeat(50_000)]) expect(shortened(text).length).toBeLessThan(12_000);
});
