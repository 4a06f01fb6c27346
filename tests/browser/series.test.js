import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import {
  appTest,
  assertAccessible,
  assertFits,
  choose,
  download,
  PHONE,
  press,
  saved,
  visit,
} from "./support/app.js";
import { wallchart } from "./support/command.js";
import {
  controlsOf,
  newSeries,
  seriesRows,
  setRule,
  settled,
  setWeight,
  tickEvent,
} from "./support/series.js";
import { inProject } from "./support/site.js";

/** @typedef {import("playwright-core").Page} Page */

/** @type {Record<string, [string, ...string[]]>} */
const LEGS = {
  Spring: [
    "2026-03-07",
    "1,Ann Able,Ben Baker,1-0",
    "1,Cy Cole,Di Dunn,1-0",
    "2,Di Dunn,Ann Able,0-1",
    "2,Ben Baker,Cy Cole,1/2-1/2",
  ],
  Easter: [
    "2026-04-04",
    '1,"Able, Ann",Ben Baker,0-1',
    "1,Cy Cole,Ed East,1-0",
    '2,Ed East,"Able, Ann",0-1',
    "2,Ben Baker,Cy Cole,1-0",
  ],
  Summer: [
    "2026-06-06",
    "1,ANN ABLE,Ben Baker,1/2-1/2",
    "1,Cy Cole,Di Dunn,0-1",
    "2,Di Dunn,ANN ABLE,1-0",
    "2,Ben Baker,Cy Cole,1-0",
  ],
};

/**
 * @param {Page} page
 * @param {string} name
 */
async function addLeg(page, name) {
  const [day, ...games] = LEGS[name];
  const rows = games.map((game) => `${name},${day},${game}\n`).join("");
  await choose(page, `${name}.csv`, `event,date,round,white,black,result\n${rows}`);
}

/**
 * Makes a series of these legs, and stays on its page.
 * @param {Page} page
 * @param {string[]} legs
 */
async function begin(page, ...legs) {
  await visit(page);
  for (const leg of legs) await addLeg(page, leg);
  await page.getByRole("link", { name: "Events", exact: true }).click();
  await newSeries(page, "Club Cup");
}

/** @param {Page} page */
const totals = async (page) =>
  (await seriesRows(page)).map((row) => `${row.Place} ${row.Name} ${row.Total}`.trim());

/** @param {Page} page */
async function siteFiles(page) {
  await page.locator('.workshop[aria-busy="false"] iframe').waitFor();
  return unzipSync(readFileSync(await saved(page, "Download the site")));
}

appTest("a series is saved as it is changed, and takes in a later event", async (page) => {
  await begin(page, "Spring", "Easter");
  await setRule(page, "Best scores that count", "2");
  assert.deepEqual((await totals(page)).slice(0, 3), [
    "1 Ann Able 3",
    "2= Ben Baker 2½",
    "2= Cy Cole 2½",
  ]);
  await setRule(page, "First tie-break", "The score in the latest event");
  assert.equal((await totals(page))[2], "3 Cy Cole 2½");

  await addLeg(page, "Summer");
  await visit(page, "#/series");
  await page.reload();
  const rows = await seriesRows(page);
  assert.deepEqual(rows[0], {
    Place: "1",
    Name: "Ben Baker",
    Total: "3½",
    Played: "3",
    E1: "(½)",
    E2: "2",
    E3: "1½",
  });
  assert.match(
    (await download(page, "csv")).text,
    /^rank,name,total,events,.*\n1,Ben Baker,3.5,3,/,
  );
  await assertAccessible(page);

  await page.getByRole("link", { name: "Cy Cole" }).click();
  await page.getByRole("dialog").getByText("To pass Ann Able, who has 3: 2 out of 2.").waitFor();
  await page.keyboard.press("Escape");

  await tickEvent(page, "Easter", false);
  await setWeight(page, "Weight of Summer", "1,5");
  assert.deepEqual((await totals(page)).slice(0, 2), ["1 Di Dunn 3", "2 Ben Baker 2.75"]);
});

