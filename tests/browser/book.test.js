import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  appTest,
  choose,
  done,
  download,
  openTab,
  pick,
  press,
  rowsOf,
  saved,
  visit,
} from "./support/app.js";
import { wallchart } from "./support/command.js";
import { textOf } from "./support/events.js";
import { beginList, ratings } from "./support/grader.js";
import { renameBook } from "./support/kept.js";

/** @typedef {import("playwright-core").Page} Page */

const COUNTY = "www/samples/county";
const SAMPLE = "#/ratings/sample-county";

/**
 * The list on show, by name.
 * @param {Page} page
 */
async function listed(page) {
  await page.locator('[aria-busy="false"] table').first().waitFor();
  return Object.fromEntries((await rowsOf(page)).map((row) => [row.Name, row]));
}

/** @param {Page} page */
async function downloadBook(page) {
  return readFileSync(await saved(page, "Download the rating list’s file"), "utf8");
}

/** @param {string} text */
function asFile(text) {
  const file = join(mkdtempSync(join(tmpdir(), "wallchart-")), "book.json");
  writeFileSync(file, text);
  return file;
}

appTest("a season: import, merge, freeze, correct, reload and export", async (page) => {
  await visit(page, "#/ratings");
  await page.getByLabel("Your county or club").fill("Wessex");
  await press(page, "Create the rating list");

  await openTab(page, "Rules");
  await page.getByLabel("K for juniors").fill("40");
  await page.getByLabel("How often a list comes out").selectOption("half-yearly");
  await press(page, "Save the rules");
  await done(page, "rules of the standard list are saved");
  await page.getByLabel("Rating limits of the sections").fill("1480");
  await press(page, "Save");
  await done(page, "limits");

  await choose(page, `${COUNTY}/list.csv`);
  await press(page, "Start from this list");
  await done(page, "36 players");
  await choose(page, `${COUNTY}/league-2025.csv`);
  await done(page, "200 games");
  await choose(page, `${COUNTY}/congress-2025.trf`);
  await done(page, "40 games");
  await choose(page, `${COUNTY}/congress-2025.trf`);
  await done(page, "It is counted only once");

  await openTab(page, "People");
  const smith = page.locator(".pairs li", { hasText: "Bob Smith" });
  assert.match(await smith.innerText(), /SMITH, Robert J.*Ashcombe/s);
  await smith.getByRole("button", { name: "Same person" }).click();
  await done(page, "are one person");

  await openTab(page, "List");
  await page.getByLabel("Results up to").selectOption("2025-12-31");
  await press(page, "Freeze this list");
  await press(page, "Accept");
  await page.getByText("Nothing has changed since it was frozen").waitFor();
  const published = await listed(page);
  assert.equal(published["Bob Smith"], undefined);

  await openTab(page, "Events");
  await page.getByRole("link", { name: "Wessex Congress 2025" }).click();
  await page.getByLabel("Find the game").fill("hussain bellamy");
  await press(page, /^Correct Hussain, NA 1–0 Bellamy/);
  await page.getByLabel("Reason for the correction").fill("Entered backwards");
  await press(page, "Preview the rating changes");
  const consent = page.getByRole("dialog", { name: "Make this change?" });
  await consent.locator("table").first().waitFor();
  const moves = (await rowsOf(consent)).map((row) => [row.Name, row.Change]);
  assert.deepEqual(moves.sort(), [
    ["Bellamy, Owen", "+20"],
    ["Hussain, NA", "−20"],
  ]);
  await press(page, "Accept");
  await page.getByRole("dialog").getByText("Entered backwards").waitFor();

  await page.reload();
  await page.getByRole("dialog").getByText("Entered backwards").waitFor();
  await press(page, "Close");
  await openTab(page, "List");
  await page.getByText("have revised 2 figures").waitFor();
  const { Rating, Revised } = (await listed(page))["Bellamy, Owen"];
  assert.equal(Rating, published["Bellamy, Owen"].Rating);
  assert.equal(Number(Revised), Number(Rating) + 20);

  const file = asFile(await downloadBook(page));
  const { text } = await download(page, "csv");
  assert.equal(text, wallchart("book", "list", file, "--to", "2025-12-31", "--format", "csv"));
  assert.match(wallchart("book", "rules", file), /K = 40 in games played under/);
});

