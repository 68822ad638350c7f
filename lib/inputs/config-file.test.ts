import path from 'node:path';
import { expect, test } from 'vitest';
import { acceptFindings } from '@/lib/report/accept-findings';
import { caseReport } from '@/test/support/cases';
import { folderOf } from '@/test/support/checkout';
import { loadAccepted, loadRemotes } from './config-file';

const load = (content) => loadAccepted({ repo: folderOf({ '.holdup.yaml': content }) });
const report = caseReport('two-blockers');

test.each([
  [{ code: 'build-failed' }, []],
  [{ code: 'build-failed', node: 'Kustomization/flux-system/network', reason: 'known' }, ['storage']],
  [{ code: 'build-failed', node: '*/flux-*/stor*' }, ['network']],
  [{ code: 'build-failed', node: 'Kustomization/flux-system/net' }, ['network', 'storage']],
  [{ code: 'cycle' }, ['network', 'storage']],
])('accepting %j leaves %j, and every cause', async (entry, left) => {
  const { findings, causes } = acceptFindings(report, await load({ accept: [entry] }));
  expect(findings.map(({ nodes }) => nodes[0].split('/').at(-1))).toEqual(left);
  expect(causes).toBe(report.causes);
});

test('a checkout cannot choose which contexts are read, unless its file is named', async () => {
  const remotes = [{ kubeConfig: 'apps/edge', context: 'prod' }];
  const repo = folderOf({ '.holdup.yaml': { remotes } });
  expect(await loadRemotes({ repo })).toEqual([]);
  expect(await loadRemotes({ repo, config: path.join(repo, '.holdup.yaml') })).toEqual(remotes);
});

test('no file, or an empty one, accepts nothing', async () => {
  expect([await loadAccepted({ repo: folderOf({}) }), await load('# None yet.\n'), await load('accept:\n')]).toEqual([
    [],
    [],
    [],
  ]);
});

test('a file that is wrong, or named and absent, is refused', async () => {
  await expect(load({ accept: [{ code: 'cycles' }] })).rejects.toMatchObject({
    hint: expect.stringContaining('accept[0].code'),
  });
  await expect(load({ accept: [{ code: 'cycle', nodes: 'a/b' }] })).rejects.toMatchObject({
    hint: expect.stringContaining('"nodes"'),
  });
  await expect(load('accept:\n\t- code: cycle\n')).rejects.toThrow(/line 2.*tab/);
  await expect(loadAccepted({ config: path.join(folderOf({}), 'absent.yaml') })).rejects.toThrow(
    /Cannot read.*absent.yaml/,
  );
});
