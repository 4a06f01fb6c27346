import assert from "node:assert/strict";
import {
  appTest,
  assertAccessible,
  assertFits,
  chromiumTest,
  done,
  openTab,
  PHONE,
  press,
  rowsOf,
  visit,
} from "./support/app.js";
import { saveAs } from "./support/arbiter.js";
import { wallchart } from "./support/command.js";
import {
  cardOf,
  createTeams,
  fixturesOf,
  makeFixtures,
  openCard,
  openTeam,
  register,
  scoreIs,
  typeBoards,
} from "./support/controller.js";
import { doubleClick, secondTab } from "./support/slips.js";

/** @typedef {import("playwright-core").Page} Page */

const LEAGUE = [
  "Division 1:",
  "Ashby A, Tuesday",
  "Brent, Thursday",
  "Ashby B, Tuesday",
  "Cole",
  "Division 2:",
  "Ashby C",
  "Dunn",
];

/** @param {Page} page */
const warnings = (page) => page.getByRole("status", { name: "Warnings" });
/**
 * @param {Page} page
 * @param {string} name
 */
const follow = (page, name) => page.getByRole("link", { name }).click();
/**
 * @param {Page} page
 * @param {string} words
 */
const refused = (page, words) => page.getByRole("alert").getByText(words).waitFor();
/** @param {Page} page */
const oneMatch = (page) =>
  createTeams(page, "Match of two teams", {
    Boards: "3",
    "Home team": "Ashby",
    "Away team": "Brent",
  });

appTest("results that are typed in full on a card stay out of the names", async (page) => {
  await oneMatch(page);
  await page.locator(".match-card input:focus").waitFor();
  await page.keyboard.type("Al Ash\nBo Bell\n0-1Kim Day\nDi Dunn\n1-0Lily Wu\nSam Fox\n1/2");
  await page.getByRole("heading", { name: /1½.1½/ }).waitFor();
  assert.deepEqual(await cardOf(page), [
    "Al Ash | 0–1 | Bo Bell",
    "Kim Day | 1–0 | Di Dunn",
    "Lily Wu | ½–½ | Sam Fox",
  ]);
  assert.equal(await page.getByRole("dialog").count(), 0);
});

appTest("a result on a fixture still to come is queried, and Publish names it", async (page) => {
  await createTeams(page, "League", { Boards: "1" }, ["Ashby", "Brent"]);
  await makeFixtures(page, "2062-10-02");
  await openCard(page, "Ashby v Brent");
  assert.equal(await page.getByText("dated after today").count(), 0);
  await typeBoards(page, ["Al Ash/Bo Bell/1"]);
  await warnings(page).getByText("This match is dated after today").waitFor();
  await visit(page, "#/publish");
  await page.getByText("2 October 2062 (Ashby v Brent)").waitFor();
});

appTest("Compare does not offer a team event, which it cannot simulate", async (page) => {
  await oneMatch(page);
  await visit(page, "#/compare");
  const offered = page.getByLabel("Event or entry list").locator("option");
  await offered.getByText("An example entry").waitFor({ state: "attached" });
  assert.doesNotMatch((await offered.allTextContents()).join(), /County League/);
});

appTest("a league goes from its teams to a card and the table", async (page) => {
  await createTeams(page, "League", { Boards: "4" }, LEAGUE);
  await register(page, "Ashby A", ["Marlow, Ada 1900", "Smith, John 1850", "Smith, Peter 1700"]);
  await assertAccessible(page);
  await makeFixtures(page, "2026-10-05");
  const fixtures = await fixturesOf(page);
  assert.equal(fixtures.length, 12);
  for (const half of [0, 6]) {
    assert.match(fixtures.slice(half, half + 2).join(), /Ashby . Enter Ashby/);
  }
  assert.equal((await rowsOf(page))[0].When, "Round 1 · Tue 6 October 2026");
  await assertAccessible(page);

  await openCard(page, "Ashby A v Brent");
  await assertAccessible(page);
  await typeBoards(page, ["mar/Eva Lind 1800/1", "p smith/Tom Reed/5"]);
  await scoreIs(page, "Ashby A 1½–½ Brent");
  await page.locator(".score-line").getByText("Unfinished").waitFor();
  await page.keyboard.press("ArrowDown");
  await typeBoards(page, ["//h", "-//x", "1"]);
  await scoreIs(page, "Ashby A 2½–½ Brent");
  assert.deepEqual(await cardOf(page), [
    "Marlow, Ada | 1–0 | Eva Lind",
    "Smith, Peter | ½–½ | Tom Reed",
    "Smith, John | 1F–0F | ",
    " | 0F–0F | ",
  ]);
  assert.match(await warnings(page).innerText(), /John Smith, on board 3 .* higher in the squad/);

  await follow(page, "Division 2");
  await page.getByText("No fixtures yet").waitFor();
  await makeFixtures(page, "2026-10-05");
  await openCard(page, "Ashby C v Dunn");
  await typeBoards(page, ["marlow/"]);
  await warnings(page).getByText("is registered for a higher team, Ashby A").waitFor();

  await follow(page, "Division 1");
  await page.getByRole("link", { name: "Table", exact: true }).click();
  await page.locator(".tabs ~ .report table").first().waitFor();
  assert.equal((await rowsOf(page))[0].Team, "Ashby A");
});

