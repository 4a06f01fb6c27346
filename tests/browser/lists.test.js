import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  appTest,
  assertAccessible,
  assertFits,
  choose,
  done,
  keep,
  openTab,
  PHONE,
  pick,
  press,
  visit,
} from "./support/app.js";
import { inProject } from "./support/site.js";

/** @typedef {import("playwright-core").Page} Page */

const LISTS = "tests/fixtures/lists";
const ECF = `${LISTS}/ecf-rating-list.csv`;

/** @param {string} name */
const bytesOf = (name) => readFileSync(inProject(`${LISTS}/${name}`));

/**
 * Loads a list, and gives what the dialog said of it.
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} [content]
 */
async function load(page, name, content) {
  await pick(page, name, content);
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("button", { name: "Done" }).waitFor();
  const said = await dialog.innerText();
  await press(page, "Done");
  return said;
}

/**
 * Types in the search, and gives each line that is found.
 * @param {Page} page
 * @param {string} typed
 */
async function search(page, typed) {
  await page.getByLabel("Name or ID").fill("");
  await page.getByText("Type part of a name").waitFor();
  await page.getByLabel("Name or ID").pressSequentially(typed);
  await page.locator('.list-search [aria-busy="false"]', { hasText: /found|Nobody/ }).waitFor();
  const lines = await page.locator(".list-search li").allTextContents();
  return lines.map((line) => line.trim());
}

/** @param {Page} page */
const titles = (page) => page.locator(".events li strong").allTextContents();

appTest("a list is recognised on any page, stays, and answers a search", async (page) => {
  await visit(page);
  await pick(page, ECF);
  await page.getByText("The ECF list is ready, with 5 players.").waitFor();
  await page.getByRole("link", { name: "Search the list" }).click();
  await page.getByRole("heading", { name: "Federations’ lists" }).waitFor();
  await page.reload();
  assert.deepEqual(await search(page, "ann marl"), [
    "Marlow, Ann WFM ECF code 990001K · FIDE ID 990000011 · Dunmere · ENG " +
      "Standard 2098 Rapid 2050 Revised standard 2105",
  ]);
  assert.match((await search(page, "celine"))[0], /^Sallow, Céline .* Rapid 1502 \(partial\)$/);
  assert.match((await search(page, "990003"))[0], /^Tennant, Cal/);
  assert.deepEqual(await search(page, "zed"), []);
  await visit(page, "#/events");
  assert.equal(await page.locator(".events li", { hasText: "ecf" }).count(), 0);
});

appTest("a later list replaces an earlier, but FIDE's speeds stand together", async (page) => {
  await visit(page, "#/lists");
  assert.match(await load(page, `${LISTS}/standard_rating_list.zip`), /list for October 2026/);
  const rapid =
    "ID Number,Name,Fed,Sex,Tit,WTit,OTit,FOA,NOV26,Gms,K,B-day,Flag\n" +
    '990000022,"Quince, Ben",ENG,M,,,,,1633,0,40,2012,\n';
  assert.doesNotMatch(await load(page, "rapid_rating_list.csv", rapid), /replaces/);
  assert.match((await search(page, "quince")).join("|"), /^[^|]* Standard 1680 Rapid 1633$/);
  assert.equal((await titles(page)).length, 2);

  assert.match(
    await load(page, `${LISTS}/players_list_xml_foa.xml`),
    /replaces the FIDE rapid list for November 2026 and the FIDE standard list for October 2026/,
  );
  assert.match((await search(page, "quince"))[0], /Standard 1680 Rapid 1610$/);
  assert.deepEqual(await titles(page), ["FIDE list"]);
});

appTest("another tab sees a list come and go", async (page) => {
  const other = await page.context().newPage();
  await visit(other, "#/lists");
  await visit(page, "#/lists");
  await load(page, ECF);
  assert.equal((await search(other, "ashby")).length, 1);
  await press(page, "Remove the ECF list");
  await other.getByText("No list has been loaded yet.").waitFor();
  assert.equal(await other.getByLabel("Name or ID").count(), 0);
});

appTest("Stop, and a list that is cut off, leave the stored one as it was", async (page) => {
  await visit(page, "#/lists");
  await load(page, `${LISTS}/players_list_foa.txt`);
  const text = bytesOf("players_list_foa.txt").toString();
  assert.match(await load(page, "cut.txt", text.slice(0, -60)), /not loaded[\s\S]*cut off/);
  const lines = text.slice(text.indexOf("\n") + 1);
  // The worker's last reply is held back, so that there is time to press Stop.
  await page.evaluate(() => {
    window.Worker = class extends Worker {
      /** @param {ConstructorParameters<typeof Worker>} given */
      constructor(...given) {
        super(...given);
        this.addEventListener("message", (event) => {
          if (String(event.data[0]).startsWith('{"Loaded"')) event.stopImmediatePropagation();
        });
      }
    };
  });
  await pick(page, "long.txt", text + lines.repeat(6000));
  await page.getByText(/Loading long\.txt: [1-9]/).waitFor();
  await press(page, "Stop");
  await page.reload();
  await page.getByText(/^6 players\. Loaded on .*, from players_list_foa\.txt\.$/).waitFor();
});

appTest("the unzipped German list takes its clubs, and results are opened next", async (page) => {
  await visit(page);
  const files = {
    "spieler.csv": bytesOf("spieler.csv"),
    "vereine.csv": Buffer.from(
      "ZPS,LV,Verband,Vereinsname\r\nZ0101,Z,Z01,SK K\xf6nig\r\n",
      "latin1",
    ),
    "games.csv": bytesOf("games-dwz.csv"),
  };
  const input = page.locator("[data-import]").last();
  await input.setInputFiles(
    Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: "" })),
  );
  await page.getByText("The DWZ list is ready, with 5 players.").waitFor();
  await press(page, "Done");
  await keep(page);
  await page.locator(".tabs").waitFor();
  await visit(page, "#/lists");
  assert.match(
    (await search(page, "maerlow"))[0],
    /^Märlow, Anna .*SK König.* FIDE standard 2088$/,
  );
});

appTest("a book takes only its own people from a list", async (page) => {
  await visit(page, "#/ratings");
  await page.getByLabel("Your county or club").fill("Wessex");
  await press(page, "Create the rating list");
  await openTab(page, "Rules");
  await load(page, ECF);
  await press(page, "Copy their ratings");
  await page.getByText("Add their events first").waitFor();
  await page.getByLabel("Also copy the members of this club").fill("Wexcombe");
  await press(page, "Copy their ratings");
  await done(page, "the ratings of 2 players");
  await choose(page, `${LISTS}/games-ecf.csv`);
  await done(page, "6 games");
  await press(page, "Copy their ratings");
  await page.getByText("The ECF list has 5 players, of whom 4 are imported.").waitFor();
});

appTest(
  "the lists' page is found from Ratings, fits a phone and is accessible",
  async (page) => {
    await visit(page, "#/ratings");
    await page.getByRole("link", { name: "Load or search a federation’s list" }).click();
    await load(page, ECF);
    await search(page, "9900");
    await assertFits(page);
    await assertAccessible(page);
  },
  PHONE,
);