appTest("a book's file opens whole, and comes out the same", async (page) => {
  const text = textOf("tests/fixtures/book-1.json");
  await visit(page, "#/ratings");
  await page.locator("[data-book]").setInputFiles(asFile(text));
  assert.equal((await listed(page))["Marlow, Ann"].Rating, "1836");
  await page.reload();
  assert.equal(await downloadBook(page), text);
});

appTest("a book opens like any other file", async (page) => {
  await visit(page);
  await pick(page, "www/samples/county.json");
  await page.getByRole("heading", { name: "Wessex County" }).waitFor();
});

appTest("a later or damaged book is refused", async (page) => {
  await visit(page, "#/ratings");
  const text = textOf("tests/fixtures/book-1.json");
  await page.locator("[data-book]").setInputFiles(asFile(text.replace(": 1,", ": 99,")));
  await page.getByRole("alert").getByText("saved by a newer version of Wallchart").waitFor();
  await page.locator("[data-book]").setInputFiles(asFile(text.slice(0, 800)));
  await page.getByRole("alert").getByText("cut off").waitFor();
  assert.equal(await page.locator(".events li").count(), 0);
});

appTest("an undated event and a corrected version are asked about", async (page) => {
  await visit(page, `${SAMPLE}/events`);
  await page.getByText("6 events, with 432 games").waitFor();
  await choose(page, "cup.csv", 'white,black,result\n"Ashby, Dev","Marlow, Ann",1-0\n');
  await page.getByLabel("First day of the event").fill("2026-12-01");
  await press(page, "Add it");
  await page.getByText("7 events, with 433 games").waitFor();

  const sent = textOf(`${COUNTY}/league-2026.csv`);
  await choose(page, "league.csv", sent.replace("1-0,Default,", "1-0,Colin Jessop,1040"));
  await page.getByRole("dialog").getByText("is another version of Wessex League").waitFor();
  await press(page, "Replace it");
  await press(page, "Accept");
  await page.getByText("7 events, with 434 games").waitFor();
  await press(page, "Undo");
  await page.getByText("7 events, with 433 games").waitFor();
});

appTest("the checks lead to an estimate, and a figure to its statement", async (page) => {
  await visit(page, `${SAMPLE}/checks`);
  await page.getByText("have played only one another").waitFor();
  await page.getByRole("link", { name: "Hale, Noor" }).click();
  await page.getByLabel("Their rating when").fill("1000");
  await press(page, "Set the estimate");
  await done(page, "1000");
  await visit(page, `${SAMPLE}/list`);
  await page
    .getByRole("row", { name: "Hale, Noor" })
    .getByText(/^e\s*\d{4}$/)
    .waitFor();

  await page.getByRole("link", { name: "1852" }).click();
  await page.getByRole("dialog").getByText("40 × (7.5 − 7.5966)").waitFor();
});

appTest("another list is set beside the book's", async (page) => {
  await visit(page, `${SAMPLE}/checks`);
  await page.getByText("Check the biggest rating changes and").click();
  await page.getByText("The biggest changes").waitFor();
  await choose(page, "mine.csv", 'name,rating\n"Ashby, Dev",1851\n"Hussain, NA",1883\n');
  await press(page, "Compare it with your list");
  await page.getByRole("dialog").getByText("one point may be due to rounding").waitFor();
});

appTest("two tabs do not overwrite each other", async (page) => {
  await visit(page, `${SAMPLE}/rules`);
  const other = await page.context().newPage();
  await visit(other, `${SAMPLE}/rules`);
  await page.getByLabel("Name of the rating list").fill("First");
  await other.getByLabel("Games needed for an established").fill("6");
  await other.getByLabel("The new rules apply").selectOption("start");
  await press(page, "Save");
  await other.getByRole("heading", { name: "First" }).waitFor();
  await press(other, "Save the rules");
  await done(other, "from the start");
  await page.reload();
  await page.getByRole("heading", { name: "First" }).waitFor();
  await page.locator(".entries").getByText("provisional with fewer than 6 games").waitFor();
});

