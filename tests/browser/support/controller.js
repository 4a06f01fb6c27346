// What the controller of a team event does in the app.

import { done, openTab, press, visit } from "./app.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Makes a team event called County League, and waits for its teams or its card.
 * @param {Page} page
 * @param {"League" | "Team Swiss" | "Cup" | "Match of two teams"} kind
 * @param {Record<string, string>} texts by the start of each field's label, such as `Boards`
 * @param {string[]} [teams] the lines of the list
 */
export async function createTeams(page, kind, texts, teams) {
  await visit(page, "#/new");
  await page.getByRole("link", { name: /^Teams/ }).click();
  await page.getByLabel("Boards", { exact: true }).waitFor();
  await page.getByLabel("Name of the event").fill("County League");
  await page.getByLabel("Kind of event").selectOption(kind);
  await page.getByText("Scoring, tie-breaks and eligibility").click();
  for (const [label, text] of Object.entries(texts)) {
    await page
      .getByLabel(new RegExp(`^${label}`))
      .and(page.locator("input"))
      .fill(text);
  }
  if (teams) await page.locator("textarea").fill(teams.join("\n"));
  await press(page, "Create the event");
  await page.locator(".listing, .match-card").waitFor();
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function openTeam(page, name) {
  await openTab(page, "Teams");
  await page.getByRole("link", { name, exact: true }).click();
  return page.getByRole("dialog", { name });
}

/**
 * @param {Page} page
 * @param {string} team
 * @param {string[]} players each a name, with any rating after it
 */
export async function register(page, team, players) {
  const dialog = await openTeam(page, team);
  await dialog.getByLabel(/^Players/).fill(players.join("\n"));
  await press(page, "Add them all");
  await done(page, `squad of ${team}`);
  await dialog.getByRole("button", { name: "Close" }).click();
  await dialog.waitFor({ state: "detached" });
}

/**
 * Makes a double-round fixture list, with a round every two weeks.
 * @param {Page} page
 * @param {string} firstDay
 */
export async function makeFixtures(page, firstDay) {
  await openTab(page, "Enter results");
  await page.getByRole("link", { name: "Make the fixture list…" }).click();
  await page.getByLabel("Round 1 starts on").fill(firstDay);
  await press(page, "Make the list");
  await done(page, "The fixture list is made");
  await page.locator(".fixtures").waitFor();
}

/**
 * Opens a card, which leaves the keyboard on the first board that has no result.
 * @param {Page} page
 * @param {string} title such as `Ashby A v Dunmere`
 */
export async function openCard(page, title) {
  await openTab(page, "Enter results");
  await page.getByRole("link", { name: `${title}:` }).click();
  await page.locator(".match-card").waitFor();
}

/**
 * Types boards from where the keyboard is.
 * @param {Page} page
 * @param {string[]} boards each the home name, the away name and the result's key, as `mar/Eva Lind/1`
 */
export async function typeBoards(page, boards) {
  await page.locator(".match-card input:focus").waitFor();
  for (const board of boards) await page.keyboard.type(board.replaceAll("/", "\n"));
}

/**
 * Each board of the card, such as `Marlow, Ada | 1–0 | Eva Lind`.
 * @param {Page} page
 */
export async function cardOf(page) {
  await page.locator(".match-card .entry").first().waitFor();
  return page.locator(".match-card tbody tr").evaluateAll((rows) =>
    rows.map((row) => {
      const [home, away] = [...row.querySelectorAll("input")].map((input) => input.value);
      return [home, row.querySelector(".entry")?.textContent, away].join(" | ");
    }),
  );
}

/**
 * Waits for the card's heading, such as `Ashby A 2½–1½ Dunmere`.
 * @param {Page} page
 * @param {string} name
 */
export const scoreIs = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

/**
 * Each match that is listed, such as `Ashby A 2–2 Dunmere`.
 * @param {Page} page
 */
export async function fixturesOf(page) {
  await page.locator(".fixtures").waitFor();
  return page
    .locator(".fixtures tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) => [1, 2, 3].map((at) => row.children[at].textContent).join(" ")),
    );
}
