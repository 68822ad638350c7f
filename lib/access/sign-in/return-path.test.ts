import fc from 'fast-check';
import { expect, it } from 'vitest';
import { returnPath } from './return-path';

it('keeps a page of Holdup with its query', () => {
  const page = '/holdup/clusters/arn%3Aaws%2Fprod?node=Kustomization%2Fa%2Fb';
  expect(returnPath(page, '/holdup')).toBe(page);
});

it('drops a query that would not fit in a cookie', () => {
  expect(returnPath(`/clusters/a?q=${'x'.repeat(4000)}`, '')).toBe('/clusters/a');
});

it.each([null, 'https://other.example', '//other.example', '/\\other.example', '/.//other.example', '/auth/sign-in'])(
  'goes home instead of to %s',
  (asked) => expect(returnPath(asked, '')).toBe('/'),
);

it('never leaves the origin or the base path', () => {
  const piece = fc.constantFrom('/', '\\', '.', '..', '%2e', '\t', '\n', '@', ':', '?', '#', 'holdup', 'other.example');
  const asked = fc.array(piece).map((pieces) => `/${pieces.join('')}`);
  fc.assert(
    fc.property(asked, fc.constantFrom('', '/holdup'), (path, base) => {
      const { href } = new URL(returnPath(path, base), 'https://holdup.example.com/auth/callback');
      return href.startsWith(`https://holdup.example.com${base}/`);
    }),
    { seed: 6, numRuns: 3000 },
  );
});
