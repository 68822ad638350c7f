import nextVitals from 'eslint-config-next/core-web-vitals';
import importPlugin from 'eslint-plugin-import';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

/** The folders of `lib`. Each imports only those before it. */
const FOLDERS = [
  ...['base', 'kube', 'flux', 'report', 'analysis', 'render'],
  ...['common', 'api'],
  ...['inputs', 'engine', 'store', 'access', 'history', 'share', 'notify', 'cli', 'mcp', 'server'],
];
const upTo = (last) => FOLDERS.slice(0, FOLDERS.indexOf(last) + 1);

const PURE_FOLDERS = upTo('render');
const BROWSER_FOLDERS = upTo('api');
const PURE_LIBRARIES = ['@marcbachmann/cel-js', 'fastest-levenshtein', 'js-yaml', 're2js'];
const TESTS = ['**/*.test.{ts,tsx}', 'test/**', 'e2e/**'];
const IMPURE = 'The pure folders use nothing but one another and pure libraries.';

const FLUX_KIND = [
  ...['Kustomization', 'HelmRelease', 'HelmChart', '(Git|OCI|Helm)Repository', 'Bucket', 'ExternalArtifact'],
  ...['ArtifactGenerator', 'FluxInstance', 'ResourceSet', 'ResourceSetInputProvider', 'Terraform'],
].join('|');
// A selector's pattern cannot hold a slash.
const KIND_NAME = String.raw`Literal[value=/^(${FLUX_KIND})\u002F?$/]`;
const KIND_COMPARISONS = [
  'BinaryExpression[operator=/^[!=]==?$/]',
  'SwitchCase',
  'CallExpression[callee.property.name="startsWith"]',
].map((parent) => ({
  selector: `${parent} > ${KIND_NAME}`,
  message: 'Use a predicate or a trait from lib/flux/kinds, not the name of a kind.',
}));

const PURE_SYNTAX = [
  { selector: 'NewExpression[callee.name="Date"][arguments.length=0]', message: 'Take `now` as an argument.' },
  { selector: 'ImportExpression', message: IMPURE },
];

const mayImport = (target, folders) => ({
  target,
  from: 'lib',
  except: folders,
  message: `${target} imports only ${folders.join(', ')}.`,
});

const ZONES = [
  ...FOLDERS.map((folder) => mayImport(`lib/${folder}`, upTo(folder))),
  mayImport('components', BROWSER_FOLDERS),
  mayImport('app', FOLDERS),
  { target: 'lib', from: 'components' },
  { target: ['lib', 'components'], from: 'app' },
  { target: ['lib', 'components', 'app'], from: ['test', 'e2e', 'bench', 'scripts'] },
];

const refuseImports = (regex, message) => ({ 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] });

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
    files: ['{lib,components,app}/**/*.{ts,tsx}'],
    ignores: TESTS,
    plugins: { import: importPlugin },
    settings: { 'import/resolver': { typescript: true } },
    rules: {
      'import/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones: ZONES }],
      'no-restricted-syntax': ['error', ...KIND_COMPARISONS],
    },
  },
  {
    files: ['lib/api/**', 'components/**'],
    ignores: TESTS,
    rules: refuseImports('^node:', 'This code runs in the browser.'),
  },
  {
    files: ['lib/engine/**'],
    ignores: TESTS,
    rules: {
      ...refuseImports('^(node:http[s2]?$|next(/|$))', 'The engine knows no HTTP.'),
      'no-restricted-globals': ['error', 'Request', 'Response', 'Headers', 'fetch'],
    },
  },
  {
    files: PURE_FOLDERS.map((folder) => `lib/${folder}/**`),
    ignores: TESTS,
    rules: {
      ...refuseImports(`^(?!\\.|@/|(${PURE_LIBRARIES.join('|')})$)`, IMPURE),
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
      'no-restricted-syntax': ['error', ...PURE_SYNTAX, ...KIND_COMPARISONS],
    },
  },
  { files: ['lib/flux/kinds/**'], ignores: TESTS, rules: { 'no-restricted-syntax': ['error', ...PURE_SYNTAX] } },
);
