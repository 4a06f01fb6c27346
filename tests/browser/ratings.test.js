import assert from "node:assert/strict";
import {
  appTest,
  assertAccessible,
  choose,
  done,
  openEvent,
  openTab,
  press,
  rowsOf,
  visit,
} from "./support/app.js";
import { beginList, ratings as listed } from "./support/grader.js";

/** @typedef {import("playwright-core").Page} Page */

const SAMPLE = "#/ratings/sample-county";

/**
 * One game as PGN, between players with FIDE IDs.
 * @param {{ratings: number[], clock?: string, date?: string}} game
 */
function pgn({ ratings, clock = "5400+30", date = "2026.11.14" }) {
  const tags = {
    Event: "Club Night",
    Date: date,
    White: "Ashby, Dev",
    Black: "Quince, Ben",
    Result: "1-0",
    WhiteElo: ratings[0],
    BlackElo: ratings[1],
    WhiteFideId: 343100001,
    BlackFideId: 343100002,
    TimeControl: clock,
  };
  const lines = Object.entries(tags).map(([name, value]) => `[${name} "${value}"]`);
  return `${lines.join("\n")}\n\n1-0\n`;
}

/**
 * @param {Page} page
 * @param {string} text
 */
async function openRatings(page, text) {
  await openEvent(page, "night.pgn", text);
  await page.locator("main").getByRole("link", { name: "Ratings", exact: true }).click();
}

/** @param {Page} page */
const preview = (page) => page.getByRole("dialog", { name: "Make this change?" });

/**
 * Each set of the pool's rules, in words.
 * @param {Page} page
 */
const rulesOf = (page) => page.locator(".entries li").allInnerTexts();

appTest(
  "nobody under 1400 loses a rating, and the view says which system and why",
  async (page) => {
    await openRatings(page, pgn({ ratings: [1200, 1200] }));
    await page.getByText("FIDE has no ratings below 1400").waitFor();
    assert.deepEqual(
      (await rowsOf(page)).map((row) => row.New),
      ["1210", "1190"],
    );
    assert.match(await page.locator("main").innerText(), /Elo ratings \(unofficial\)/i);
    await page.getByLabel("Newcomers start at").waitFor();
    assert.equal(await page.getByLabel("Rating system").inputValue(), "elo");
  },
);

appTest("a blitz event is rated as blitz unless another speed is chosen", async (page) => {
  await openRatings(page, pgn({ ratings: [1900, 1800], clock: "180+2" }));
  await page.getByText("for blitz play").waitFor();
  await page.getByText("These ratings are not official").waitFor();
  await page.getByLabel("Rate of play").selectOption("standard");
  await page.getByText("for standard play").waitFor();
});

appTest("the calculator reads a grade beside ratings, and a comma for thousands", async (page) => {
  await visit(page, "#/calculator");
  await page.getByLabel("My rating", { exact: true }).fill("1,720");
  await page.getByLabel("I beat").fill("1,650 165");
  await page.getByText("You scored 2 from 2 games, against an average of 1794").waitFor();
});

appTest("the calculator starts a rapid rating from the standard one", async (page) => {
  await visit(page, "#/calculator?system=fide:speed=rapid&beat=1500");
  await page.getByLabel("My standard rating").fill("1500");
  await page.getByText("Your new FIDE rating is 1520, up 20").waitFor();
});

appTest("a change from the start alters only what was changed, after a preview", async (page) => {
  await visit(page, `${SAMPLE}/rules`);
  await page.getByLabel("K", { exact: true }).fill("32");
  await page.getByLabel("Date they begin").fill("2026-07-01");
  await press(page, "Save the rules");
  await preview(page).getByText("ratings change").waitFor();
  await press(page, "Accept");
  await done(page, "from 1 July 2026");

  await page.getByLabel("Games needed for an established").fill("6");
  await page.getByLabel("The new rules apply").selectOption("start");
  await press(page, "Save the rules");
  await done(page, "from the start");
  const [first, second] = await rulesOf(page);
  assert.match(first, /Elo with K = 20;.*provisional with fewer than 6 games/s);
  assert.match(second, /Elo with K = 32;.*provisional with fewer than 6 games/s);
});

appTest("choosing another system leaves the other rules as they are", async (page) => {
  await visit(page, `${SAMPLE}/rules`);
  await page.getByLabel("Rating system").selectOption("ecf");
  await page.getByLabel("Rate of play").waitFor();
  assert.equal(await page.getByLabel("How often a list comes out").inputValue(), "half-yearly");
});

appTest("a second player list replaces the first only after a preview", async (page) => {
  await visit(page, `${SAMPLE}/rules`);
  await choose(page, "visitors.csv", "name,rating\nUna Visitor,1700\nVic Visitor,1600\n");
  await press(page, "Start from this list");
  await preview(page).getByText("only on the old list: Chidi Abara").waitFor();
  await press(page, "Cancel");
  await page.getByText("36 players, from").waitFor();
});

appTest("an emptied birth date, sex or club is cleared", async (page) => {
  await visit(page, SAMPLE);
  await page.getByRole("link", { name: "Abara, Chidi" }).click();
  await page.getByText("Change their details").click();
  const fields = ["Born", "Club", "Sex"].map((label) => page.getByRole("dialog").getByLabel(label));
  assert.equal(await fields[0].inputValue(), "1997-08-27");
  await fields[0].fill("");
  await fields[1].fill("");
  await fields[2].selectOption("");
  await press(page, "Save the details");
  await done(page, "details of Chidi Abara are saved");
  await page.reload();
  await page.getByText("Change their details").click();
  assert.deepEqual(await Promise.all(fields.map((field) => field.inputValue())), ["", "", ""]);
});

appTest("a blitz event is asked about, and later ones go to its pool", async (page) => {
  await visit(page, `${SAMPLE}/events`);
  await page.getByText("6 events, with").waitFor();
  await choose(page, "night.pgn", pgn({ ratings: [1900, 1800], clock: "180+2" }));
  await page.getByRole("dialog").getByText("include blitz play").waitFor();
  await assertAccessible(page);
  await press(page, "Add 1 event");
  await done(page, "to the blitz list, with 1 game");

  const later = pgn({ ratings: [1900, 1800], clock: "300+0", date: "2026.11.21" });
  await choose(page, "later.pgn", later);
  await press(page, "Add 1 event");
  await page.getByText("8 events, with").waitFor();
  const pools = (await rowsOf(page)).filter((row) => row.Event === "Club Night");
  assert.deepEqual(
    pools.map((row) => row.List),
    ["blitz", "blitz"],
  );
});

appTest("a rating list with only blitz games opens on them", async (page) => {
  await beginList(page, "Dunmere");
  await choose(page, "night.pgn", pgn({ ratings: [1900, 1800], clock: "180+2" }));
  await press(page, "Add 1 event");
  await done(page, "to the blitz list");
  assert.deepEqual(await listed(page), { "Ashby, Dev": 1907, "Quince, Ben": 1793 });
});

appTest("a result dated after today does not enter a book", async (page) => {
  await visit(page, `${SAMPLE}/events`);
  await page.getByText("6 events, with").waitFor();
  await choose(page, "slip.pgn", pgn({ ratings: [1900, 1800], date: "2062.11.14" }));
  await page.getByRole("dialog").getByText("14 November 2062, which is after today").waitFor();
  await press(page, "OK");
  await openTab(page, "List");
  assert.doesNotMatch(await page.locator("main").innerText(), /2062/);
});
