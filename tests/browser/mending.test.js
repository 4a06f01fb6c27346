// Changing an event that is in a book, and parting two people who were taken as one.

import assert from "node:assert/strict";
import {
  appTest,
  assertAccessible,
  assertFits,
  choose,
  done,
  openEvent,
  openTab,
  PHONE,
  press,
  rowsOf,
  visit,
} from "./support/app.js";
import { openPlayer } from "./support/arbiter.js";

/** @typedef {import("playwright-core").Page} Page */

const SEPTEMBER = "2025-09-16,Bob Smith,Ann Marlow,1-0\n2025-09-16,Zoe Bronte,Dan Okafor,½-½\n";
const OCTOBER = "2025-10-14,Ann Marlow,Zoe Bronte,0-1\n2025-10-14,Dan Okafor,Bob Smith,0-1\n";
const SEASON = `${SEPTEMBER}${OCTOBER}2025-11-18,Ann Marlow,Dan Okafor,1-0\n`;

/**
 * @param {string} title
 * @param {string} games
 */
const sheet = (title, games) => `${title}\n\nDate,White,Black,Result\n${games}`;

/** @param {Page} page */
async function begin(page) {
  await visit(page, "#/ratings");
  await page.getByLabel("Your county or club").fill("Wessex");
  await press(page, "Create the rating list");
  await openTab(page, "Events");
  const names = ["Bob Smith", "Ann Marlow", "Zoe Bronte", "Dan Okafor"];
  await choose(page, "list.csv", `name,rating\n${names.map((name) => `${name},1600\n`).join("")}`);
  await press(page, "Start from this list");
  await done(page, "4 players");
}

/** @param {Page} page */
async function openLeague(page) {
  await begin(page);
  await choose(page, "season.csv", sheet("League", SEASON));
  await page.getByRole("link", { name: "League" }).click();
}

/**
 * Accepts a change whose preview has these words, and gives who moves.
 * @param {Page} page
 * @param {string} words
 */
async function accept(page, words) {
  const consent = page.getByRole("dialog", { name: "Make this change?" });
  await consent.getByText(words).waitFor();
  const rows = (await consent.locator("table").count()) > 0 ? await rowsOf(consent) : [];
  await press(page, "Accept");
  await consent.waitFor({ state: "detached" });
  await done(page, words);
  return rows.map((row) => `${row.Name} ${row.Change}`).sort();
}

appTest(
  "a season's file replaces its months, and the checks find games kept twice",
  async (page) => {
    await begin(page);
    await choose(page, "sep.csv", sheet("September", SEPTEMBER));
    await done(page, "Added “September");
    await choose(page, "oct.csv", sheet("October", OCTOBER));
    await done(page, "Added “October");
    await choose(page, "season.csv", sheet("League", SEASON));
    await press(page, "Keep both");
    await page.getByText("3 events, with 9 games").waitFor();
    await openTab(page, "This month");
    await page.getByText("2 games may be counted twice").nth(1).waitFor();

    await press(page, "Undo");
    await openTab(page, "Events");
    await page.getByText("2 events, with 4 games").waitFor();
    await choose(page, "season.csv", sheet("League", SEASON));
    await press(page, "Replace it");
    await accept(page, "2 events (September; October) are replaced");
    await page.getByText("1 event, with 5 games").waitFor();
  },
);

appTest("an event in a book is renamed and moved, and its games are changed", async (page) => {
  await openLeague(page);
  await page.getByText("Change the event’s name or dates").click();
  const form = page.locator("details", { hasText: "Change the event’s name or dates" });
  await form.getByLabel("Name of the event").fill("Wessex League");
  await form.getByLabel("First day", { exact: true }).fill("2025-09-17");
  await press(page, "Save the changes");
  await accept(page, "is 17 September 2025 to 19 November 2025");
  const panel = page.getByRole("dialog", { name: "Wessex League" });

  await press(page, "Correct Ann Marlow 1–0 Dan Okafor");
  await press(page, "Remove the game");
  assert.deepEqual(await accept(page, "on 19 November 2025 (1–0) is removed"), [
    "Ann Marlow −11",
    "Dan Okafor +10",
  ]);

  await panel.getByText("4 games").waitFor();
  await page.getByText("Add a game").click();
  await panel.getByLabel("White", { exact: true }).fill("Bronte");
  await panel.getByLabel("Black", { exact: true }).fill("Nina Newman");
  await panel.getByLabel("Played on").fill("2025-10-21");
  await press(page, "Add the game");
  await page.getByText('Nobody is called "Nina Newman"').waitFor();
  await press(page, "OK");
  await panel.getByLabel("Who is new to the rating list").selectOption("Black");
  await press(page, "Add the game");
  await accept(page, "Zoe Bronte 1–0 Nina Newman is added");

  await page.getByText("Rename a player").click();
  await panel.getByLabel("Player", { exact: true }).selectOption("Nina Newman (5)");
  await page.getByLabel("Their name in this event").fill("Nina Neuman");
  await press(page, "Change the name");
  await accept(page, "is renamed Nina Neuman");
  await assertAccessible(page);
  await page.reload();
  await press(page, "Correct Zoe Bronte 1–0 Nina Neuman");
  await panel.getByLabel("Rated", { exact: true }).selectOption("No");
  await press(page, "Save the date and whether it is rated");
  await accept(page, "is not rated");
});

appTest(
  "a player's games in a book's event are split between two people",
  async (page) => {
    await openLeague(page);
    await page.getByText("Rename a player").click();
    const player = page.getByLabel("Player", { exact: true });
    await player.selectOption({ index: 1 });
    await press(page, "Move these games to that player");
    await page.getByText("Tick the games").waitFor();
    await page.getByLabel("1–0 v Dan Okafor").check();
    await assertFits(page);
    await press(page, "Move these games to that player");
    assert.ok((await accept(page, "goes to a new player")).includes("Ann Marlow −11"));
    await press(page, "Close");
    await openTab(page, "People");
    await page.getByText(/Ann Marlow in League and Ann Marlow.* are two people/).waitFor();
  },
  PHONE,
);

appTest("a starting list is added to", async (page) => {
  await begin(page);
  await choose(page, "more.csv", 'name,rating\nIvy Idle,1500\n"Smith, Bob",1700\n');
  await page.getByLabel("Use this file as").selectOption("More players for the starting list");
  await press(page, "Add to the starting list");
  await done(page, "gains 1 player: Ivy Idle. Already on it: Bob Smith (who stays on 1600)");
});

appTest("a player's games are split in an event that is in no book", async (page) => {
  await openEvent(page, "season.csv", sheet("League", SEASON));
  const dialog = await openPlayer(page, "Ann Marlow");
  await dialog.getByText("Some of these games were somebody else’s").click();
  await dialog.getByLabel("1–0 v Dan Okafor").check();
  await dialog.getByLabel("Who really played them").fill("Amy Marlow");
  await press(page, "Move these games to that player");
  await done(page, "1 game of Ann Marlow goes to a new player, Amy Marlow");
  await dialog.getByLabel("1–0 v Dan Okafor").waitFor({ state: "detached" });
});
