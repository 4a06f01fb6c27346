// The steps of making a Grand Prix, as an organiser would take them.

import { press, rowsOf, unfold } from "./app.js";

/** @typedef {import("playwright-core").Page} Page */

/** @param {Page} page */
export const controlsOf = (page) => page.getByRole("region", { name: "Events and rules" });

/**
 * Waits until every change is saved, and the table shows it.
 * @param {Page} page
 */
export async function settled(page) {
  const table = page.locator('.series-table[aria-busy="false"] > .report');
  await page.locator('main:not(:has([aria-busy="true"]))', { has: table }).waitFor();
}

/**
 * From Events, or from any view of a rating list: goes to the Grand Prix, and makes a new one. It
 * has every event of the latest season.
 * @param {Page} page
 * @param {string} name
 */
export async function newSeries(page, name) {
  await unfold(page);
  await page.getByRole("link", { name: "Grand Prix", exact: true }).click();
  await press(page, "New Grand Prix");
  await page.locator(".series-table h2", { hasText: /^Grand Prix/ }).waitFor();
  await setRule(page, "Name", name);
  await page.locator(".series-table h2", { hasText: name }).waitFor();
}

/**
 * Sets one control, by its label: such as `Best scores that count`, `Score each event by`,
 * `Events needed to qualify`, `Categories`, `First tie-break` or `First day`.
 * @param {Page} page
 * @param {string} label
 * @param {string} value what is typed, or the words of a choice
 */
export async function setRule(page, label, value) {
  const control = controlsOf(page).getByLabel(label, { exact: true });
  if ((await control.evaluate((it) => it.tagName)) === "SELECT") {
    await control.selectOption({ label: value });
  } else {
    await control.fill(value);
    await control.blur();
  }
  await settled(page);
}

/**
 * Ticks or unticks an event.
 * @param {Page} page
 * @param {string | RegExp} title
 * @param {boolean} isIn
 */
export async function tickEvent(page, title, isIn) {
  await controlsOf(page).getByRole("checkbox", { name: title }).setChecked(isIn);
  await settled(page);
}

/**
 * @param {Page} page
 * @param {string | RegExp} label such as `Every section called Open` or `Weight of Spring Open`
 * @param {string} weight
 */
export async function setWeight(page, label, weight) {
  const fold = controlsOf(page).locator("details");
  if ((await fold.getAttribute("open")) === null) await fold.locator("summary").click();
  await fold.getByLabel(label).fill(weight);
  await fold.getByLabel(label).blur();
  await settled(page);
}

/**
 * The rows of the table, each by its headings: `Place`, `Name`, `Total`, `Played`, `E1` and so on.
 * @param {Page} page
 */
export async function seriesRows(page) {
  await settled(page);
  return rowsOf(page.locator(".series-table"));
}
