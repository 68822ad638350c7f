import { readdirSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hasApiServer, startApiServer } from '@/test/support/api-server';
import { casePath } from '@/test/support/cases';
import { folderOf } from '@/test/support/checkout';
import { timeless } from '@/test/support/cluster-report';
import { runHoldup } from '@/test/support/holdup';
import { mayRead } from '@/test/support/kube/rbac';
import { hasTools } from '@/test/support/tools';

const reportFrom = async (...flags: string[]) =>
  timeless(JSON.parse((await runHoldup(['status', '--json', ...flags])).stdout));

describe.skipIf(!hasApiServer())('a real cluster', () => {
  let api;
  beforeAll(async () => {
    api = await startApiServer({ users: { dev: [] } });
  });
  afterAll(() => api?.stop());

  async function expectSameFromSnapshot(kubeconfig: string) {
    const file = path.join(folderOf({}), 'prod.yaml.gz');
    expect((await runHoldup(['snapshot', '--kubeconfig', kubeconfig, '-o', file])).code).toBe(0);
    const report = await reportFrom('--from', file);
    expect(report).toEqual(await reportFrom('--kubeconfig', kubeconfig));
    return report;
  }

  test.each(['deep-chain', 'webhook-down', 'input-missing'])(
    'in %s gives the Report that its snapshot gives',
    async (name) => {
      await api.loadCase(name);
      expect((await expectSameFromSnapshot(api.kubeconfig)).causes).not.toEqual([]);
    },
  );

  test('does so too where kinds are forbidden', async () => {
    await api.loadCase('deep-chain');
    await api.grant({ user: 'dev', rules: [mayRead(['kustomize.toolkit.fluxcd.io'])].flat() });
    expect((await expectSameFromSnapshot(api.kubeconfigFor('dev'))).blindSpots).not.toEqual([]);
  });

  test.skipIf(!hasTools('kustomize'))('is explained by its checkout', async () => {
    await api.loadCase('parent-bypasses-order');
    const { causes, findings } = await reportFrom(
      '--kubeconfig',
      api.kubeconfig,
      '--repo',
      casePath('parent-bypasses-order', 'repo'),
    );
    expect(causes.map(({ nodes }) => nodes)).toEqual([['Kustomization/flux-system/flux-system']]);
    expect(findings.find(({ code }) => code === 'order-bypassed').fix).toContain('cluster/kustomization.yaml');
  });
});

test('a snapshot that cannot be written says why, and leaves nothing behind', async () => {
  const folder = folderOf({ 'taken/file': '' });
  const run = await runHoldup(['snapshot', '--from', casePath('healthy'), '-o', path.join(folder, 'taken')]);
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining('Cannot write') });
  expect(readdirSync(folder)).toEqual(['taken']);
});