appTest(
  "a name in doubt is asked about, and no slip or reload loses what was typed",
  async (page) => {
    await oneMatch(page);
    await typeBoards(page, ["John Smith/Eva Lind/1/"]);
    await refused(page, "no need to press Enter");
    await page.keyboard.type("-0\n");
    await refused(page, "“-0” is not a name");
    await page.keyboard.press("Escape");
    await page.keyboard.type("Jon Smith\n");
    await refused(page, "Choose from the list");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.type("\nZebed");
    await page.reload();
    assert.deepEqual(await cardOf(page), [
      "John Smith | 1–0 | Eva Lind",
      "Jon Smith |  | Zebed",
      " |  | ",
    ]);

    const away = page.getByLabel("Board 2, Brent");
    await away.fill("Zebedee");
    await page.getByRole("heading", { name: "This match" }).click();
    await done(page, "Zebedee, who is a new player, is on board 2");
    await away.fill("Tom Reed");
    await page.keyboard.type("\nj");
    await done(page, "is adjourned");
    await page.keyboard.press("Control+z");
    await done(page, /^Undone/);
    assert.equal((await cardOf(page))[1], "Jon Smith |  | Tom Reed");
    await openTab(page, "Players");
    assert.deepEqual(
      (await rowsOf(page)).map((row) => row.Name),
      ["John Smith", "Eva Lind", "Jon Smith", "Tom Reed"],
    );
  },
);

appTest("fixtures are moved, scored, awarded and penalised, and a team withdraws", async (page) => {
  await createTeams(page, "League", { Boards: "4" }, LEAGUE);
  await openTeam(page, "Cole");
  await press(page, "Division 2");
  await done(page, "Cole is moved to Division 2");
  await makeFixtures(page, "2026-10-05");
  await openCard(page, "Ashby A v Brent");
  await follow(page, "Move or postpone…");
  await page.getByLabel("Date", { exact: true }).fill("2027-03-02");
  await press(page, "Save the date");
  await page.locator(".score-line").getByText("Tue 2 March 2027").waitFor();
  await follow(page, "Enter only the score…");
  await page.getByRole("dialog").waitFor();
  await page.getByRole("dialog").getByLabel("Ashby A").fill("3,5");
  await page.getByRole("dialog").getByLabel("Brent").fill("1.5");
  await press(page, "Save the score");
  await refused(page, "4 points at most");
  await page.getByRole("dialog").getByLabel("Brent").fill("½");
  await press(page, "Save the score");
  await scoreIs(page, "Ashby A 3½–½ Brent");
  await follow(page, "Give a penalty…");
  await page.getByRole("dialog").getByLabel("Team").selectOption("Ashby A");
  await page.getByLabel("Game points").fill("1");
  await page.getByLabel("Reason").fill("Ineligible player");
  await doubleClick(page.getByRole("button", { name: "Give the penalty" }), 0);
  await scoreIs(page, "Ashby A 2½–½ Brent");

  await openCard(page, "Brent v Ashby A");
  await follow(page, "Award by default…");
  await press(page, "Brent wins");
  await scoreIs(page, "Brent 4–0 Ashby A");
  await openTeam(page, "Ashby B");
  await press(page, "Withdraw, and forfeit the remaining matches");
  await done(page, "forfeits 4 fixtures");
  await page.keyboard.press("Escape");
  await openTab(page, "Enter results");
  assert.ok((await fixturesOf(page)).every((fixture) => !fixture.includes("Enter")));
});

appTest("settings are checked, and can be saved for every division", async (page) => {
  await createTeams(page, "League", { Boards: "4" }, LEAGUE);
  await openTab(page, "Settings");
  await page.getByLabel(/^Tie-breaks/).fill("GPTS NONSENSE");
  await press(page, "Save the settings");
  await refused(page, "NONSENSE");
  await page.getByLabel(/^Tie-breaks/).fill("GPTS EDE");
  await page.getByLabel("Match won").fill("3");
  await page.getByLabel("Apply the changes to").selectOption("yes");
  await press(page, "Save the settings");
  await done(page, "every division");
  await assertAccessible(page);
  await openTab(page, "Teams");
  await follow(page, "Add a division…");
  await page.getByLabel("Name of the division").fill("Division 3");
  await press(page, "Add the division");
  await page.getByRole("heading", { name: "County League: Division 3" }).waitFor();
  await openTab(page, "Settings");
  for (const division of ["Division 3", "Division 2"]) {
    await follow(page, division);
    await page.getByRole("heading", { name: division }).waitFor();
    assert.equal(await page.getByLabel("Match won").inputValue(), "3");
  }
});

