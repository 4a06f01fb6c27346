// A congress is one thing: in the list, in its file, in the hall and on paper.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  appTest,
  assertAccessible,
  assertFits,
  done,
  openTab,
  PHONE,
  pick,
  press,
  rowsOf,
  visit,
} from "./support/app.js";
import { boardNumbers, create, pair, saveAs, section } from "./support/arbiter.js";
import { backUp, evict } from "./support/kept.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Three sections of four players.
 * @param {Page} page
 */
const congress = (page) => create(page, 12, {}, { Sections: "Open\nMajor: U1950\nMinor: U1750" });

/**
 * Pairs round 1 of a section, and types its results.
 * @param {Page} page
 * @param {string} name
 */
async function play(page, name, keys = "") {
  await section(page, name);
  await openTab(page, "Pairings");
  await pair(page, 1);
  await page.keyboard.type(keys);
  await page.locator(".entry:not(:empty)").nth(keys.length).waitFor({ state: "detached" });
}

/** @param {Page} page */
const file = async (page) => readFileSync(await saveAs(page, "Wallchart file"), "utf8");

/**
 * Each section's name and number of results, from the congress's own file.
 * @param {Page} page
 */
async function results(page) {
  /** @type {{ details: { section: string }, games: { result: string }[] }[]} */
  const events = JSON.parse(await file(page)).events;
  return events.map(
    ({ details, games }) =>
      `${details.section} ${games.filter((game) => game.result !== "pending").length}`,
  );
}

/**
 * @param {Page} page
 * @param {string} text
 */
async function bringBack(page, text) {
  await pick(page, "congress.json", text);
  await press(page, /^Import \d/);
  return page.locator(".versions");
}

/**
 * The number of things under Events.
 * @param {Page} page
 */
async function listedCount(page) {
  await page.getByRole("navigation", { name: "Main" }).getByText("Events").click();
  await page.getByRole("heading", { name: "Events", exact: true }).waitFor();
  return page.locator(".events li").count();
}

appTest("a congress comes back from a second laptop with one Replace", async (page) => {
  await congress(page);
  const [address, early] = [new URL(page.url()).hash, await file(page)];
  await play(page, "Open", "15");
  await play(page, "Minor", "0");
  await openTab(page, "Settings");
  await page.getByLabel("Name of the event").fill("Winter Congress");
  await press(page, "Save the settings");
  await done(page, "3 sections");
  const later = await file(page);

  await evict(page);
  await pick(page, "congress.json", early);
  await press(page, /^Import \d/);
  await page.getByRole("navigation", { name: "Sections" }).waitFor();
  assert.notEqual(new URL(page.url()).hash, address);
  const question = await bringBack(page, later);
  assert.deepEqual(await question.locator("ul:not(.choices) li").allInnerTexts(), [
    "Open: 2 results only in the file.",
    "Major: the same results, with other changes.",
    "Minor: 1 result only in the file.",
  ]);
  await assertAccessible(page);
  await press(page, "Replace it");
  await done(page, "The congress is replaced");
  assert.ok((await file(page)) === later);
  await press(page, "Undo this");
  await done(page, "Undone");
  assert.ok((await file(page)) === early);
  assert.equal(await listedCount(page), 1);
});

appTest("two laptops that ran different sections lose no result", async (page) => {
  await congress(page);
  await play(page, "Minor", "15");
  const other = await file(page);
  await press(page, "Unpair round 1");
  await play(page, "Open", "00");
  await bringBack(page, other);
  await press(page, "Use the later version of each section");
  await done(page, "The sections that are further on");
  assert.deepEqual(await results(page), ["Open 2", "Major 0", "Minor 2"]);
});

appTest("a second copy is a second congress, never a fourth section", async (page) => {
  await congress(page);
  await play(page, "Minor", "1");
  const trf = readFileSync(await saveAs(page, "TRF 2026"), "utf8");
  const early = await file(page);
  await page.locator(".entry").nth(1).focus();
  await page.keyboard.type("5");
  await bringBack(page, early);
  await press(page, "Keep both");
  await page.locator(".review").waitFor({ state: "detached" });
  assert.deepEqual(await results(page), ["Open 0", "Major 0", "Minor 1"]);
  assert.equal(await listedCount(page), 2);

  await page.getByRole("button", { name: "Remove Winter Cup" }).first().click();
  await page.getByRole("link", { name: "Winter Cup: Minor" }).click();
  assert.deepEqual(await results(page), ["Open 0", "Major 0", "Minor 2"]);
  await bringBack(page, trf);
  await press(page, "Replace it");
  await done(page, "is replaced");
  assert.deepEqual(await results(page), ["Open 0", "Major 0", "Minor 1"]);
});

