import { readdirSync } from 'node:fs';
import path from 'node:path';
import { ESLint } from 'eslint';
import { expect, it } from 'vitest';
import { ROOT } from './support/holdup';

const eslint = new ESLint({ cwd: ROOT });
const brokenRules = async (filePath, code) =>
  (await eslint.lintText(code, { filePath }))[0].messages.map((message) => message.ruleId);

const DIRECTION = 'import/no-restricted-paths';
const FOLDERS = readdirSync(path.join(ROOT, 'lib'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => `lib/${name}`);

/** The rule judges only an import that leads to a file. */
function importFrom(folder) {
  const file = readdirSync(path.join(ROOT, folder), { recursive: true }).find((name) => /^[^.]+\.ts$/.test(name));
  return `export * from '@/${folder}/${file.replace(/\.ts$/, '')}';`;
}

it.each([
  ['lib/analysis/a.ts', "export * from 'node:fs';", 'no-restricted-imports'],
  ['lib/flux/a.ts', "export * from 'react';", 'no-restricted-imports'],
  ['lib/analysis/a.ts', 'export const now = Date.now();', 'no-restricted-properties'],
  ['lib/analysis/a.ts', 'export const now = new Date();', 'no-restricted-syntax'],
  ['lib/analysis/a.ts', 'export const home = process.env.HOME;', 'no-restricted-globals'],
  ['lib/flux/kinds/a.ts', 'export const now = new Date();', 'no-restricted-syntax'],
  ['lib/report/a.ts', "export const is = (kind) => kind === 'HelmRelease';", 'no-restricted-syntax'],
  ['lib/inputs/a.ts', "export const is = (kind) => kind !== 'GitRepository';", 'no-restricted-syntax'],
  ['components/a.ts', "export const is = (id) => id.startsWith('HelmChart/');", 'no-restricted-syntax'],
  ['lib/analysis/deep/a.ts', "export * from '../../inputs/input';", DIRECTION],
  ['lib/kube/a.ts', "export * from '@/lib/server/runtime';", DIRECTION],
  ['lib/common/a.ts', "export * from '../server/runtime';", DIRECTION],
  ['lib/history/a.ts', "export type { Runtime } from '../server/runtime';", DIRECTION],
  ['lib/share/a.ts', "export * from '../server/runtime';", DIRECTION],
  ['lib/cli/a.ts', "await import('../server/runtime');", DIRECTION],
  ['lib/cli/a.ts', "export * from '../commands';", DIRECTION],
  ['lib/cli/a.ts', "export * from '@/components/ui/badge';", DIRECTION],
  ['lib/server/a.ts', importFrom('test/support'), DIRECTION],
  ['lib/engine/a.ts', "export * from 'node:http';", 'no-restricted-imports'],
  ['lib/engine/a.ts', 'export const answer = new Response();', 'no-restricted-globals'],
  ['lib/api/a.ts', "export * from 'node:crypto';", 'no-restricted-imports'],
  ['components/a.ts', "export * from '@/lib/server/runtime';", DIRECTION],
  ['components/a.ts', "export * from '@/lib/inputs/input';", DIRECTION],
  ['components/a.ts', "export * from '@/app/layout';", DIRECTION],
  ['components/a.ts', 'export type Loose = any;', '@typescript-eslint/no-explicit-any'],
])('%s may not hold `%s`', async (file, code, rule) => {
  expect(await brokenRules(file, code)).toEqual([rule]);
});

it('of any two folders of lib, exactly one may import the other', async () => {
  const refused = new Set();
  for (const folder of FOLDERS) {
    const [{ messages }] = await eslint.lintText(FOLDERS.map(importFrom).join('\n'), { filePath: `${folder}/a.ts` });
    for (const { line } of messages) refused.add(`${folder} ${FOLDERS[line - 1]}`);
  }
  const pairs = FOLDERS.flatMap((a, index) => FOLDERS.slice(index + 1).map((b) => [a, b]));
  expect(pairs.filter(([a, b]) => refused.has(`${a} ${b}`) === refused.has(`${b} ${a}`))).toEqual([]);
  expect(FOLDERS.filter((folder) => refused.has(`${folder} ${folder}`))).toEqual([]);
});

it.each([
  ['lib/analysis/deep/a.ts', `${importFrom('lib/flux')}\nexport const epoch = new Date(0);`],
  ['components/a.ts', importFrom('lib/api')],
  ['lib/flux/kinds/a.ts', "export const is = (kind) => kind === 'HelmRelease';"],
  ['app/a.ts', importFrom('lib/server')],
])('%s may hold `%s`', async (file, code) => {
  expect(await brokenRules(file, code)).toEqual([]);
});
