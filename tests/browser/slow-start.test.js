// A file that is opened while the page is still on its way goes where it would have gone later.

import assert from "node:assert/strict";
import { appTest, choose, done, hold, keep, openEvent, pick, press, visit } from "./support/app.js";
import { OPEN } from "./support/events.js";

/** @typedef {import("playwright-core").Page} Page */

const EVENTS = "#/ratings/sample-county/events";
const GAME = 'date,white,black,result\n2026-12-01,"Ashby, Dev","Marlow, Ann",1-0\n';

/**
 * @param {Page} page
 * @param {string} text
 */
async function assertWaiting(page, text) {
  await page.locator('.review[aria-busy="false"]').waitFor();
  assert.equal(await page.getByRole("button", { name: "Import 1 event" }).isEnabled(), false);
  assert.equal(await page.getByRole("dialog").getByRole("status").innerText(), text);
}

appTest("a file waits for the rating list that is opening", async (page) => {
  const release = await hold(page, /county\.json$/);
  await visit(page, EVENTS);
  await pick(page, "cup.csv", GAME);
  await assertWaiting(page, "Opening the rating list…");
  release();
  await keep(page);
  await page.getByText("7 events, with 433 games").waitFor();
});

appTest("a file for a rating list waits for its page", async (page) => {
  const release = await hold(page, /split_pages\.bin$/);
  await visit(page);
  await page.goto(`./${EVENTS}`);
  await page.locator(".fetching").waitFor();
  await pick(page, "cup.csv", GAME);
  await assertWaiting(page, "Opening the rating list…");
  release();
  await keep(page);
  await page.getByText("7 events, with 433 games").waitFor();
});

appTest("a file does not wait for a rating list that is not here", async (page) => {
  await visit(page, "#/ratings/elsewhere");
  await choose(page, OPEN);
  await page.getByRole("link", { name: "Pairings", exact: true }).waitFor();
});

appTest("a file waits for storage, to be compared with what is kept", async (page) => {
  await openEvent(page, OPEN);
  await page.getByRole("link", { name: "Pairings", exact: true }).click();
  await page.locator(".entry").first().press("w");
  await done(page, "1F–0F");
  // Reading waits for as long as another tab is writing.
  await page.evaluate(async () => {
    const opening = indexedDB.open("wallchart");
    await new Promise((go) => (opening.onsuccess = go));
    const events = opening.result.transaction("events", "readwrite").objectStore("events");
    const goOn = () => {
      if (location.hash !== "#/") events.count().onsuccess = goOn;
    };
    goOn();
  });
  const second = await page.context().newPage();
  await visit(second);
  await pick(second, OPEN);
  await assertWaiting(second, "Opening your events…");
  await page.goto("./#/");
  await press(second, "Import 1 event");
  await second.getByText("The one in this browser is newer").waitFor();
});

appTest("a file is opened if the app arrives while it is being chosen", async (page) => {
  const release = await hold(page, /main\.bin$/);
  await page.goto("./", { waitUntil: "commit" });
  const choosing = page.waitForEvent("filechooser");
  await page.locator("[data-import]").first().click();
  const chooser = await choosing;
  release();
  await page.waitForFunction((input) => !input.isConnected, chooser.element());
  await page.getByRole("navigation", { name: "Main" }).waitFor();
  await chooser.setFiles({ name: "cup.csv", mimeType: "", buffer: Buffer.from(GAME) });
  await page.getByRole("button", { name: "Import 1 event" }).waitFor();
});

appTest("a file that is on show as a page arrives stays on show", async (page) => {
  const release = await hold(page, /split_pages\.bin$/);
  await page.goto("./#/calculator");
  await page.locator(".fetching").waitFor();
  await pick(page, "cup.csv", GAME);
  await page.locator('.review[aria-busy="false"]').waitFor();
  release();
  await page.locator(".calculator").waitFor();
  await keep(page);
  await visit(page, "#/events");
  assert.equal(await page.getByRole("button", { name: /^Remove / }).count(), 1);
});

appTest("a page that could not be fetched is tried again, without a reload", async (page) => {
  await page.route(/split_pages\.bin$/, (route) => route.abort(), { times: 1 });
  await page.goto("./#/calculator");
  await page.getByRole("alert").getByText("could not be fetched").waitFor();
  await press(page, "Try again");
  await page.locator(".calculator").waitFor();
});
