// What an organiser does with an entry sheet and a rating list.

import { pick, press } from "./app.js";

/** @typedef {import("playwright-core").Page} Page */

/** Twelve entries for the Open, the Major (U1900) and the Minor (U1600). */
export const FORM = "tests/fixtures/entries/form.csv";
/** It has all of them but Zed Newcomer, and also Tom Lane. */
export const ECF_LIST = "tests/fixtures/entries/ecf.csv";

/**
 * Stores a federation's list, and stays on the page.
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} [content]
 */
export async function addList(page, name = ECF_LIST, content = undefined) {
  await pick(page, name, content);
  await press(page, "Done");
}

/**
 * Chooses an entry sheet, and waits until its players have been looked up.
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} [content]
 */
export async function openSheet(page, name = FORM, content = undefined) {
  await pick(page, name, content);
  await lookedUp(page);
}

/** @param {Page} page */
export async function lookedUp(page) {
  const lists = page.getByRole("region", { name: "Rating lists" });
  await lists.waitFor();
  await lists.locator(".waiting").waitFor({ state: "detached" });
}

/**
 * Says who a doubtful entry is.
 * @param {Page} page
 * @param {string} entry the name on the sheet
 * @param {string | RegExp} candidate some of a candidate's words, or "None of these"
 */
export async function decide(page, entry, candidate) {
  await page.getByRole("group", { name: entry }).getByRole("radio", { name: candidate }).check();
}

/**
 * Makes the congress of the sheet on show, and waits for its first section's players.
 * @param {Page} page
 * @param {Record<string, string>} texts by the start of each field's label
 */
export async function createCongress(page, texts) {
  for (const [label, text] of Object.entries(texts)) {
    await page.getByLabel(new RegExp(`^${label}`)).fill(text);
  }
  await press(page, "Create the congress");
  await page.getByRole("link", { name: "Refresh the ratings…" }).waitFor();
}

/**
 * From the first page to a congress of FORM, with both its doubts decided.
 * @param {Page} page
 * @param {Record<string, string>} [texts] more fields, by the start of each label
 */
export async function enterCongress(page, texts = {}) {
  await addList(page);
  await openSheet(page);
  await decide(page, "Tenant, Cal", /Tennant/);
  await decide(page, "Jones, David", /Dunmere/);
  await createCongress(page, { "Name of the event": "Dunmere Congress", ...texts });
}

/**
 * Ticks some players off, from the Players page, and leaves the dialog open.
 * @param {Page} page
 * @param {string[]} names
 */
export async function tickOff(page, names) {
  await page.getByRole("link", { name: "Tick off arrivals…" }).click();
  for (const name of names) await page.getByRole("checkbox", { name }).check();
}
