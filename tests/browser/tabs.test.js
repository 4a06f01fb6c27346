import assert from "node:assert/strict";
import { appTest, done, openEvent, openTab, press, visit } from "./support/app.js";
import { boards, create, pair } from "./support/arbiter.js";
import { generated } from "./support/events.js";
import { listed, openBook, renameBook } from "./support/kept.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Another tab on the same boards.
 * @param {Page} page
 */
async function beside(page) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await boards(other);
  return other;
}

/**
 * Two tabs on a round of three boards. Neither hears of the other's changes, so those always cross.
 * @param {Page} page
 */
async function outOfTouch(page) {
  await page.context().addInitScript(() => {
    BroadcastChannel.prototype.postMessage = () => {};
  });
  await create(page, 6);
  await openTab(page, "Pairings");
  await pair(page, 1);
  await page.reload();
  await boards(page);
  return beside(page);
}

/**
 * @param {Page} page
 * @param {string} result
 * @param {number} count
 */
const untilShown = (page, result, count) =>
  page
    .locator(".entry", { hasText: result })
    .nth(count - 1)
    .waitFor();

/**
 * The titles of the events that storage holds.
 * @param {Page} page
 * @param {number} count
 */
async function kept(page, count) {
  await visit(page, "#/events");
  await page.reload();
  return listed(page, count);
}

appTest("a tab that only watches 400 players makes no copies", async (page) => {
  await openEvent(page, "big.trf", generated({ players: 400, rounds: 9 }));
  await openTab(page, "Pairings");
  await boards(page);
  const watcher = await beside(page);
  // It falls behind, so that changes arrive faster than it draws them.
  await openTab(watcher, "Crosstable");
  const devtools = await page.context().newCDPSession(watcher);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 2 });
  await page.locator(".entry").first().focus();
  await page.keyboard.type("w".repeat(40), { delay: 70 });
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  await openTab(watcher, "Pairings");
  await untilShown(watcher, "1F–0F", 40);
  assert.deepEqual(await boards(watcher), await boards(page));
  assert.equal(await watcher.getByRole("alert").count(), 0);
  assert.deepEqual(await kept(watcher, 1), ["Generated 400"]);
});

appTest("two tabs that type at once on different boards lose no result", async (page) => {
  await openEvent(page, "big.trf", generated({ players: 100, rounds: 3 }));
  await openTab(page, "Pairings");
  await boards(page);
  const other = await beside(page);
  await page.locator(".entry").first().focus();
  await other.locator(".entry").nth(25).focus();
  await Promise.all([page, other].map((tab) => tab.keyboard.type("w".repeat(20), { delay: 20 })));
  await Promise.all([page, other].map((tab) => untilShown(tab, "1F–0F", 40)));
  assert.deepEqual(await boards(other), await boards(page));
  assert.deepEqual(await kept(other, 1), ["Generated 100"]);
});

appTest("a result finds its board after another tab has renumbered the players", async (page) => {
  const other = await outOfTouch(page);
  const before = await boards(other);
  await openTab(page, "Players");
  await page.getByRole("link", { name: "Paste a list…" }).click();
  await page
    .getByRole("dialog")
    .getByLabel(/^Players/)
    .fill("Zorn 2500");
  await press(page, "Enter them");
  await done(page, "Zorn is entered");
  await page.reload();
  await page.getByRole("link", { name: "Zorn" }).waitFor();

  await other.locator(".entry").nth(1).press("1");
  await other.getByText("7 players").waitFor();
  assert.deepEqual(await boards(other), before.with(1, before[1].replace(" v ", " 1–0 ")));
  await other.keyboard.press("Control+z");
  await done(other, "Undone");
  assert.deepEqual(await boards(other), before);
  assert.deepEqual(await kept(other, 1), ["Winter Cup"]);
});

appTest("two results for one board are both kept", async (page) => {
  const other = await outOfTouch(page);
  await page.locator(".entry").first().press("1");
  await page.reload();
  await untilShown(page, "1–0", 1);
  await other.locator(".entry").first().press("5");
  await other.getByRole("alert").getByText("conflicts with your change").waitFor();
  assert.deepEqual(await boards(other), await boards(page));
  await kept(other, 2);
  await other.locator(".events li", { hasText: "two tabs disagreed" }).getByRole("link").click();
  await openTab(other, "Pairings");
  assert.match((await boards(other))[0], /½–½/);
});

appTest("a book follows another tab, at once and on coming back to its page", async (page) => {
  await openBook(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await renameBook(other, "Anglia");
  await page.getByRole("heading", { name: "Anglia" }).waitFor();
  await page.getByRole("link", { name: "Calculator" }).click();
  await renameBook(other, "Mercia");
  await page.goBack();
  await page.getByRole("heading", { name: "Mercia" }).waitFor();
});
