import { expect, test } from 'vitest';
import { globMatcher, wildcardMatcher } from './glob';

test.each([
  ['apps', 'apps', true, true],
  ['app', 'apps', false, false],
  ['*/shop/*', 'Kustomization/shop/cart', true, true],
  ['a*a', 'a', false, false],
  ['*.yaml', 'a-yaml', false, false],
  ['v?', 'v1', true, false],
  ['v[0-9]', 'v1', true, false],
  ['v[!0-9]', 'v1', false, false],
  ['*[0-9]', 'v[0-9]', false, true],
  ['[z-a]', 'b', false, false],
])('%s against %s is %s as a glob, and %s where only * is special', (pattern, text, asGlob, asWildcard) => {
  expect([globMatcher(pattern)(text), wildcardMatcher(pattern)(text)]).toEqual([asGlob, asWildcard]);
});
