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
  assert.equal(await page.getByRole("button", { name: "Keep 1 event" }).isEnabled(), false);
  assert.equal(await page.getByRole("dialog").getByRole("status").innerText(), text);
}

appTest("a file waits for the book that is opening", async (page) => {
  const release = await hold(page, /county\.json$/);
  await visit(page, EVENTS);
  await pick(page, "cup.csv", GAME);
  await assertWaiting(page, "Opening the book…");
  release();
  await keep(page);
  await page.getByText("7 events, with 433 games").waitFor();
});

appTest("a file for a book waits for the whole program", async (page) => {
  const release = await hold(page, /whole_bg\.wasm$/);
  await visit(page);
  await page.goto(`./${EVENTS}`);
  await page.locator(".fetching").waitFor();
  await pick(page, "cup.csv", GAME);
  await page.locator(".fetching").nth(1).waitFor();
  release();
  await keep(page);
  await page.getByText("7 events, with 433 games").waitFor();
});

appTest("a file does not wait for a book that is not here", async (page) => {
  await visit(page, "#/ratings/elsewhere");
  await choose(page, OPEN);
  await page.getByRole("link", { name: "Run or edit" }).waitFor();
});

appTest("a file waits for storage, to be compared with what is kept", async (page) => {
  await openEvent(page, OPEN);
  await page.getByRole("link", { name: "Run or edit" }).click();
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
  await press(second, "Keep 1 event");
  await second.getByText("The one in this browser is newer").waitFor();
});

for (const [stage, program] of [
  ["app", /app-.*\.wasm$/],
  ["whole program", /whole_bg\.wasm$/],
]) {
  appTest(`a file is opened if the ${stage} arrives while it is being chosen`, async (page) => {
    const release = await hold(page, /** @type {RegExp} */ (program));
    await page.goto(stage === "app" ? "./" : "./#/ratings", { waitUntil: "commit" });
    if (stage !== "app") await page.locator(".fetching").waitFor();
    const choosing = page.waitForEvent("filechooser");
    await page
      .locator(stage === "app" ? "[data-import]" : "label:has([data-import])")
      .first()
      .click();
    const chooser = await choosing;
    release();
    await page.waitForFunction((input) => !input.isConnected, chooser.element());
    await page.getByRole("navigation", { name: "Main" }).waitFor();
    await chooser.setFiles({ name: "cup.csv", mimeType: "", buffer: Buffer.from(GAME) });
    await page.getByRole("button", { name: "Keep 1 event" }).waitFor();
  });
}

appTest("a file that is on show as the whole program starts is shown again", async (page) => {
  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiate;
    const shown = async () => {
      document.documentElement.classList.add("starting");
      while (!document.querySelector('.review[aria-busy="false"]')) {
        await new Promise((go) => setTimeout(go, 20));
      }
    };
    Object.assign(WebAssembly, {
      instantiate: (/** @type {WebAssembly.Module} */ program, /** @type {{}} */ imports) =>
        shown().then(() => instantiate(program, imports)),
    });
  });
  await page.goto("./#/calculator");
  await page.locator("html.starting").waitFor();
  await pick(page, "cup.csv", GAME);
  await page.locator(".calculator").waitFor();
  await keep(page);
  await visit(page, "#/events");
  assert.equal(await page.getByRole("button", { name: /^Remove / }).count(), 1);
});
