import { expect, test } from 'vitest';
import { graphOf, wiredId } from '@/test/support/wired-graph';
import { plain } from '../../base/sentence';
import { precedence } from './precedence';

const ask = (edges, first, second) => precedence(graphOf(edges), wiredId(first), wiredId(second));

const TOGETHER = ['hr/db appliedBy apps', 'hr/api appliedBy apps'];
const APART = ['hr/db appliedBy data', 'hr/api appliedBy apps', 'data source git/repo', 'apps source git/repo'];
const WAITS = 'data healthCheck hr/db';
const DEPENDS = 'apps dependsOn data checksRevision';

test.each([
  [
    'releases joined by dependsOn',
    [...TOGETHER, 'hr/api dependsOn hr/db'],
    'hr/db',
    'hr/api',
    'guaranteed',
    'unordered',
  ],
  [
    'releases in Kustomizations that wait and depend',
    [...APART, WAITS, DEPENDS],
    'hr/db',
    'hr/api',
    'guaranteed',
    'guaranteed',
  ],
  ['the same, asked the wrong way round', [...APART, WAITS, DEPENDS], 'hr/api', 'hr/db', 'reversed', 'reversed'],
  ['the same without the wait', [...APART, DEPENDS], 'hr/db', 'hr/api', 'unordered', 'unordered'],
  [
    'the same with a check that proves nothing',
    [...APART, `${WAITS} weak`, DEPENDS],
    'hr/db',
    'hr/api',
    'unordered',
    'unordered',
  ],
  ['Kustomizations with no revision check', ['b dependsOn a'], 'a', 'b', 'guaranteed', 'unordered'],
  ['a parent and its release', TOGETHER, 'apps', 'hr/db', 'partly', 'partly'],
  ['a parent and its Kustomization', ['b appliedBy a'], 'a', 'b', 'partly', 'unordered'],
  ['a release and the parent that waits for it', [...APART, WAITS], 'hr/db', 'data', 'partly', 'partly'],
  ['a need that nobody declared', ['b needs hr/crds'], 'hr/crds', 'b', 'unordered', 'unordered'],
  [
    'the members of a cycle',
    ['a dependsOn b checksRevision', 'b dependsOn a checksRevision'],
    'a',
    'b',
    'cycle',
    'cycle',
  ],
])('%s', (_, edges, first, second, install, update) => {
  expect(ask(edges, first, second)).toMatchObject({ install: { answer: install }, update: { answer: update } });
});

test('a guarantee names its edges', () => {
  const { steps } = ask([...APART, WAITS, DEPENDS], 'hr/db', 'hr/api').update;
  expect(steps.map(({ id }) => id)).toEqual(['hr/db', 'data', 'apps', 'hr/api'].map(wiredId));
  expect(steps.map(({ via }) => via?.type)).toEqual([undefined, 'healthCheck', 'dependsOn', 'appliedBy']);
});

test('says why dependsOn does not order two releases in one commit, and what would', () => {
  const { words, remedy } = ask([...TOGETHER, 'hr/api dependsOn hr/db'], 'hr/db', 'hr/api').update;
  expect(plain(words)).toContain('The dependsOn of a HelmRelease has no revision check');
  expect(plain(remedy)).toMatch(/two sibling Kustomizations on the same source: the first with wait: true/);
});

test.each([
  [APART, 'Set wait: true on Kustomization data. Add Kustomization data to the dependsOn of Kustomization apps.'],
  [[...APART, DEPENDS], 'Set wait: true on Kustomization data.'],
  [[...APART, WAITS, 'apps dependsOn data'], /^Take the readyExpr off/],
  [[...APART.slice(0, 3), 'apps source git/other', WAITS, 'apps dependsOn data'], /^Give .* the same source/],
  [[...APART, 'apps appliedBy data'], /two sibling Kustomizations/],
])('advises only what is lacking: %#', (edges, advice) => {
  const remedy = plain(ask(edges, 'hr/db', 'hr/api').update.remedy);
  if (typeof advice === 'string') expect(remedy).toBe(advice);
  else expect(remedy).toMatch(advice);
});

test('gives no advice that would close a cycle', () => {
  expect(ask(['a dependsOn b'], 'a', 'b').update).toMatchObject({ answer: 'unordered', remedy: undefined });
});
