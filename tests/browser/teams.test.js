import assert from "node:assert/strict";
import { appTest, openEvent, openTab, press, rowsOf, visit } from "./support/app.js";
import { wallchart } from "./support/command.js";
import { createTeams, makeFixtures, openCard, scoreIs, typeBoards } from "./support/controller.js";

/** @typedef {import("playwright-core").Page} Page */

const LEAGUE = "www/samples/county/league-2026.csv";

/** @param {Page | import("playwright-core").Locator} within */
async function tableOf(within) {
  await within.getByRole("columnheader", { name: "MP" }).first().waitFor();
  return (await rowsOf(within)).map((row) => `${row.Team} ${row.MP} ${row.GP}`);
}

/**
 * Enters the card of two teams, whichever is at home, with the first winning 1½–½.
 * @param {Page} page
 * @param {string} winner
 * @param {string} loser
 */
async function play(page, winner, loser) {
  await openCard(page, `${winner} v ${loser}`);
  const board = (/** @type {string} */ name, /** @type {string} */ key) =>
    `${name} ${winner} 1700/${name} ${loser} 1700/${key}`;
  await typeBoards(page, [board("Ann", "1"), board("Tom", "5")]);
  await scoreIs(page, `${winner} 1½–½ ${loser}`);
}

appTest("a league goes from a card to the table, the book and the site", async (page) => {
  await createTeams(page, "League", { Boards: "2" }, ["Ashby", "Brent", "Cole"]);
  await makeFixtures(page, "2026-01-05");
  await play(page, "Ashby", "Brent");
  await openTab(page, "Table");
  assert.deepEqual(await tableOf(page), ["Ashby 2 1½", "Brent 0 ½", "Cole 0 0"]);
  const league = page.url();

  await visit(page, "#/ratings");
  await page.getByLabel("Your county or club").fill("Wessex");
  await press(page, "Create the rating list");
  await openTab(page, "Events");
  await press(page, "Add it");
  await page.getByText("1 event, with 2 games").waitFor();
  const book = page.url();

  await page.goto(league);
  await openTab(page, "Enter results");
  await play(page, "Ashby", "Cole");
  await page.goto(book);
  await page.getByText("1 event, with 4 games").waitFor();
  await page.reload();
  await page.getByText("1 event, with 4 games").waitFor();

  await page.locator(".title").getByRole("link", { name: "Publish" }).click();
  const site = page.frameLocator("iframe");
  await site.getByRole("link", { name: "County League" }).first().click();
  assert.deepEqual(await tableOf(site.locator("main")), ["Ashby 4 3", "Brent 0 ½", "Cole 0 ½"]);
  await site.locator("table").getByRole("link", { name: "Cole" }).click();
  await site.getByRole("link", { name: "½–1½" }).click();
  await site.getByText("Ashby won 1½–½.").waitFor();
  await site.getByRole("link", { name: "Ann Ashby" }).click();
  await site.getByText("Won 2, drew 0 and lost 0 of 2 games").waitFor();
});

appTest("a league's file opens at its table, and each name and score leads on", async (page) => {
  await openEvent(page, LEAGUE);
  const printed = wallchart("standings", LEAGUE, "--teams", "--format", "csv").trim().split("\n");
  const names = printed.slice(1).map((line) => line.split(",")[2]);
  assert.deepEqual(
    (await rowsOf(page)).map((row) => row.Team),
    names,
  );

  await page.getByRole("link", { name: "Brayford B" }).click();
  await page.getByRole("dialog").getByRole("link", { name: "2½–1½" }).first().click();
  const card = page.getByRole("dialog", { name: "Brayford B v Dunmere B" });
  await card.getByText("F marks a default").waitFor();
  await page.reload();
  await card.getByRole("link", { name: "Lucy Yeoman" }).click();
  await page.getByRole("dialog").getByText("Won by default").waitFor();
});

appTest("tie-breaks can be tried, and a wrong code is named", async (page) => {
  await visit(page, "#/events/sample-league/standings");
  await page.getByLabel("Tie-breaks").selectOption("Olympiad");
  await page.getByRole("columnheader", { name: "OSB" }).waitFor();
  await page.getByLabel("Name of a set, or tie-break codes").fill("GPTS BC");
  await page.keyboard.press("Enter");
  await page.getByText("Ashcombe A is first with 21½ game points.").waitFor();
  await page.getByLabel("Name of a set, or tie-break codes").fill("EDX");
  await page.keyboard.press("Enter");
  await page.getByText('"EDX" is not a tie-break for teams').waitFor();
});

appTest("the app's chances are the command's", async (page) => {
  await visit(page, "#/events/sample-league/chances");
  await page.getByText("has the best chance").waitFor();
  const printed = wallchart("standings", LEAGUE, "--chances", "--format", "csv").trim().split("\n");
  const expected = printed.slice(1).map((line) => line.split(",")[3]);
  assert.deepEqual(
    (await rowsOf(page)).map((row) => row["At the end"]),
    expected,
  );
});

appTest("a team Swiss explains and checks its pairings", async (page) => {
  await openEvent(page, "tests/fixtures/pairing/team-swiss.trf");
  await page.locator(".report").getByRole("rowheader").first().getByRole("link").click();
  await page.getByRole("dialog").getByRole("link", { name: "2", exact: true }).first().click();
  await page
    .getByRole("dialog")
    .getByText(/White on board 1/)
    .first()
    .waitFor();
  await page.keyboard.press("Escape");
  await openTab(page, "Matches");
  await page.getByRole("link", { name: "Check the pairings" }).click();
  await page.getByText("Check of the pairings").waitFor({ state: "attached" });
  assert.equal(await page.getByRole("alert").count(), 0);
});
