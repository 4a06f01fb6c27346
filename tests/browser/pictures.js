// Makes the pictures of the README and the guides: `cargo xtask pictures`.

import { writeFileSync } from "node:fs";
import { appTest, openTab, press, visit } from "./support/app.js";
import { pair } from "./support/arbiter.js";
import { createTeams, makeFixtures, openCard, scoreIs, typeBoards } from "./support/controller.js";
import { inProject } from "./support/site.js";

/** @typedef {import("playwright-core").Page} Page */

const PLAYERS = `Priya Tarrant 2140, Owen Greaves 2065, Rosa Brandreth 1980, Dev Ashby 1935,
Cerys Sallow 1883, Tom Reed 1820, Ada Marlow 1790, Eva Lind 1704, Ivan Cole 1655, Mia Dunn 1590`;

/**
 * @param {string} address
 * @param {string} complete something that shows only when the view is ready
 */
const at = (address, complete) => async (/** @type {Page} */ page) => {
  await visit(page, address);
  await page.locator(complete).first().waitFor();
};

/**
 * A view, with the calculation of the first figure that leads to one.
 * @param {string} address
 * @param {string} kind of link
 */
const explained = (address, kind) => async (/** @type {Page} */ page) => {
  await visit(page, address);
  await page.locator(`tbody a[href*="show=${kind}"]`).first().click();
  await page.locator("dialog table").first().waitFor();
};

/** @type {Record<string, (page: Page) => Promise<void>>} */
const PICTURES = {
  async pairings(page) {
    await visit(page, "#/new");
    await page.getByLabel("Name of the event").fill("Winter Congress");
    await page.getByLabel(/^Players/).fill(PLAYERS.replace(/,\s/g, "\n"));
    await press(page, "Create the event");
    await openTab(page, "Pairings");
    await pair(page, 1);
    await page.keyboard.type("10510");
    await pair(page, 2);
    await page.keyboard.type("51");
    await press(page, "Dismiss");
  },
  standings: explained("#/events/sample-open/standings", "tiebreak"),
  async card(page) {
    await createTeams(page, "League", { Boards: "4" }, ["Ashby, Tuesday", "Brent", "Dunmere"]);
    await makeFixtures(page, "2026-10-05");
    await openCard(page, "Ashby v Brent");
    const boards = ["Ada Marlow/Eva Lind/1", "Dev Ashby/Tom Reed/5", "Mia Dunn/Ivan Cole/0"];
    await typeBoards(page, boards);
    await scoreIs(page, "Ashby 1½–1½ Brent");
    await press(page, "Dismiss");
  },
  league: at("#/events/sample-league/standings", "table"),
  "rating-list": at("#/ratings/sample-county/list", "table"),
  statement: explained("#/ratings/sample-county/list", "statement"),
  advice: at("#/compare?event=sample-open&aim=even", "text=Done:"),
  site: at("#/publish?book=sample-county", '.workshop[aria-busy="false"] iframe'),
  comparison: at("#/compare?event=sample-open", "text=Done:"),
};

for (const [name, reach] of Object.entries(PICTURES)) {
  appTest(
    `the picture ${name}`,
    async (page) => {
      await reach(page);
      await page.mouse.move(0, 0);
      await page.evaluate(() => scrollTo(0, 0));
      await page.waitForFunction(() => document.getAnimations().length === 0);
      // Every picture is a part of the app's download, so it is WebP, which Playwright does not offer.
      const devtools = await page.context().newCDPSession(page);
      const { data } = await devtools.send("Page.captureScreenshot", {
        format: "webp",
        quality: 30,
      });
      writeFileSync(inProject(`docs/pictures/${name}.webp`), data, "base64");
    },
    { viewport: { width: 1100, height: 560 } },
  );
}
