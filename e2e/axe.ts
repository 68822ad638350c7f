import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

export async function expectNoAxeViolations(page: Page): Promise<void> {
  // A colour that is still fading would be measured half way.
  await page.waitForFunction(() => !document.getAnimations().some((each) => each instanceof CSSTransition));
  // The default mode opens a second tab each time, to reach frames of other origins. No checked page has one.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(' | ')}`)).toEqual([]);
}