appTest("something wrong is refused beside its field, and changes nothing", async (page) => {
  await begin(page, "Spring");
  await setRule(page, "Score each event by", "Place");
  const before = await totals(page);
  assert.equal(before[0], "1 Ann Able 10");
  for (const [label, typed, cause] of [
    ["Points for places", "5, 6", "6 cannot come after 5"],
    ["Best scores that count", "two", "is not a whole number"],
    ["Categories", "U1600, wimmin", "wimmin"],
    ["Last day", "2020-01-01", "is before the first"],
  ]) {
    await setRule(page, label, typed);
    await controlsOf(page).getByRole("alert").getByText(cause).waitFor();
    assert.deepEqual(await totals(page), before);
  }

  await press(page, "New Grand Prix");
  await page.locator(".series-table h2", { hasText: "Grand Prix 2025–26" }).waitFor();
  assert.equal((await totals(page))[0], "1 Ann Able 2");
  await press(page, "Remove this Grand Prix");
  await press(page, "Remove it");
  await page.locator(".series-table h2", { hasText: "Club Cup" }).waitFor();
  assert.deepEqual(await totals(page), before);
  await press(page, "Remove this Grand Prix");
  await press(page, "Remove it");
  await page.getByText("No Grand Prix yet").waitFor();
});

appTest("the site has the series only with all its events, and no withheld name", async (page) => {
  await begin(page, "Spring", "Easter", "Summer");
  await page.getByRole("main").getByRole("link", { name: "Publish" }).click();
  await page.getByLabel("Names to withhold").fill("Ben Baker");
  await page.getByLabel("Names to withhold").blur();
  const files = await siteFiles(page);
  assert.match(strFromU8(files["series/club-cup/index.csv"]), /\n1,Name withheld 1,4,3,/);
  for (const [path, bytes] of Object.entries(files)) {
    assert.doesNotMatch(path + strFromU8(bytes), /baker/i);
  }

  await page.getByText("3 of 3 events").click();
  await page.getByRole("checkbox", { name: "Easter" }).uncheck();
  await page.getByText("Club Cup is left off the site").waitFor();
  assert.ok(!Object.keys(await siteFiles(page)).some((path) => path.startsWith("series/")));
});

appTest("two tabs each keep the other's change", async (page) => {
  await begin(page, "Spring", "Easter");
  const other = await page.context().newPage();
  await visit(other, "#/series");
  await setRule(other, "Best scores that count", "1");
  await setRule(page, "Events needed to qualify", "2");
  await other.reload();
  assert.deepEqual((await totals(other)).slice(2), ["3 Cy Cole 1½", "Di Dunn 0", "Ed East 0"]);
});

appTest(
  "a rating list's series is the command's, and is kept in the list",
  async (page) => {
    await visit(page, "#/ratings/sample-county");
    await newSeries(page, "Wessex Grand Prix");
    await setRule(page, "First day", "2025-07-01");
    await setRule(page, "Score each event by", "Percentage");
    await setRule(page, "Categories", "U1600, women");
    await page.reload();
    await page.getByLabel("Category", { exact: true }).selectOption("U1600");
    await page.locator(".series-table", { hasText: "Rated under 1600 · " }).waitFor();
    await settled(page);
    const words = ["--score", "percentage", "--category", "U1600", "--format", "csv"];
    const printed = wallchart("series", inProject("www/samples/county.json"), ...words);
    assert.equal((await download(page, "csv")).text, printed);
    await assertFits(page);
    await assertAccessible(page);

    await page.getByRole("main").getByRole("link", { name: "Publish" }).click();
    const files = await siteFiles(page);
    assert.equal(strFromU8(files["series/wessex-grand-prix/category-u1600.csv"]), printed);
  },
  PHONE,
);

appTest("the table is printed without its controls", async (page) => {
  await begin(page, "Spring");
  await page.emulateMedia({ media: "print" });
  assert.ok(await page.locator(".series-table table").first().isVisible());
  assert.deepEqual(await page.locator(":is(input, select, .button):visible").allInnerTexts(), []);
});
