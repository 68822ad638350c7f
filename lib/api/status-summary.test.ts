import { expect, it } from 'vitest';
import { makeScope, scope } from '@/lib/report/scope/scope';
import { caseNames, caseReport } from '@/test/support/cases';
import { summariseStatus } from './status-summary';

const LIVE = { connection: { state: 'live' } };
const APPS = 'Kustomization/flux-system/apps';
const summary = (report, ...slices) =>
  summariseStatus({ ...LIVE, report: scope(report, makeScope({ rights: 'all', bearer: true, slices })) });

it.each([
  ['deep-chain', {}, 'needs-action', 'apps is waiting on cert-manager'],
  ['deep-chain', { object: APPS }, 'needs-action', "apps is waiting on the platform's configs"],
  [
    'deep-chain',
    { object: APPS, followChains: true },
    'needs-action',
    "apps is waiting on the platform's cert-manager",
  ],
  [
    'deep-chain',
    { object: 'HelmRelease/certs/cert-manager' },
    'needs-action',
    'cert-manager is waiting on its Deployment',
  ],
  ['deep-chain', { nodes: ['Deployment.apps/certs/cert-manager'] }, 'needs-action', 'cert-manager has failed'],
  ['deep-chain', { namespaces: ['absent'] }, 'unknown', 'Nothing matches'],
  ['depends-on-cycle', {}, 'deadlock', /^\S+ is stuck in a deadlock$/],
  ['health-check-running', {}, 'self-heals', /^\S+ is waiting on /],
  ['healthy', {}, 'ready', /^All \d+ objects are ready$/],
])('%s through %j', (name, slice, verdict, sentence) => {
  const result = summary(caseReport(name), slice);
  expect(result.verdict).toMatch(verdict);
  if (typeof sentence === 'string') expect(result.sentence).toBe(sentence);
  else expect(result.sentence).toMatch(sentence);
});

it.each(caseNames)('calls an object of %s ready only when it is, and hopeful only when its causes are', (name) => {
  const report = caseReport(name);
  for (const { id, state } of report.nodes) {
    const { verdict } = summary(report, { object: id, followChains: true });
    if (state !== 'ready') expect(verdict, id).not.toMatch(/ready|at-risk/);
    const stuck = report.causes.some(({ outlook, blocks }) => outlook !== 'self-heals' && blocks.includes(id));
    if (stuck) expect(verdict, id).toMatch(/needs-action|deadlock/);
  }
});

it('is not ready with a blind spot, a refusal or no Report', () => {
  const report = caseReport('healthy');
  const views = [
    { ...LIVE, report: { ...report, blindSpots: [{ kind: 'HelmRelease', namespace: '', rbacRule: '' }] } },
    { ...LIVE, refusal: { status: 403, message: 'No rights.' } },
    { connection: { state: 'failed' } },
  ];
  expect(views.map((view) => summariseStatus(view).verdict)).toEqual(['unknown', 'unknown', 'unknown']);
});

it('lets an unread Secret pass, but not a Flux object that is out of sight', () => {
  const report = caseReport('healthy');
  const withUnseen = (group, kind) => {
    const unseen = { id: `${kind}/a/b`, group, kind, namespace: 'a', name: 'b', state: 'unknown' };
    return summariseStatus({ ...LIVE, report: { ...report, nodes: [...report.nodes, unseen] } }).verdict;
  };
  expect(withUnseen('', 'Secret')).toBe('ready');
  expect(withUnseen('source.toolkit.fluxcd.io', 'GitRepository')).toBe('unknown');
});

it('counts from when the wait began, not from an older cause', () => {
  const report = caseReport('deep-chain');
  const since = '2030-01-01T00:00:00.000Z';
  const nodes = report.nodes.map((node) => (node.state === 'blocked' ? { ...node, since } : node));
  expect(summariseStatus({ ...LIVE, report: { ...report, nodes } }).since).toBe(since);
});
