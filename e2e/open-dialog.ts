import { expect, type Locator, type Page } from '@playwright/test';
import { linksApi, signedInAs } from '../test/support/links';
import { until } from '../test/support/until';

/** Opens a dashboard on the `deep-chain` case as `user`, and presses a button of its header. */
export async function openDialog(page: Page, url: string, button: string, user?: string): Promise<Locator> {
  await page.setExtraHTTPHeaders(signedInAs(user));
  await page.goto(url);
  await expect(page.locator('[data-cause]').first()).toContainText('1.19-typo');
  // On a loaded machine a first access review can run out of time, and the dialog asks for its preview only once.
  const links = linksApi({ url: url.replace(/\/clusters\/.*/, '') }, user);
  const preview = () => links.call('POST', '/preview', { cluster: 'test', mode: 'frozen' });
  await until('access can be checked', async () => (await preview()).ok);
  const dialog = page.getByRole('dialog');
  // A click before hydration does nothing.
  await expect(async () => {
    if (!(await dialog.isVisible())) await page.getByRole('button', { name: button }).first().click();
    await expect(dialog).toBeVisible({ timeout: 2000 });
  }).toPass();
  return dialog;
}
