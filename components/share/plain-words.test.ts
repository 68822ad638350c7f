import { expect, it } from 'vitest';
import { summariseStatus } from '@/lib/api/status-summary';
import { makeScope, scope } from '@/lib/report/scope/scope';
import { caseReport } from '@/test/support/cases';
import { whatIsAffected } from './plain-words';

it('names what is affected from the top of the chain down', () => {
  const slices = [{ nodes: ['Kustomization/flux-system/apps'] }];
  const report = scope(caseReport('deep-chain'), makeScope({ rights: 'all', bearer: true, slices }));
  expect(whatIsAffected(summariseStatus({ connection: { state: 'live' }, report }))).toEqual([
    'apps, configs, controllers and cert-manager.',
    'Updates are held up: 5 of 5 objects here are not ready.',
  ]);
});
