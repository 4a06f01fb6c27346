import assert from "node:assert/strict";
import { appTest, assertAccessible, done, openEvent, press, rowsOf } from "./support/app.js";
import { textOf } from "./support/events.js";

/** @typedef {import("playwright-core").Page} Page */

// Three players have 2 points. The usual tie-breaks put O'Neill first of them, and this file Lindqvist.
const RANKS = [1, 3, 4, 2, 5, 7, 6];
const PUBLISHED = ["Müller", "Lindqvist", "O'Neill", "Okafor"];
const CALCULATED = ["Müller", "O'Neill", "Lindqvist", "Okafor"];

/** @param {Page} page */
function openRanked(page) {
  const ranked = (/** @type {string} */ line) =>
    line.startsWith("001")
      ? line.slice(0, 85) + String(RANKS[Number(line.slice(4, 8)) - 1]).padStart(4) + line.slice(89)
      : line;
  const lines = textOf("tests/fixtures/formats/autumn.trf").split("\n");
  return openEvent(page, "ranked.trf", lines.map(ranked).join("\n"));
}

/** @param {Page} page */
const leaders = async (page) =>
  (await rowsOf(page)).slice(0, 4).map((row) => row.Name.split(",")[0]);

appTest("a file's places stand, and one button goes by the calculation", async (page) => {
  await openRanked(page);
  await page.getByText("The places are as published.").waitFor();
  assert.deepEqual(await leaders(page), PUBLISHED);
  assert.equal((await rowsOf(page))[1].Calculated, "3");
  await assertAccessible(page);

  await press(page, "Use the calculated places");
  await done(page, "The places are calculated.");
  await page.getByText("the published ones are ignored").waitFor();
  assert.deepEqual(await leaders(page), CALCULATED);

  await press(page, "Use the published places");
  await page.getByText("The places are as published. The usual").waitFor();
  assert.deepEqual(await leaders(page), PUBLISHED);
});

appTest("another edition ends the published places, and Undo brings them back", async (page) => {
  await openRanked(page);
  await press(page, "Change the tie-breaks");
  await page.getByLabel("Edition of FIDE’s rules").selectOption("2024");
  await page.getByText("the published ones apply only to").waitFor();
  assert.deepEqual(await leaders(page), CALCULATED);
  assert.equal(await page.getByRole("button", { name: /^Use the .* places$/ }).count(), 0);

  await press(page, "Undo this");
  await page.getByRole("button", { name: "Use the calculated places" }).waitFor();
  assert.deepEqual(await leaders(page), PUBLISHED);
});
