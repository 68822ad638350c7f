import { ESLint } from 'eslint';
import { expect, it } from 'vitest';
import { ROOT } from './support/holdup';

const eslint = new ESLint({ cwd: ROOT });
const brokenRules = async (filePath, code) =>
  (await eslint.lintText(code, { filePath }))[0].messages.map((message) => message.ruleId);

it.each([
  ['lib/report/a.ts', "export * from 'node:fs';", 'no-restricted-imports'],
  ['lib/flux/a.ts', "export * from 'react';", 'no-restricted-imports'],
  ['lib/report/a.ts', "export * from '../server/runtime';", 'no-restricted-imports'],
  ['lib/analysis/deep/a.ts', "export * from '../../inputs/input';", 'no-restricted-imports'],
  ['lib/kube/a.ts', "export * from '@/lib/server/runtime';", 'no-restricted-imports'],
  ['lib/report/a.ts', 'export const now = Date.now();', 'no-restricted-properties'],
  ['lib/report/a.ts', 'export const now = new Date();', 'no-restricted-syntax'],
  ['lib/report/a.ts', 'export const home = process.env.HOME;', 'no-restricted-globals'],
  ['lib/common/a.ts', "export * from '../server/runtime';", 'no-restricted-imports'],
  ['lib/cli/a.ts', "export * from '@/components/ui/badge';", 'no-restricted-imports'],
  ['components/a.ts', 'export type Loose = any;', '@typescript-eslint/no-explicit-any'],
])('%s may not hold `%s`', async (file, code, rule) => {
  expect(await brokenRules(file, code)).toEqual([rule]);
});

it('the pure folders may import one another', async () => {
  const code = "export * from '../report';\nexport * from '../../flux/ref';\nexport const epoch = new Date(0);";
  expect(await brokenRules('lib/report/deep/a.ts', code)).toEqual([]);
});
