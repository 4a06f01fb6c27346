// An edit reaches the player or game that was on show, whatever another tab has done meanwhile.

import assert from "node:assert/strict";
import { appTest, done, openTab, press, rowsOf } from "./support/app.js";
import { boards, create, openPlayer, pair } from "./support/arbiter.js";
import { secondTab } from "./support/slips.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Enters a new number 1 in another tab, and waits for this one to hear of it.
 * @param {Page} page
 */
async function renumber(page) {
  const other = await secondTab(page, "players");
  const count = (await rowsOf(other)).length;
  await other.getByLabel("Name", { exact: true }).fill("Aaron");
  await other.getByLabel("Rating", { exact: true }).fill("2500");
  await other.keyboard.press("Enter");
  await page
    .locator("h1 ~ p", { hasText: `${count + 1} players` })
    .first()
    .waitFor();
  return other;
}

/**
 * Takes a game out in another tab, and waits for this one to hear of it.
 * @param {Page} page
 */
async function dropFirstBoard(page) {
  const [other, count] = [await secondTab(page, "boards"), (await boards(page)).length];
  await other.locator(".entry").first().click();
  await press(other, "Remove the game");
  await page
    .locator(".entry")
    .nth(count - 1)
    .waitFor({ state: "detached" });
  await other.close();
}

/** @param {Page} page */
async function firstRound(page) {
  await create(page, 8, { "Top seed’s colour in round 1": "White" });
  await openTab(page, "Pairings");
  await pair(page, 1);
}

appTest("a player's dialog follows them, and saves only what was typed", async (page) => {
  await create(page, 4);
  const dialog = await openPlayer(page, "Cole");
  await dialog.getByLabel("Club").fill("Yeovil");
  const other = await renumber(page);
  const there = await openPlayer(other, "Cole");
  await there.getByLabel("Rating", { exact: true }).fill("1500");
  await there.getByLabel("Club").fill("Bath");
  await press(other, "Save the details");
  await dialog.getByText("Number 5").waitFor();
  await press(page, "Save the details");
  await done(page, "The details of Cole");
  const rows = (await rowsOf(page)).map((row) => `${row.Name} ${row.Rating} ${row.Club}`.trim());
  assert.deepEqual(rows, ["Aaron 2500", "Abel 2100", "Birk 2055", "Dunn 1965", "Cole 1500 Yeovil"]);
});

appTest("if they have been removed it says so, and keeps what was typed", async (page) => {
  await create(page, 4);
  const dialog = await openPlayer(page, "Birk");
  await dialog.getByLabel("Club").fill("Yeovil");
  const other = await secondTab(page, "players");
  await openPlayer(other, "Birk");
  await press(other, "Remove player");
  await page.locator("h1 ~ p", { hasText: "3 players" }).first().waitFor();
  await press(page, "Save the details");
  assert.match(await dialog.getByRole("alert").innerText(), /Birk is not in this event any more/);
  assert.equal(await dialog.getByLabel("Club").inputValue(), "Yeovil");
});

appTest("a game's dialog follows it, or says that it has gone", async (page) => {
  await firstRound(page);
  await page.locator(".entry").nth(1).click();
  await page.getByLabel("Result", { exact: true }).selectOption("1–0: Finn won");
  await dropFirstBoard(page);
  await press(page, "Save");
  await done(page, "Finn 1–0 Birk");
  assert.deepEqual(await boards(page), ["Finn 1–0 Birk", "Cole v Gray", "Hale v Dunn"]);

  await page.locator(".entry").first().click();
  await page.getByLabel("Result", { exact: true }).selectOption("0–1: Birk won");
  await dropFirstBoard(page);
  await press(page, "Save");
  assert.match(await page.getByRole("alert").innerText(), /Finn and Birk is not there any more/);
  assert.deepEqual(await boards(page), ["Cole v Gray", "Hale v Dunn"]);
});

appTest("a result key stays with its board, or does nothing", async (page) => {
  await firstRound(page);
  await page.keyboard.press("ArrowDown");
  await dropFirstBoard(page);
  await page.keyboard.type("1");
  assert.deepEqual(await boards(page), ["Finn 1–0 Birk", "Cole v Gray", "Hale v Dunn"]);
  await page.keyboard.press("Home");
  await dropFirstBoard(page);
  await page.keyboard.type("0");
  await page.getByRole("alert").getByText("that key did nothing").waitFor();
  assert.deepEqual(await boards(page), ["Cole v Gray", "Hale v Dunn"]);
});

appTest("players chosen from a list stay chosen, or the form asks again", async (page) => {
  await create(page, 4);
  await page.getByRole("link", { name: "Forbidden pairings…" }).click();
  const choose = async () => {
    await page.getByLabel("This player").selectOption("Birk");
    await page.getByLabel("Must not play", { exact: true }).selectOption("Cole");
  };
  await choose();
  const other = await renumber(page);
  await press(page, "Forbid this pairing");
  await done(page, "Birk and Cole will not meet");

  await choose();
  await openPlayer(other, "Birk");
  await press(other, "Remove player");
  await page.locator("h1 ~ p", { hasText: "4 players" }).first().waitFor();
  await press(page, "Forbid this pairing");
  assert.match(await page.getByRole("alert").innerText(), /“Birk” is not among the choices/);
});

appTest("a ruling goes to the player who was chosen", async (page) => {
  await firstRound(page);
  await openTab(page, "Standings");
  await press(page, "Change the tie-breaks");
  const form = page.locator(".ranking form");
  await form.getByLabel("Player").selectOption("3");
  await form.getByLabel("Final place").fill("1");
  await form.getByLabel("Reason").fill("Won the play-off");
  await renumber(page);
  await press(page, "Set the place");
  await done(page, "Cole is given place 1");
});

appTest("settings that are being typed outlast another tab's, and leave them", async (page) => {
  await create(page, 4);
  await openTab(page, "Settings");
  await page.getByLabel("Arbiter").fill("Eva Lind");
  const other = await secondTab(page, "settings");
  await other.getByLabel("Pairing system").selectOption("dubov");
  await other.getByLabel("Venue", { exact: true }).fill("Yeovil");
  await press(other, "Save the settings");
  await page.locator("h1 ~ p", { hasText: "Yeovil" }).first().waitFor();
  await press(page, "Save the settings");
  await done(page, "settings are changed");
  await page.reload();
  const labels = ["Arbiter", "Venue", "Pairing system"];
  const values = labels.map((label) => page.getByLabel(label, { exact: true }).inputValue());
  assert.deepEqual(await Promise.all(values), ["Eva Lind", "Yeovil", "dubov"]);
});
