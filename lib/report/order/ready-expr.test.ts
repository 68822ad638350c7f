import fc from 'fast-check';
import { expect, it } from 'vitest';
import { analyseObjects, caseObjects } from '@/test/support/cases';
import { applied, git, inventory, ks, KS, live, on, resourceSet } from '@/test/support/objects';
import { plain } from '../../base/sentence';
import { orderOf } from './order';
import { precedence } from './precedence';

const SAME_LABEL = 'dep.metadata.labels.version == self.metadata.labels.version';
const IS_READY = `dep.status.conditions.filter(e, e.type == 'Ready').all(e, e.status == 'True')`;

const when = (name, readyExpr) => ({ dependsOn: [{ name, readyExpr }] });
const reportOf = (...objects) => live([git(), ...objects]).report;
const cyclesFound = ({ findings }) =>
  findings.filter(({ code }) => code === 'cycle').map(({ nodes }) => nodes.toSorted());

it('a readyExpr on labels alone guarantees no order, but counts in the waves', () => {
  const { report } = analyseObjects(caseObjects('ready-expr'));
  const [backend, frontend] = ['backend', 'frontend'].map((name) => `Kustomization/flux-system/${name}`);
  const { install, update } = precedence(report, backend, frontend);
  expect([install.answer, update.answer]).toEqual(['unordered', 'unordered']);
  expect(plain(install.words)).toContain('replaces the check for Ready');
  expect(plain(update.remedy)).toContain('Remove the readyExpr from');
  const waveOf = (id) => orderOf(report).waves.findIndex((wave) => wave.includes(id));
  expect(waveOf(frontend)).toBe(waveOf(backend) + 1);
});

it.each([
  [IS_READY, 'guaranteed'],
  [`${SAME_LABEL} && ${IS_READY}`, 'guaranteed'],
  [`${SAME_LABEL} || ${IS_READY}`, 'unordered'],
  [`!${IS_READY}`, 'unordered'],
  [IS_READY.replace('dep.', 'self.'), 'unordered'],
  [IS_READY.replace('Ready', 'Healthy'), 'unordered'],
  ['has(dep.status)', 'unordered'],
])('with %s a first install is %s', (expression, answer) => {
  const report = reportOf(ks('a'), ks('b', when('a', expression)));
  expect(precedence(report, KS('a'), KS('b')).install.answer).toBe(answer);
});

it('of a kind that is not Flux’s, what it asks of the status is what ready means', () => {
  const entry = { apiVersion: 'example.com/v1', kind: 'Database', name: 'db', namespace: 'ns', ready: true };
  const answerWith = (readyExpr) => {
    const report = reportOf(resourceSet('set', { dependsOn: [{ ...entry, readyExpr }] }));
    return precedence(report, 'Database.example.com/ns/db', 'ResourceSet/ns/set').install.answer;
  };
  expect(answerWith(`status.phase == 'Running'`)).toBe('guaranteed');
  expect(answerWith('has(metadata.labels)')).toBe('unordered');
});

it.each([
  [SAME_LABEL, []],
  [IS_READY, [[KS('a'), KS('b')]]],
])('a loop through %s has the cycles %j', (expression, cycles) => {
  const report = reportOf(ks('a', on('b')), ks('b', when('a', expression)));
  expect([orderOf(report).cycles, cyclesFound(report)]).toEqual([cycles, cycles]);
});

it('an entry is not redundant when it has a readyExpr, or when the other way has one that may pass sooner', () => {
  const redundant = (ofB, lastOfC) =>
    orderOf(reportOf(ks('a'), ks('b', ofB), ks('c', { dependsOn: [{ name: 'b' }, lastOfC], sourceRef: undefined })))
      .redundant.length;
  expect(redundant(on('a'), { name: 'a' })).toBe(1);
  expect(redundant(when('a', IS_READY), { name: 'a' })).toBe(1);
  expect(redundant(when('a', SAME_LABEL), { name: 'a' })).toBe(0);
  expect(redundant(on('a'), { name: 'a', readyExpr: IS_READY })).toBe(0);
});

it('on random graphs, the order and the findings name the same cycles', () => {
  const member = fc.record({
    dependency: fc.option(fc.nat(4)),
    readyExpr: fc.constantFrom(undefined, undefined, SAME_LABEL, IS_READY),
    parent: fc.option(fc.nat(4)),
    wait: fc.boolean(),
  });
  let cycles = 0;
  const property = fc.property(fc.array(member, { minLength: 5, maxLength: 5 }), (members) => {
    const childrenOf = (n) =>
      members.flatMap(({ parent }, child) =>
        parent === n && child > n ? `ns_k${child}_kustomize.toolkit.fluxcd.io_Kustomization` : [],
      );
    const report = reportOf(
      ...members.map(({ dependency, readyExpr, wait }, n) => {
        const spec = { wait, ...(dependency !== null && when(`k${dependency}`, readyExpr)) };
        return ks(`k${n}`, spec, applied(inventory(...childrenOf(n))));
      }),
    );
    expect(orderOf(report).cycles.toSorted()).toEqual(cyclesFound(report).sort());
    cycles += cyclesFound(report).length;
  });
  fc.assert(property, { seed: 6, numRuns: 400 });
  expect(cycles).toBeGreaterThan(100);
});
