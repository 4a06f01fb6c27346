// How somebody new finds their way: the first screen, the first tab, the table's place, and Help.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import {
  appTest,
  assertAccessible,
  assertFits,
  openEvent,
  openTab,
  PHONE,
  press,
  visit,
} from "./support/app.js";
import { create, pair } from "./support/arbiter.js";
import { OPEN } from "./support/events.js";
import { inProject } from "./support/site.js";

/** @typedef {import("playwright-core").Page} Page */

const DESKTOP = { viewport: { width: 1400, height: 900 } };

/** @param {import("playwright-core").Locator} what */
async function boxOf(what) {
  await what.first().waitFor();
  return (await what.first().boundingBox()) ?? assert.fail("it is not on show");
}

/** @param {Page} page */
const firstTab = (page) => page.locator(".tabs a").first().innerText();

appTest(
  "the first screen has the five jobs side by side, and then a returning user's work above them",
  async (page) => {
    await visit(page);
    const jobs = await Promise.all((await page.locator(".jobs li").all()).map(boxOf));
    assert.deepEqual(
      jobs.map(({ y, height }) => y === jobs[0].y && y + height < 900),
      Array(5).fill(true),
    );
    await visit(page, "#/events/sample-open/standings");
    await page.locator("table").waitFor();
    await create(page, 4);
    await visit(page, "#/ratings");
    await page.getByLabel("Your county or club").fill("Old Mill");
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: "Old Mill" }).waitFor();

    await visit(page);
    await page.locator(".recent").getByRole("link", { name: "Old Mill" }).waitFor();
    assert.deepEqual(await page.locator(".recent li a").allInnerTexts(), [
      "Winter Cup",
      "Old Mill",
    ]);
    assert.ok((await boxOf(page.locator(".recent"))).y < (await boxOf(page.locator(".drop"))).y);
  },
  DESKTOP,
);

appTest("Pairings is the first tab until a finished event is opened again", async (page) => {
  await create(page, 4, {}, { Rounds: "1" });
  assert.equal(await firstTab(page), "Pairings");
  await visit(page);
  await page.getByRole("link", { name: "Winter Cup" }).click();
  await pair(page, 1);
  assert.equal(await firstTab(page), "Pairings");
  await page.keyboard.type("10");
  await page.getByRole("link", { name: "See the final standings" }).waitFor();
  assert.equal(await firstTab(page), "Pairings");
  await visit(page);
  await page.getByRole("link", { name: "Winter Cup" }).click();
  assert.equal(await firstTab(page), "Standings");
  assert.equal(await page.locator(".tabs [aria-current]").innerText(), "Standings");
});

appTest(
  "on a phone a table begins in the first half of the screen, and its controls are a tap away",
  async (page) => {
    const views = ["events/sample-league/standings", "ratings/sample-county/list"];
    for (const view of [
      ...views,
      "events/sample-open/crosstable",
      "events/sample-open/standings",
    ]) {
      await visit(page, `#/${view}`);
      const { y } = await boxOf(page.locator("main table"));
      assert.ok(y < PHONE.viewport.height / 2, `${view} begins at ${y} px`);
    }
    await press(page, /^Options/);
    await page.getByLabel("After round").selectOption("3");
    await page.reload();
    await page.getByLabel("After round").waitFor();
    await openTab(page, "Settings");
    await page.reload();
    const { x, width } = await boxOf(page.locator(".tabs [aria-current]"));
    assert.ok(x > 0 && x + width < PHONE.viewport.width);
  },
  PHONE,
);

appTest(
  "on a wide screen the standings and their controls fill the width",
  async (page) => {
    await openEvent(page, OPEN);
    const [table, controls] = await Promise.all(
      ["table", ".toolbar"].map((part) => boxOf(page.locator(part))),
    );
    assert.ok(table.width > 900 && controls.x > table.x + table.width && table.y < 330);
  },
  DESKTOP,
);

/** @param {Page} page */
async function openHelp(page) {
  const opening = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "Help", exact: true }).click();
  const help = await opening;
  await help.locator(".help article h1").waitFor();
  return help;
}

appTest("Help leaves a form as it was", async (page) => {
  await visit(page, "#/new");
  await page.getByLabel("Name of the event").fill("Winter Cup");
  await openHelp(page);
  assert.equal(await page.getByLabel("Name of the event").inputValue(), "Winter Cup");
});

appTest("Help opens at the page for the view", async (page) => {
  for (const [view, topic] of [
    ["events/sample-open/prizes", "prizes"],
    ["events/sample-open/boards", "running"],
    ["events/sample-league/matches", "running-teams"],
    ["ratings/sample-county/people", "people"],
    ["compare", "choosing-a-system"],
  ]) {
    await visit(page, `#/${view}`);
    await page.locator("main h1").first().waitFor();
    const help = await openHelp(page);
    assert.equal(new URL(help.url()).hash, `#/help/${topic}`);
    await help.close();
  }
  await visit(page, "#/help/..%2Findex");
  await page.getByText("There is no such page").waitFor();
});

appTest(
  "every page of the manual is in Help, fits a phone, and has links that lead somewhere",
  async (page) => {
    const names = readdirSync(inProject("docs")).filter((file) => file.endsWith(".md"));
    /** @type {Set<string>[]} */
    const [places, links] = [new Set(), new Set()];
    for (const address of names.map((name) => `#/help/${name.replace(".md", "")}`)) {
      await visit(page);
      await visit(page, address);
      await page.locator("article h1").waitFor();
      const ids = await page.locator("article [id]").evaluateAll((all) => all.map((it) => it.id));
      for (const place of [address, ...ids.map((id) => `${address}?at=${id}`)]) places.add(place);
      for (const link of await page.locator('article a[href^="#"]').all()) {
        links.add((await link.getAttribute("href")) ?? "");
      }
      await assertFits(page);
      await assertAccessible(page);
    }
    assert.ok(links.size > names.length);
    assert.deepEqual(
      [...links].filter((link) => !places.has(link)),
      [],
    );
    await visit(page, "#/help/app?at=backups");
    await page.waitForFunction(() => scrollY > 0);
    assert.ok((await boxOf(page.locator("#backups"))).y < 100);
  },
  PHONE,
);
