import { expect, it } from 'vitest';
import { caseNames, caseObjects } from '@/test/support/cases';
import { deployment, git, hr, ks, notReady, object, resourceSet, terraform } from '@/test/support/objects';
import { maskCredentials } from '../kube/credentials';
import { trim } from './trim';

it.each([
  ['Helm values', hr('a', { values: { x: 'MARKER' }, postRenderers: ['MARKER'] })],
  ['variables and patches', ks('a', { postBuild: { substitute: { x: 'MARKER' } }, patches: [{ patch: 'MARKER' }] })],
  [
    'the last applied configuration',
    ks('a', {}, undefined, { annotations: { 'kubectl.kubernetes.io/last-applied-configuration': 'MARKER' } }),
  ],
  ['managedFields', ks('a', {}, undefined, { managedFields: [{ manager: 'MARKER', fieldsV1: {} }] })],
  [
    'a password in a URL',
    git(
      'a',
      { url: 'https://me:MARKER@example.com/x' },
      notReady('No', "unable to clone 'https://me:MARKER@example.com/x'"),
    ),
  ],
  ['templates and inputs', resourceSet('a', { inputs: [{ x: 'MARKER' }], resourcesTemplate: 'MARKER' })],
  ['Terraform variables', terraform('a', { vars: [{ value: 'MARKER' }] })],
  ['the data of a ConfigMap', { ...object('v1', 'ConfigMap', 'a'), data: { x: 'MARKER' } }],
  [
    'the environment of a workload',
    { ...deployment('a'), spec: { template: { spec: { containers: [{ env: [{ value: 'MARKER' }] }] } } } },
  ],
  [
    "a custom resource's credentials and outputs",
    object('example.io/v1', 'Thing', 'a', { adminPassword: 'MARKER' }, { outputs: [{ value: 'MARKER' }] }),
  ],
  ["Helm's log", { ...object('v1', 'Event', 'a'), message: 'failed\n\nLast Helm logs:\n\nMARKER' }],
])('drops %s', (_, raw) => {
  expect(JSON.stringify(trim(raw))).toContain('"name":"a"');
  expect(JSON.stringify(trim(raw))).not.toContain('MARKER');
});

it('keeps nothing of a Secret', () => expect(trim(object('v1', 'Secret', 'a'))).toBeUndefined());

it('changes nothing the second time', () => {
  const once = caseNames.flatMap((name) => caseObjects(name)).map(trim);
  expect(once.map(trim)).toEqual(once);
});

it.each([
  ['https://me:p@ss@example.com/x', 'https://***@example.com/x'],
  ['https://token@example.com', 'https://***@example.com'],
  ['parse "https://me:a/b@example.com": bad', 'parse "https://***@example.com": bad'],
  ['https://example.com/x?access_token=abc&a=1', 'https://example.com/x?access_token=***&a=1'],
  ['Authorization: Bearer abc123abc123abc123', 'Authorization: Bearer ***'],
  ['ssh://git@example.com/x', 'ssh://git@example.com/x'],
  ['oci://example.com:5000/chart@sha256:abc', 'oci://example.com:5000/chart@sha256:abc'],
  ['oci://example.com/chart:1@sha256:abc main@sha1:abc', 'oci://example.com/chart:1@sha256:abc main@sha1:abc'],
])('masks %s as %s', (text, masked) => expect(maskCredentials(text)).toBe(masked));
