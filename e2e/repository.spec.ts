import { writeFileSync } from 'node:fs';
import { hasTools } from '../test/support/tools';
import { card, caseFile, expect, inspector, test, visit } from './screen';

test.skip(!hasTools('kustomize'), 'kustomize is not installed');

test('a checkout is drawn as declared, with the file of each object', async ({ page, serve }) => {
  await visit(page, await serve(['--repo', caseFile('healthy', 'repo')]), {
    view: 'graph',
    node: 'Kustomization/flux-system/apps',
  });
  await expect(card(page, 'Kustomization/flux-system/apps')).toHaveAttribute('data-state', 'declared');
  await expect(inspector(page)).toContainText(/clusters\/prod\/platform.yaml:\d+/);
  await expect(page.locator('[data-node][data-state="ready"]')).toHaveCount(0);
});

test('its findings are shown with file and line, but for those that are accepted', async ({
  page,
  serve,
}, testInfo) => {
  const config = testInfo.outputPath('accepted.yaml');
  writeFileSync(config, 'accept:\n  - {code: build-failed, node: "*/network"}\n');
  await visit(page, await serve(['--repo', caseFile('two-blockers', 'repo'), '--config', config]), {
    view: 'findings',
  });
  await expect(page.getByText('storage/kustomization.yaml:4')).toBeVisible();
  await expect(page.getByText('netwrok')).toHaveCount(0);
});
