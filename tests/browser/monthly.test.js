import assert from "node:assert/strict";
import {
  appTest,
  assertAccessible,
  assertFits,
  choose,
  done,
  openTab,
  PHONE,
  pick,
  press,
  rowsOf,
  unfold,
  visit,
} from "./support/app.js";
import { create, openPlayer } from "./support/arbiter.js";
import { OFFICERS, submitTo } from "./support/submitting.js";

/** @typedef {import("playwright-core").Page} Page */

const START = 'Name,Rating\n"Marlow, Ann",1600\n"Quince, Ben",1600\n"Tennant, Cal",1600\n';
const SEPTEMBER = '2025-09-02,"Marlow, Ann","Quince, Ben",1-0';
const OCTOBER = '2025-10-14,"Marlow, Ann","Tennant, Cal",1-0';

/** @param {string[]} games */
const season = (...games) => `Club nights\n\nDate,White,Black,Result\n${games.join("\n")}\n`;

/**
 * Waits for the five steps to stand so.
 * @param {Page} page
 * @param {string} wanted
 */
async function stepsAre(page, wanted) {
  const states = () => page.locator(".month .state").allTextContents();
  for (let tries = 0; tries < 100 && (await states()).join(", ") !== wanted; tries++) {
    await page.waitForTimeout(100);
  }
  assert.equal((await states()).join(", "), wanted);
}

/**
 * A list of three with September's game in it, on its monthly round.
 * @param {Page} page
 */
async function september(page) {
  await visit(page, "#/ratings");
  await page.getByLabel("Your county or club").fill("Wessex");
  await press(page, "Create the rating list");
  await openTab(page, "This month");
  await choose(page, "start.csv", START);
  await press(page, "Start from this list");
  await done(page, "now starts from the ratings");
  await choose(page, "club.csv", season(SEPTEMBER));
  await page.getByText("1 game in 1 event").waitFor();
}

/** @param {Page} page */
async function freezeSeptemberAndAddOctober(page) {
  await press(page, "Freeze the list to 30 September 2025");
  await press(page, "Accept");
  await done(page, "is frozen");
  await choose(page, "club.csv", season(SEPTEMBER, OCTOBER));
  await press(page, "Replace it");
  await press(page, "Accept");
  await page.getByRole("button", { name: "Freeze the list to 31 October 2025" }).waitFor();
}

appTest("a month is frozen, sent and published, and new games make it unsent", async (page) => {
  await september(page);
  await stepsAre(page, "Done, Done, To do, Optional, Not yet");
  await page.getByText("Events that could be sent").click();
  await press(page, "Send Club nights");
  const details = { ...OFFICERS, "Event code": "WX25", "Club code for new players": "4XYZ" };
  await page.getByRole("button", { name: "Check and download" }).waitFor();
  const { said } = await submitTo(page, "The ECF", { ...details, "Time control": "90" });
  assert.match(said, /is in your downloads/);
  await done(page, "saved for next time");
  await page.keyboard.press("Escape");
  await stepsAre(page, "Done, Done, To do, Done, Not yet");

  await freezeSeptemberAndAddOctober(page);
  await page.getByText("1 new game since its ECF file was made").waitFor();
  await press(page, "Freeze the list to 31 October 2025");
  await press(page, "Accept");
  await done(page, "is frozen");
  await press(page, "Mark as sent: Club nights");
  await stepsAre(page, "Done, Done, Done, Done, To do");
  await press(page, "Mark it as published");
  await done(page, "marked as published");
  await page.reload();
  await stepsAre(page, "Done, Done, Done, Done, Done");
});

appTest("an official list is compared, followed, shown as a step and undone", async (page) => {
  await september(page);
  await freezeSeptemberAndAddOctober(page);
  await choose(page, "october.csv", 'Name,Rating\n"Marlow, Ann",1611\nZed Young,1500\n');
  await page.getByLabel("Month of the list").fill("Octember");
  await press(page, "Import the list");
  await page.getByText("is not a month").waitFor();
  await page.getByLabel("Month of the list").fill("October 2025");
  await press(page, "Import the list");
  await page.locator(".official").getByText("one point may be due to rounding").waitFor();
  await assertAccessible(page);

  await press(page, "Continue from its ratings");
  await press(page, "Accept");
  await done(page, "continue from the official figures");
  await openTab(page, "List");
  await page.getByRole("link", { name: "1621" }).click();
  const step = page.getByRole("table", { name: "The adjustment to reach the official figure" });
  assert.match(await step.innerText(), /October 2025\s+1610\s+\+1\s+1611/);
  await page.keyboard.press("Escape");
  await press(page, "Undo");
  await page.getByRole("link", { name: "1620" }).waitFor();
});

appTest("a federation's list that is dropped on a book becomes its official list", async (page) => {
  await visit(page, "#/ratings");
  await page.getByLabel("Your county or club").fill("Wessex");
  await press(page, "Create the rating list");
  await openTab(page, "Events");
  await choose(page, "tests/fixtures/lists/games-ecf.csv");
  await done(page, "Added");
  await pick(page, "tests/fixtures/lists/ecf-rating-list.csv");
  await page.getByRole("link", { name: "Import it as an official list" }).click();
  await page.getByLabel("Month of the list").fill("2026-12");
  await press(page, "Import the list");
  await done(page, "only for comparison");
  await page.locator(".official").getByText("The two lists").waitFor();
  await press(page, "Remove it");
  await press(page, "Accept");
  await done(page, "Removed the official list of December 2026");
});

appTest(
  "a live rating stands beside the published one, with its calculation",
  async (page) => {
    await september(page);
    await freezeSeptemberAndAddOctober(page);
    await assertFits(page);
    await openTab(page, "List");
    await unfold(page);
    await page.getByText("Live", { exact: true }).click();
    await page.getByText("A live figure is not yet published").waitFor();
    const [first] = await rowsOf(page);
    assert.deepEqual([first.Name, first.Published, first.Live], ["Marlow, Ann", "1610", "1620"]);
    await page.getByRole("link", { name: "Marlow, Ann" }).click();
    const card = page.getByRole("dialog");
    await card.getByText("After 1 game since then, the live rating is 1620.").waitFor();
    await card.getByText("The calculation for the list to 31 October 2025").click();
    await card.getByRole("link", { name: "Tennant, Cal" }).waitFor();
  },
  PHONE,
);

appTest(
  "who leaves a new all-play-all early has no place, unless the rule is changed",
  async (page) => {
    await create(page, 4, { "Kind of event": "all-play-all" });
    await openTab(page, "Pairings");
    await press(page, "Pair every round");
    await page.locator("tr:first-child .entry:focus").waitFor();
    await page.keyboard.type("11");
    await (await openPlayer(page, "Abel"))
      .getByText("Withdraw, and forfeit the remaining games")
      .click();
    await done(page, "do not count in the standings");
    await page.keyboard.press("Escape");
    await openTab(page, "Standings");
    await page.getByText("Abel withdrew after 1 of 3 games").waitFor();
    assert.deepEqual(Object.values((await rowsOf(page))[3]).slice(0, 2), ["–", "Abel"]);

    await page.goBack();
    const rule = (await openPlayer(page, "Abel")).getByLabel("If a player withdraws");
    await rule.selectOption("Their results still count");
    await done(page, "their results count in the standings");
  },
);
