import { execFileSync } from 'node:child_process';
import { load } from 'js-yaml';
import { expect, it } from 'vitest';
import { reconcileCommand } from './commands';
import { commitUrl } from './revision';
import { matchesSelector, parseSelector } from '../kube/selector';
import { dependsOnYaml } from './snippets';

const named = (name) => ({ group: 'kustomize.toolkit.fluxcd.io', kind: 'Kustomization', namespace: 'ns', name });

it.each(["it's $(echo x); `y` > z", 'a b', 'no', '0123'])(
  'the name %s stays one word in a command and in YAML',
  (name) => {
    const words = execFileSync('sh', ['-c', `flux() { printf '%s\\n' "$@"; }; ${reconcileCommand(named(name))}`], {
      encoding: 'utf8',
    });
    expect(words.trim().split('\n')).toEqual(['reconcile', 'ks', name, '-n', 'ns']);
    expect(load(dependsOnYaml(named('a'), named(name)))).toEqual({ spec: { dependsOn: [{ name }] } });
  },
);

const SHA = 'a'.repeat(40);

it.each([
  ['ssh://git@github.com:22/org/repo.git', `https://github.com/org/repo/commit/${SHA}`],
  ['https://***@gitlab.example.com/a/b/c', `https://gitlab.example.com/a/b/c/-/commit/${SHA}`],
  ['javascript://example.com/%0Aalert', undefined],
])('a commit of %s is at %s', (url, page) => expect(commitUrl(url, `main@sha1:${SHA}`)).toBe(page));

it.each([
  ['team=shop,tier in (web, db)', true],
  ['team!=shop', false],
  ['!owner,tier', true],
  ['tier notin (web)', false],
  ['constructor', false],
])('the selector %s gives %s', (selector, result) =>
  expect(matchesSelector(parseSelector(selector), { team: 'shop', tier: 'web' })).toBe(result),
);

it('a bad selector names its bad term', () =>
  expect(() => parseSelector('a=b,c>1')).toThrow('"c>1" is not a label requirement'));
