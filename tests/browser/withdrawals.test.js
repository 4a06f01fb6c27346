import assert from "node:assert/strict";
import { appTest, done, openTab, press, rowsOf } from "./support/app.js";
import { boards, create, openPlayer, pair } from "./support/arbiter.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Presses a button of a player's dialog, and goes back to the boards.
 * @param {Page} page
 * @param {string} name
 * @param {string} button
 */
async function tell(page, name, button) {
  await (await openPlayer(page, name)).getByRole("button", { name: button }).click();
  await done(page, `${name} is`);
  await page.keyboard.press("Escape");
  await openTab(page, "Pairings");
}

/** @param {Page} page */
const stage = (page) => page.locator("h1 ~ p").first().innerText();

/** @param {Page} page */
async function semiFinals(page) {
  await create(page, 4, { "Kind of event": "knockout", "Top seed’s colour in round 1": "White" });
  await openTab(page, "Pairings");
  await pair(page, 1);
  const favourites = (await boards(page)).map((board) => (/^(Abel|Birk)/.test(board) ? "1" : "0"));
  await page.keyboard.type(favourites.join(""));
}

appTest("when a finalist withdraws, the other wins", async (page) => {
  await semiFinals(page);
  await tell(page, "Abel", "Withdraw");
  await page.getByRole("link", { name: "See the final standings" }).click();
  await page.getByText("Birk wins.").waitFor();
  assert.match(await stage(page), /Final/);
  assert.equal((await rowsOf(page))[1].Name, "Abel");
});

appTest("a level final is not final, until its loser by lot is withdrawn", async (page) => {
  await semiFinals(page);
  await pair(page, 2);
  await page.keyboard.type("5");
  await page.getByText("The final is level").waitFor();
  assert.doesNotMatch(await stage(page), /Final/);
  await tell(page, "Abel", "Withdraw");
  await openTab(page, "Standings");
  await page.getByText("Birk wins.").waitFor();
});

appTest(
  "two who leave an all-play-all both lose their game, and nobody has a hard draw",
  async (page) => {
    await create(page, 6, { "Kind of event": "all-play-all" });
    await openTab(page, "Pairings");
    await press(page, "Pair every round");
    await page.locator("tr:first-child .entry:focus").waitFor();
    await page.keyboard.type("555");
    for (const name of ["Abel", "Birk"])
      await tell(page, name, "Withdraw, and forfeit the remaining games");
    assert.ok((await boards(page)).includes("Abel 0F–0F Birk"));
    await tell(page, "Birk", "Reinstate");
    assert.ok((await boards(page)).includes("Abel 0F–1F Birk"));
    await openTab(page, "Fairness");
    await page.getByText("nobody has tougher pairings").waitFor();
  },
);

appTest(
  "a withdrawal outlasts a round taken back, and a booked bye outlasts both",
  async (page) => {
    await create(page, 8);
    await (await openPlayer(page, "Cole")).getByLabel("Round 3").selectOption("Half-point bye");
    await page.keyboard.press("Escape");
    await openTab(page, "Pairings");
    await pair(page, 1);
    await tell(page, "Cole", "Withdraw");
    await press(page, "Unpair round 1");
    await pair(page, 1);
    assert.doesNotMatch((await boards(page)).join(), /Cole/);
    await page.reload();
    await tell(page, "Cole", "Reinstate");
    await openTab(page, "Players");
    assert.equal((await rowsOf(page))[2].Away, "Zero bye in 1; Half bye in 3");
  },
);
