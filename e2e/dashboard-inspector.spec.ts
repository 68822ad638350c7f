import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { card, caseFile, causeCards, expect, inspector, openView, section, test, visit } from './screen';

const objectsOf = (name: string) => load(readFileSync(caseFile(name), 'utf8')).items;

test('it shows the chain, what is held up and the status, and copies the chain', async ({
  page,
  context,
  serveShared,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await visit(page, await serveShared(['--from', caseFile('deep-chain')]), {
    node: 'Kustomization/flux-system/controllers',
  });
  await expect(inspector(page).getByRole('list', { name: 'Chain' }).getByRole('listitem')).toContainText([
    /controllers.*health-checks/,
    /cert-manager HelmRelease/,
    /cert-manager Deployment.*Failed/,
  ]);
  await expect((await section(page, 'Holds up')).getByRole('link')).toHaveText(['configs', 'apps']);
  await expect(await section(page, 'Conditions')).toContainText(/Ready=(False|Unknown)/);
  await expect((await section(page, 'Events')).getByRole('listitem').first()).toBeVisible();
  await expect(await section(page, 'Inventory')).toContainText('HelmRelease · certs');

  await inspector(page).getByRole('button', { name: 'Copy as Markdown' }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain('1. `Kustomization/flux-system/controllers` (blocked), health-checks');
  await inspector(page).getByRole('link', { name: 'apps' }).click();
  await expect(inspector(page).getByRole('heading', { name: 'apps' })).toBeVisible();
});

test('it links the commit, and masks values and credentials in the YAML', async ({ page, serve, dumpOf }) => {
  const objects = objectsOf('deep-chain');
  const source = objects.find(({ kind }) => kind === 'GitRepository');
  source.spec.url = 'https://deploy:hunter2@github.com/example/fleet.git';
  objects.find(({ kind }) => kind === 'HelmRelease').spec.values = { password: 'hunter2' };
  const holdup = await serve(['--from', dumpOf(objects)]);

  await visit(page, holdup, { node: 'Kustomization/flux-system/apps' });
  const revision = await section(page, 'Revision');
  await expect(revision).toContainText(/Applied.*Available/);
  const commit = source.status.artifact.revision.split(':')[1];
  await expect(revision.locator('a[target]').last()).toHaveAttribute(
    'href',
    `https://github.com/example/fleet/commit/${commit}`,
  );

  for (const node of ['GitRepository/flux-system/flux-system', 'HelmRelease/certs/cert-manager']) {
    await visit(page, holdup, { node });
    await expect(await section(page, 'YAML')).toContainText(`kind: ${node.split('/')[0]}`);
    expect(await page.content()).not.toContain('hunter2');
  }
});

test('it sets an expression beside the values that it read', async ({ page, serve }) => {
  await visit(page, await serve(['--from', caseFile('ready-expr')]), { node: 'Kustomization/flux-system/frontend' });
  const expressions = await section(page, 'Expressions');
  await expect(expressions).toContainText(/readyExpr of frontend, read on backend.*Gives false/s);
  await expect(expressions.getByRole('term').filter({ hasText: 'dep.metadata.labels.version' })).toBeVisible();
});

test('text from a cluster stays text', async ({ page, serve, dumpOf }) => {
  const hostile = '</script><img src=x onerror=alert(1)><a href=javascript:alert(2)>';
  const objects = objectsOf('source-never-fetched');
  const source = objects.find(({ kind, metadata }) => kind === 'GitRepository' && metadata.name === 'team');
  for (const condition of source.status.conditions) condition.message = hostile;
  objects.find(({ kind, metadata }) => kind === 'Kustomization' && metadata.name === 'apps').metadata.name =
    '<img src=y>"';
  const alerts = [];
  page.on('dialog', (dialog) => alerts.push(dialog.message()));

  await visit(page, await serve(['--from', dumpOf(objects)]));
  await expect(causeCards(page)).toContainText(hostile);
  await page.locator('[data-card]', { hasText: '<img src=y>"' }).click();
  await expect(inspector(page).getByRole('heading', { name: '<img src=y>"' })).toBeVisible();
  await card(page, 'GitRepository/flux-system/team').click();
  await expect(await section(page, 'Conditions')).toContainText(hostile);
  await expect(await section(page, 'YAML')).toContainText(hostile);
  await openView(page, 'Table');
  await expect(page.getByRole('table')).toContainText('<img src=y>"');
  await expect(page.locator('img, a[href^="javascript"]')).toHaveCount(0);
  expect(alerts).toEqual([]);
});
