// The slips that hands make.

/** @typedef {import("playwright-core").Locator} Locator */

/**
 * Two clicks at one point, which the second makes whatever is there by then.
 * @param {Locator} target
 * @param {number} gap in milliseconds
 */
export async function doubleClick(target, gap) {
  const page = target.page();
  await target.hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    if (clickCount === 1 && gap > 0) await page.waitForTimeout(gap);
  }
}

/** @param {import("playwright-core").Page} page */
export const clickOutside = (page) => page.mouse.click(3, 3);

/**
 * Another tab, at one of the views in which the same event is edited.
 * @param {import("playwright-core").Page} page
 * @param {string} view
 */
export async function secondTab(page, view) {
  const other = await page.context().newPage();
  await other.goto(page.url().replace(/[^/]*$/, view));
  await other.getByRole("button", { name: "Redo" }).waitFor();
  return other;
}
