import { expect, it } from 'vitest';
import { ks, live, notReady } from '@/test/support/objects';

const fixFor = (account) => {
  const message = `configmaps "x" is forbidden: User "system:serviceaccount:ns:${account}" cannot patch resource "configmaps" in API group "" in the namespace "ns"`;
  return live([ks('a', {}, notReady('ReconciliationFailed', message))]).cause.fix;
};

it('offers a role binding for a service account of its own, and never for the default one', () => {
  expect(fixFor('deployer')).toContain('kubectl create rolebinding deployer-reconciler');
  expect(fixFor('default')).toContain('spec.serviceAccountName');
  expect(fixFor('default')).not.toContain('kubectl create');
});
