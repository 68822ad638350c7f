import { expect, type Locator, type Page } from '@playwright/test';
import { signedInAs } from '../test/support/links';

/** Opens a dashboard on the `deep-chain` case as `user`, and presses a button of its header. */
export async function openDialog(page: Page, url: string, button: string, user?: string): Promise<Locator> {
  await page.setExtraHTTPHeaders(signedInAs(user));
  await page.goto(url);
  await expect(page.locator('[data-cause]').first()).toContainText('1.19-typo');
  const dialog = page.getByRole('dialog');
  // A click before hydration does nothing.
  await expect(async () => {
    if (!(await dialog.isVisible())) await page.getByRole('button', { name: button }).first().click();
    await expect(dialog).toBeVisible({ timeout: 2000 });
  }).toPass();
  return dialog;
}
