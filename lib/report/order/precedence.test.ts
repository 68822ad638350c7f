import { expect, test } from 'vitest';
import { caseReport } from '@/test/support/cases';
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
  [[...APART, WAITS, 'apps dependsOn data'], /^Remove the readyExpr from/],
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

test('does not advise wait: true where a child of that Kustomization depends on it', () => {
  const edges = [...APART, 'child appliedBy data', 'child dependsOn data', DEPENDS];
  expect(plain(ask(edges, 'hr/db', 'hr/api').install.remedy)).toMatch(/^Add HelmRelease db to the dependsOn/);
  expect(plain(ask(edges, 'hr/db', 'hr/api').update.remedy)).toBe(
    'Add HelmRelease db to the healthChecks of Kustomization data; wait: true would be a deadlock.',
  );
});

test('gives no advice where the first needs what the second makes', () => {
  expect(ask(['a needs b'], 'a', 'b').install).toMatchObject({ answer: 'unordered', remedy: undefined });
});

test('advises nothing that closes a loop through the Kustomizations above', () => {
  const { remedy } = ask([...APART, 'data dependsOn apps'], 'hr/db', 'hr/api').update;
  expect(plain(remedy)).toMatch(/two sibling Kustomizations/);
});

test.each(['workspace-false-green', 'workspace-in-chart'])(
  '%s: a check that proves nothing takes an expression',
  (name) => {
    const report = caseReport(name);
    const later = report.edges.find(({ type }) => type === 'dependsOn').from;
    const { answer, remedy } = precedence(report, 'Workspace.app.terraform.io/terraform/test-env', later).install;
    expect([answer, plain(remedy)]).toEqual(['unordered', expect.stringContaining('healthCheckExprs')]);
    expect(plain(remedy)).not.toContain('Set wait: true');
  },
);

test('what waits for something that does not exist never starts', () => {
  const graph = graphOf(['b dependsOn a', 'a dependsOn gone', 'd dependsOn c'], { gone: 'missing' });
  const answer = (first, second) => precedence(graph, wiredId(first), wiredId(second)).install.answer;
  expect([answer('a', 'b'), answer('b', 'a'), answer('gone', 'a'), answer('c', 'd')]).toEqual([
    'never',
    'never',
    'never',
    'guaranteed',
  ]);
});

test("a parent that takes in a child's files voids the order of those, and of nothing else", () => {
  const graph = {
    ...graphOf(['b dependsOn a', 'b appliedBy root', 'hr/web appliedBy b', 'c dependsOn b']),
    findings: [{ code: 'order-bypassed', severity: 'warning', nodes: ['root', 'b'].map(wiredId) }],
  };
  const [own, applied, next] = ['b', 'hr/web', 'c'].map(
    (second) => precedence(graph, wiredId('a'), wiredId(second)).install,
  );
  expect([own.answer, applied.answer, next.answer]).toEqual(['unordered', 'unordered', 'guaranteed']);
  expect(plain(own.words)).toContain('Kustomization root also applies the files of Kustomization b');
});

test('an object with a second applier starts as soon as either has applied it', () => {
  const edges = [...APART, WAITS, DEPENDS, 'hr/api appliedBy other'];
  expect(ask(edges, 'hr/db', 'hr/api').install.answer).toBe('unordered');
  expect(ask([...edges, 'other dependsOn data'], 'hr/db', 'hr/api').install.answer).toBe('guaranteed');
});