appTest("a team Swiss is paired round by round, around its byes", async (page) => {
  await createTeams(page, "Team Swiss", { Boards: "1", Rounds: "3" }, [
    "Abel",
    "Birk",
    "Cole",
    "Dunn",
    "Egan",
    "Finn",
  ]);
  await (await openTeam(page, "Birk")).getByLabel("Round 1").selectOption("Half-point bye");
  await page.keyboard.press("Escape");
  await openTab(page, "Enter results");
  await doubleClick(page.getByRole("button", { name: "Pair round 1" }), 0);
  await done(page, "Finn has the bye");
  const first = await fixturesOf(page);
  assert.equal(first.length, 2);
  await press(page, "Pair round 2");
  await refused(page, "has no result yet");
  await openCard(page, first[0].replace("Enter", "v"));
  await typeBoards(page, ["Ada Marlow/Eva Lind/1/"]);
  await scoreIs(page, first[1].replace("Enter", "v"));
  await typeBoards(page, ["Tom Reed/Ben Okafor/5"]);
  await follow(page, "All matches");
  await press(page, "Pair round 2");
  await done(page, "Round 2 is paired");
  assert.equal((await fixturesOf(page)).length, 3);
  assert.match(wallchart("check", await saveAs(page, "TRF 2026")), /the same pairings/);
  await page.getByRole("link", { name: "Why this pairing?" }).first().click();
  await page.getByRole("dialog").getByText(/score/).first().waitFor();
  await page.keyboard.press("Escape");
  await press(page, "Unpair round 2");
  await page.getByRole("button", { name: "Pair round 2", exact: true }).waitFor();
  assert.equal((await fixturesOf(page)).length, 2);
});

appTest("a cup goes by board count or a play-off, and keeps to who went through", async (page) => {
  await createTeams(page, "Cup", { Boards: "2" }, ["Abel", "Birk", "Cole"]);
  await openTab(page, "Enter results");
  await press(page, "Pair round 1 by seeding");
  await done(page, "Abel has a bye");
  await openCard(page, "Birk v Cole");
  await typeBoards(page, ["Ada Marlow/Eva Lind/0", "Tom Reed/Ben Okafor/1"]);
  await page.getByText("Cole wins on board count, 1 to 2.").waitFor();
  await follow(page, "All matches");
  await press(page, "Pair round 2 by seeding");
  await page.getByRole("link", { name: "Abel v Cole:" }).waitFor();
  await page.getByLabel("Round", { exact: true }).selectOption("1");
  await follow(page, "Birk v Cole:");
  await page.locator(".entry").first().press("1");
  await refused(page, "Unpair the later rounds first");
  await scoreIs(page, "Birk 1–1 Cole");

  await openCard(page, "Abel v Cole");
  await typeBoards(page, ["Ian Gray/lind/5", "Joy Hale/oka/5"]);
  await page.getByText("Level: it needs a play-off.").waitFor();
  await page.getByLabel("Winner of a play-off").selectOption("Abel");
  await follow(page, "All matches");
  await page.getByText("Abel has won the cup.").waitFor();
});

appTest("two tabs follow each other's cards", async (page) => {
  await oneMatch(page);
  const other = await secondTab(page, "matches?match=1");
  await page.bringToFront();
  await typeBoards(page, ["Ada Marlow/Eva Lind/1"]);
  await scoreIs(other, "Ashby 1–0 Brent");
  await press(other, "Swap home and away");
  await scoreIs(page, "Brent 0–1 Ashby");
  assert.equal((await cardOf(page))[0], "Eva Lind | 0–1 | Ada Marlow");
  await press(other, "Remove the fixture");
  await page.getByText("There is no such match").waitFor();
});

chromiumTest(
  "on a phone a card is entered by touch, and every screen fits",
  async (page) => {
    await createTeams(page, "League", { Boards: "2" }, LEAGUE);
    await assertFits(page);
    await register(page, "Ashby A", ["Marlow, Ada 1900"]);
    await makeFixtures(page, "2026-10-05");
    await assertFits(page);
    await openCard(page, "Ashby A v Brent");
    await page.getByLabel("Board 1, Ashby A").tap();
    await page.getByRole("option", { name: "Marlow, Ada" }).tap();
    await page.getByLabel("Board 1, Brent").fill("Eva Lind");
    await assertFits(page);
    await page.keyboard.press("Enter");
    await page.locator(".quick").getByText("0–1").first().tap();
    await scoreIs(page, "Ashby A 0–1 Brent");
    assert.equal((await cardOf(page))[0], "Marlow, Ada | 0–1 | Eva Lind");
    await openTab(page, "Settings");
    await assertFits(page);
  },
  PHONE,
);
