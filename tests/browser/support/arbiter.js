// What an arbiter does in the app.

import { done, openTab, press, saved, visit } from "./app.js";

/** @typedef {import("playwright-core").Page} Page */

const NAMES = "Abel Birk Cole Dunn Egan Finn Gray Hale Inch Judd Kemp Lamb Moss".split(" ");

/**
 * Makes an event whose players are Abel, Birk, Cole and so on, from the highest rated down.
 * @param {Page} page
 * @param {number} players
 * @param {Record<string, string>} [choices] by the label of each list
 * @param {Record<string, string>} [texts] by the label of each field
 */
export async function create(page, players, choices = {}, texts = {}) {
  await visit(page);
  await page.getByRole("link", { name: "Run a tournament" }).click();
  await page.getByLabel("Name of the event").fill("Winter Cup");
  for (const [label, value] of Object.entries(choices)) {
    await page.getByLabel(label).selectOption(value);
  }
  const lines = NAMES.slice(0, players).map((name, at) => `${name} ${2100 - 45 * at}`);
  await page.getByLabel(/^Players/).fill(lines.reverse().join("\n"));
  for (const [label, text] of Object.entries(texts)) {
    await page.getByLabel(new RegExp(`^${label}`)).fill(text);
  }
  await press(page, "Create the event");
  await page.getByRole("link", { name: "Abel" }).waitFor();
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function openPlayer(page, name) {
  await openTab(page, "Players");
  await page.getByRole("link", { name }).click();
  return page.getByRole("dialog", { name });
}

/**
 * Pairs a round, which leaves the keyboard on its first board.
 * @param {Page} page
 * @param {number} round
 */
export async function pair(page, round) {
  await press(page, `Pair round ${round}`);
  await done(page, `Round ${round} is paired`);
  await page.locator("tr:first-child .entry:focus").waitFor();
}

/**
 * Each board, such as `Abel 1–0 Gray`.
 * @param {Page} page
 */
export async function boards(page) {
  await page.locator(".entry").first().waitFor();
  return page
    .locator("tr[data-game]")
    .evaluateAll((rows) =>
      rows.map((row) =>
        [1, 2, 3].map((at) => row.children[at].textContent?.split(" ")[0] || "v").join(" "),
      ),
    );
}

/**
 * The names beside the boards, from the first.
 * @param {Page} page
 */
export const leaders = (page) => page.locator(".leading li > :nth-child(2)").allTextContents();

/**
 * Saves the event, and gives the file's path.
 * @param {Page} page
 * @param {string} format
 */
export async function saveAs(page, format) {
  await page.getByRole("link", { name: /^Save the \w+ as/ }).click();
  const path = await saved(page, format);
  await page.keyboard.press("Escape");
  return path;
}

/**
 * Goes to the same view of another section.
 * @param {Page} page
 * @param {string} name
 */
export async function section(page, name) {
  const sections = page.getByRole("navigation", { name: "Sections" });
  await sections.getByRole("link", { name }).click();
  await sections.locator("[aria-current]", { hasText: name }).waitFor();
}

/** @param {Page} page */
export async function boardNumbers(page) {
  return (await page.locator("tr[data-game] > :first-child").allTextContents()).map(Number);
}
