// What a grading officer does in the app.

import { openTab, press, rowsOf, unfold, visit } from "./app.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Begins a book, and gives its address.
 * @param {Page} page
 * @param {string} name
 */
export async function beginList(page, name) {
  await visit(page, "#/ratings");
  await page.getByLabel("Your county or club").fill(name);
  await press(page, "Create the rating list");
  await page.getByRole("heading", { name, level: 1 }).waitFor();
  return page.url();
}

/**
 * From an event's page, with one click.
 * @param {Page} page
 */
export async function addToList(page) {
  await unfold(page);
  await page.getByRole("link", { name: /^Add to the rating list/ }).click();
  await page
    .locator(".done")
    .getByText(/^Added /)
    .waitFor();
}

/**
 * The latest list, by name.
 * @param {Page} page
 */
export async function ratings(page) {
  await openTab(page, "List");
  await page.getByRole("columnheader", { name: "Rating", exact: true }).first().waitFor();
  const figure = (/** @type {string} */ text) => Number(text.replace(/\D/g, ""));
  return Object.fromEntries((await rowsOf(page)).map((row) => [row.Name, figure(row.Rating)]));
}

/**
 * Agrees to the change that is shown, and gives who moves.
 * @param {Page} page
 */
export async function accept(page) {
  const consent = page.getByRole("dialog", { name: "Make this change?" });
  await consent.locator("table").first().waitFor();
  const moves = (await rowsOf(consent)).map((row) => `${row.Name} ${row.Change}`);
  await press(page, "Accept");
  await consent.waitFor({ state: "detached" });
  return moves.sort();
}
