import nextVitals from 'eslint-config-next/core-web-vitals';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

const PURE_FOLDERS = ['base', 'kube', 'flux', 'report', 'analysis', 'render'];
const PURE_LIBRARIES = ['@marcbachmann/cel-js', 'fastest-levenshtein', 'js-yaml', 're2js'];
const TESTS = ['**/*.test.{ts,tsx}', 'test/**', 'e2e/**'];
const IMPURE = 'The pure folders use nothing but one another, by relative paths, and pure libraries.';

/** An import from `depth` folders below `lib` may climb to `lib` only to enter a pure folder. */
const pureImports = (depth) => ({
  files: PURE_FOLDERS.map((folder) => `lib/${folder}/${'*/'.repeat(depth - 1)}*.ts`),
  ignores: TESTS,
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          { regex: `^(?!\\.|(${PURE_LIBRARIES.join('|')})$)`, message: IMPURE },
          { regex: `^(\\.\\./){${depth}}(?!(${PURE_FOLDERS.join('|')})/)`, message: IMPURE },
        ],
      },
    ],
  },
});

export default defineConfig(
  globalIgnores(['.next', 'dist', '.tools', 'test-results', 'playwright-report', 'next-env.d.ts']),
  { files: ['{app,components}/**/*.{ts,tsx}'], extends: [nextVitals] },
  typescript.configs.recommended,
  {
    rules: {
      '@typescript-eslint/no-explicit-any': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  {
    files: ['lib/**'],
    ignores: TESTS,
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '^(@/|(\\.\\./)+)(app|components|test|bench)/', message: 'lib stands below these.' }] },
      ],
    },
  },
  {
    files: ['lib/common/*.ts'],
    ignores: TESTS,
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: `^(@/|\\.\\./)(?!(lib/)?(${PURE_FOLDERS.join('|')})/)`,
              message: 'lib/common stands below these.',
            },
          ],
        },
      ],
    },
  },
  [1, 2, 3, 4].map(pureImports),
  {
    files: PURE_FOLDERS.map((folder) => `lib/${folder}/**`),
    ignores: TESTS,
    rules: {
      'no-restricted-globals': [
        'error',
        ...['process', 'Buffer', 'require', 'fetch', 'window', 'document', 'globalThis', 'console'],
        ...['performance', 'crypto', 'setTimeout', 'setInterval', 'setImmediate'],
      ],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now' },
        { object: 'Math', property: 'random' },
      ],
      'no-restricted-syntax': [
        'error',
        { selector: 'NewExpression[callee.name="Date"][arguments.length=0]', message: 'Take `now` as an argument.' },
        { selector: 'ImportExpression', message: IMPURE },
      ],
    },
  },
);