appTest("a congress is removed, restored and backed up whole", async (page) => {
  await congress(page);
  const [address, backup] = [new URL(page.url()).hash, await backUp(page)];
  await visit(page, address);
  await play(page, "Open", "1");
  await play(page, "Major", "1");
  await listedCount(page);
  await press(page, "Remove Winter Cup");
  await page.getByRole("link", { name: /^Removed/ }).click();
  await press(page, "Restore Winter Cup");
  await page.getByText("Nothing has been removed").waitFor();

  await pick(page, "wallchart-backup.json", backup);
  await press(page, "Restore");
  await press(page, "Replace it");
  await page.getByText("Wallchart has restored 1 event.").waitFor();
  await visit(page, address);
  assert.deepEqual(await results(page), ["Open 0", "Major 0", "Minor 0"]);
});

appTest("sections have their own rounds, days and rates of play", async (page) => {
  await congress(page);
  await openTab(page, "Settings");
  await page.getByLabel("First day").fill("2026-11-06");
  await page.getByLabel("Last day").fill("2026-11-08");
  await page.getByLabel("Time control").fill("90+30");
  await page.getByLabel("Apply the changes to").selectOption("Every section");
  await press(page, "Save the settings");
  await done(page, "3 sections");

  await section(page, "Minor");
  await page.getByLabel("Rounds", { exact: true }).fill("3");
  await page.getByLabel("Time control").fill("60+10");
  await page.getByLabel("Date of round 1").fill("2026-11-17");
  await press(page, "Save the settings");
  await page.getByRole("alert").getByText("not between the first day and the last").waitFor();
  await page.getByLabel("Date of round 1").fill("2026-11-07");
  await press(page, "Save the settings");
  await done(page, "The event’s settings are changed");
  await page.getByLabel("Name of a new section").fill("Juniors");
  await page.getByRole("button", { name: "Add the section" }).dblclick();
  await page.getByRole("heading", { name: "Winter Cup: Juniors" }).first().waitFor();

  /** @type {{ details: Record<string, unknown>, rules: Record<string, unknown> }[]} */
  const events = JSON.parse(await file(page)).events;
  assert.deepEqual(
    events.map(({ details, rules }) =>
      [details.section, details.last_day, details.time_control, rules.planned_rounds].join(" "),
    ),
    [
      "Open 2026-11-08 90+30 5",
      "Major 2026-11-08 90+30 5",
      "Minor 2026-11-08 60+10 3",
      "Juniors 2026-11-08 60+10 3",
    ],
  );
});

appTest("one click prints every section's boards, numbered through the hall", async (page) => {
  await page.addInitScript(() => {
    window.print = () => document.body.setAttribute("data-printed", document.body.textContent);
  });
  await congress(page);
  await play(page, "Minor");
  assert.deepEqual(await boardNumbers(page), [5, 6]);
  await play(page, "Open");
  await page.getByRole("link", { name: "Print by board" }).click();
  await page.locator("body[data-printed*='not paired in Major']").waitFor();
  await page.goBack();
  await play(page, "Major");
  await page.getByRole("link", { name: "Print by name" }).click();
  await page.locator(".wall").nth(2).waitFor();
  const minor = await rowsOf(page.locator(".wall").nth(2));
  assert.deepEqual(
    minor.map((row) => `${row.Name} ${row.Board}`),
    ["Inch 5", "Judd 6", "Kemp 5", "Lamb 6"],
  );
  await assertAccessible(page);

  await page.emulateMedia({ media: "print" });
  const size = await page
    .locator(".wall td")
    .first()
    .evaluate((cell) => Number.parseFloat(getComputedStyle(cell).fontSize));
  assert.ok(size >= 21, `${size} px is under 16 points`);
  const pages = (await page.pdf()).toString("latin1").match(/\/Type\s*\/Page\b/g);
  assert.equal(pages?.length, 3);
  await page.emulateMedia({ media: "screen" });

  await page.getByRole("link", { name: "Result slips" }).click();
  await page.getByText("Round 1, board 6").waitFor();
  assert.equal(await page.locator(".slips li").count(), 6);
});

appTest(
  "the hall's sheets fit a phone",
  async (page) => {
    await congress(page);
    await play(page, "Open");
    await openTab(page, "In the hall");
    for (const name of ["By name", "Result slips", "Wall charts", "By board"]) {
      const sheets = page.getByRole("navigation", { name: "What to print" });
      await sheets.getByText(name).click();
      await sheets.locator("[aria-current]", { hasText: name }).waitFor();
      await assertFits(page);
    }
  },
  PHONE,
);
