import assert from "node:assert/strict";
import { appTest, download, openEvent, openTab, visit } from "./support/app.js";
import { wallchart } from "./support/command.js";
import { generated, OPEN } from "./support/events.js";

/** @typedef {import("playwright-core").Page} Page */

/** @param {Page} page */
const untilDone = (page) => page.getByText("Done: confirmed with new simulations").waitFor();

/** @param {string[]} words */
const advised = (...words) => wallchart("advise", ...words, "--format", "json");

appTest("Compare opens on advice, which firms up into the command's", async (page) => {
  await visit(page, "#/compare");
  await page.getByLabel("What matters most").waitFor();
  await page.evaluate(() => {
    const note = () => {
      document.body.dataset.first ||= document.querySelector(".report .lead")?.textContent ?? "";
    };
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
  });
  await page.getByRole("link", { name: "try the sample Open" }).click();
  await untilDone(page);
  assert.match((await page.locator("body").getAttribute("data-first")) ?? "", /^So far: /);
  assert.match(await page.locator(".lead").innerText(), /^Change to Dubov\./);
  assert.equal((await download(page, "json")).text, advised(OPEN));
  assert.equal(await page.locator(".chart").count(), 1);
  assert.doesNotMatch(await page.locator(".outcome").innerText(), /\d\s±/);
});

appTest("each answer is in the address, and the command agrees", async (page) => {
  await openEvent(page, OPEN);
  await openTab(page, "Fairness");
  await page.getByRole("link", { name: "Get advice" }).click();
  await page.waitForURL(/seed=1/);
  await page.goto(`${page.url().replace("seed=1", "seed=7")}&replays=80`);
  await page.getByLabel("What matters most").selectOption("Close games");
  await page.waitForURL(/close-games/);
  await page.getByLabel("Who rates the event").selectOption("any");
  await page.waitForURL(/legal=any/);
  for (const [name, text] of [
    ["Most rounds", "6"],
    ["Most sections", "2"],
    ["Prize fund", "£400"],
  ]) {
    const before = page.url();
    await page.getByRole("textbox", { name }).fill(text);
    await page.keyboard.press("Enter");
    await page.waitForURL((url) => url.href !== before);
  }
  await page.reload();
  await untilDone(page);
  const words = "--aim=close-games --legal=any --rounds=6 --sections=2 --fund=£400 --replays=80";
  assert.equal((await download(page, "json")).text, advised(OPEN, ...words.split(" "), "--seed=7"));

  await page.getByRole("link", { name: "Compare these in full" }).click();
  await page.getByText(/^For close games, choose .* over Dutch/).waitFor();
});

appTest("another year is weighed with a tick", async (page) => {
  await openEvent(page, "last-year.trf", generated({ players: 16, rounds: 4 }));
  await visit(page, "#/compare?event=sample-open&aim=even&replays=40");
  await untilDone(page);
  await page.getByText("Add other years or sections").click();
  await page.getByRole("checkbox").check();
  await page.getByText(/averaged over the entries of .*\(16 players\)/).waitFor();
});

appTest("Stop keeps the advice so far, and a wrong answer gets its reason", async (page) => {
  await visit(page, "#/compare?field=even&aim=even&replays=10000000");
  await page.locator(".lead").getByText("So far: ").waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  await page.getByText("Stopped before the end").waitFor();
  assert.equal(JSON.parse((await download(page, "json")).text).confirmed, false);

  await page.getByRole("textbox", { name: "Prize fund" }).fill("plenty");
  await page.keyboard.press("Enter");
  assert.match(await page.getByRole("alert").innerText(), /not a prize fund/);
});
