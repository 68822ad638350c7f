import { load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { applied, checks, hr, inventory, ks, live, on } from '@/test/support/objects';

const fixOf = (objects, code) => live(objects).report.findings.find((finding) => finding.code === code);
const pasted = ({ parts }) => parts.fix.flatMap(({ yaml }) => (yaml ? load(yaml).spec : []));
const usesNamespace = (spec = {}) => ks('user', spec, applied(inventory('team_rule__ConfigMap')));
const makesNamespace = (spec = {}) => ks('maker', spec, applied(inventory('_team__Namespace')));

it('advises a dependsOn on what makes a namespace, unless that already waits for the user, however indirectly', () => {
  expect(pasted(fixOf([usesNamespace(), makesNamespace()], 'undeclared-dependency'))).toEqual([on('maker')]);
  const finding = fixOf(
    [usesNamespace(), ks('middle', on('user')), makesNamespace(on('middle'))],
    'undeclared-dependency',
  );
  expect([pasted(finding), finding.fix]).toEqual([[], expect.stringContaining('deadlock')]);
});

it('advises no dependsOn between two that each need something of the other', () => {
  const one = ks('one', {}, applied(inventory('_a__Namespace', 'b_x__ConfigMap')));
  const two = ks('two', {}, applied(inventory('_b__Namespace', 'a_x__ConfigMap')));
  expect(
    live([one, two])
      .report.findings.filter(({ code }) => code === 'undeclared-dependency')
      .map(pasted),
  ).toEqual([[], []]);
});

it('advises wait: true only where no child depends on its parent', () => {
  const cluster = (child) => {
    const release = hr('db');
    return [ks('parent', {}, applied(inventory(release, child))), release, child, ks('other', on('parent'))];
  };
  expect(pasted(fixOf(cluster(ks('child')), 'ungated-dependency'))).toEqual([{ wait: true }]);
  const finding = fixOf(cluster(ks('child', on('parent'))), 'ungated-dependency');
  expect([pasted(finding), finding.fix]).toEqual([[], expect.stringContaining('healthChecks')]);
});

it('offers a near miss only where naming it would help', () => {
  const adviceWith = (apps, infra) => fixOf([ks('apps', apps), ks('infrastructure', infra)], 'dangling-dependency');
  expect(pasted(adviceWith(on('infrastucture'), {}))).toEqual([on('infrastructure')]);
  expect(adviceWith(on('infrastucture'), on('apps')).fix).toMatch(/^Remove .* would be a deadlock.$/);
  expect(adviceWith(on('infrastucture', 'infrastructure'), {}).fix).toMatch(/^Remove .* already names/);
});

it('does not offer to turn on health checks that could never pass', () => {
  const adviceWith = (other) => fixOf([ks('a', { wait: true, ...checks(other) }), other], 'ignored-health-checks');
  expect(pasted(adviceWith(ks('b')))).toEqual([{ wait: false }]);
  expect(pasted(adviceWith(ks('b', on('a'))))).toEqual([]);
});

describe('advice that takes objects out of an applier', () => {
  const data = 'ns_data__PersistentVolumeClaim';
  const nested = (prune) => {
    const child = ks('child', { prune: true, ...on('first') }, applied(inventory(data)));
    return [ks('parent', { prune }, applied(inventory(child, data))), child, ks('first')];
  };

  it.each(['order-bypassed', 'multiple-owners'])('of %s says to turn pruning off first', (code) => {
    expect(fixOf(nested(true), code).fix).toContain('out of Kustomization ns/parent, set prune: false');
    expect(fixOf(nested(false), code).fix).not.toContain('prune');
  });

  it('knows that a release has no prune field', () => {
    const releases = ['a', 'b'].map((name) => hr(name, {}, applied(inventory(data))));
    const { fix } = fixOf(releases, 'multiple-owners');
    expect(fix).toContain('helm.sh/resource-policy: keep');
    expect(fix).not.toContain('prune');
  });
});