appTest("a tab that has not heard of another's change does not save over it", async (page) => {
  await page.addInitScript(() => {
    BroadcastChannel.prototype.postMessage = () => {};
  });
  await visit(page, `${SAMPLE}/rules`);
  const other = await page.context().newPage();
  await visit(other, `${SAMPLE}/rules`);
  await other.getByLabel("Name of the rating list").fill("Second");
  await renameBook(page, "First");
  await press(other, "Save");
  await other.getByText("changed in another tab").waitFor();
  await other.reload();
  await other.getByRole("heading", { name: "First" }).waitFor();
});

appTest("a failed save is shown, and the book can still be downloaded", async (page) => {
  await page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("The disk is full", "QuotaExceededError");
    };
  });
  await visit(page, `${SAMPLE}/rules`);
  await page.getByLabel("Name of the rating list").fill("Mercia");
  await press(page, "Save");
  await page.getByText(/could not be saved.*The disk is full/).waitFor();
  assert.match(await downloadBook(page), /"name": "Mercia"/);
});

appTest("the calculator answers as the ratings are typed", async (page) => {
  await visit(page);
  await page.getByRole("link", { name: "Calculator" }).click();
  await page.getByLabel("My rating", { exact: true }).pressSequentially("1720");
  await page.getByLabel("I beat").pressSequentially("1650 1810");
  await page.getByLabel("I lost to").pressSequentially("2050");
  await page.getByText("You scored 2 from 3 games, against an average of 1837").waitFor();
  const words = "calculate 1720 --beat 1650,1810 --lost-to 2050 --format csv".split(" ");
  assert.equal((await download(page, "csv")).text, wallchart(...words));

  await page.getByLabel("Rating system").selectOption("fide");
  await page.reload();
  await page.getByText("Your new FIDE rating is 1738, up 18").waitFor();
});

appTest("a change that moves over a thousand people shows the largest moves", async (page) => {
  const book = asFile("");
  const games = Array.from(
    { length: 520 },
    (_, at) => `White ${at},${1500 + at},Black ${at},1500,0-1,2025-03-01`,
  );
  writeFileSync(
    `${book}.csv`,
    `white,white rating,black,black rating,result,date\n${games.join("\n")}`,
  );
  wallchart("book", "new", `${book}.json`, "--name", "Wessex");
  wallchart("book", "add", `${book}.json`, `${book}.csv`);
  await visit(page, "#/ratings");
  await page.locator("[data-book]").setInputFiles(`${book}.json`);
  const before = (await listed(page))["White 519"];

  await openTab(page, "Rules");
  await page.getByLabel("K", { exact: true }).fill("40");
  await page.getByLabel("The new rules apply").selectOption("start");
  await press(page, "Save the rules");
  const consent = page.getByRole("dialog", { name: "Make this change?" });
  await consent.getByText("1040 players' ratings change").waitFor();
  await consent.getByText("Only the first 1000 players are shown").waitFor();
  await press(page, "Accept");
  await done(page, "rules of the standard list are saved");
  await openTab(page, "List");
  assert.notDeepEqual((await listed(page))["White 519"], before);
});

appTest("results that are dropped while a starting list waits do not push it out", async (page) => {
  await beginList(page, "Wessex");
  await choose(page, "list.csv", "name,rating\nAnn Lee,1900\nBob Orr,1900\n");
  await page.getByRole("button", { name: "Start from this list" }).waitFor();
  await choose(page, "games.csv", "date,white,black,result\n2026-11-03,Ann Lee,Bob Orr,1-0\n");
  await page.getByRole("button", { name: /and add 1 event/ }).click();
  await done(page, "Added");
  assert.deepEqual(await ratings(page), { "Ann Lee": 1910, "Bob Orr": 1890 });
});
