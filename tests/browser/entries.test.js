import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  appTest,
  assertAccessible,
  assertFits,
  done,
  PHONE,
  press,
  rowsOf,
  visit,
} from "./support/app.js";
import { create, openPlayer, section } from "./support/arbiter.js";
import {
  addList,
  createCongress,
  decide,
  ECF_LIST,
  enterCongress,
  FORM,
  lookedUp,
  openSheet,
  tickOff,
} from "./support/entries.js";
import { inProject } from "./support/site.js";

/** @typedef {import("playwright-core").Page} Page */

const SHEET = readFileSync(inProject(FORM), "utf8");

/**
 * Each player's name, rating, limit and byes.
 * @param {Page} page
 */
async function players(page) {
  const rows = await rowsOf(page);
  return rows.map((row) => [row.Name, row.Rating, row.Limit, row.Away].filter(Boolean).join("|"));
}

/**
 * The events in IndexedDB, with local and session storage.
 * @param {Page} page
 */
const everythingStored = (page) =>
  page.evaluate(async () => {
    /** @type {(request: IDBRequest) => Promise<any>} */
    const answer = (request) => new Promise((go) => (request.onsuccess = () => go(request.result)));
    const base = await answer(indexedDB.open("wallchart"));
    const all = [...base.objectStoreNames].map((name) =>
      answer(base.transaction(name).objectStore(name).getAll()),
    );
    return JSON.stringify([await Promise.all(all), { ...localStorage }, { ...sessionStorage }]);
  });

appTest("a sheet and a list make a congress, and no contact details are kept", async (page) => {
  await visit(page);
  await enterCongress(page);
  assert.deepEqual(await players(page), [
    "IM Ashby, Dev|2385|Half bye in 1",
    "Okafor, Eva|2210",
    "WFM Marlow, Ann|2098",
    "Lind, Finn|1975",
  ]);
  await section(page, "Major");
  assert.deepEqual((await players(page)).slice(0, 2), [
    "Tennant, Cal|1840",
    "Jones, David|1795|Half bye in 1; Half bye in 3",
  ]);
  await section(page, "Minor");
  await page.reload();
  await page.getByText("Over the limit of the Minor (U1600): Ben Quince (1680).").waitFor();
  const stored = await everythingStored(page);
  assert.match(stored, /990003C/);
  assert.doesNotMatch(stored, /example\.org|07700|Lane, Tom/);
});

appTest(
  "a pasted sheet waits for its list, and a doubt copies nothing until it is decided",
  async (page) => {
    await visit(page);
    await page.getByRole("button", { name: "Paste results" }).click();
    await page.getByRole("dialog").getByRole("textbox").fill(SHEET);
    assert.doesNotMatch(await everythingStored(page), /example\.org/);
    await press(page, "Read");
    await lookedUp(page);
    await page.getByLabel("Name of the event").fill("Dunmere Congress");
    await addList(page);
    await decide(page, "Tenant, Cal", "None of these");
    await page.getByLabel("For players without that rating").selectOption("ecf-rapid");
    await assertAccessible(page);
    await assertFits(page);
    await createCongress(page, { "Rating limit of Minor": "U1700" });
    await section(page, "Minor");
    assert.deepEqual((await players(page)).slice(0, 3), [
      "Quince, Ben|1680",
      "Marsh, Ida|1520",
      "Sallow, Céline|1502|Half bye in 2",
    ]);
    await section(page, "Major");
    assert.deepEqual((await players(page)).slice(2), [
      "Jones, David|Half bye in 1; Half bye in 3",
      "Tenant, Cal",
    ]);
  },
  PHONE,
);

appTest("a longer copy of the sheet adds only the new entries", async (page) => {
  await visit(page);
  await enterCongress(page);
  await visit(page, "#/events");
  await openSheet(page, "later.csv", `${SHEET},,Tom,Lane,,major,R2,,\n`);
  await page.getByRole("link", { name: "Add the new entries to it" }).click();
  await press(page, "Enter 1 player");
  await done(page, "1 in Major");
  await section(page, "Major");
  const major = await players(page);
  assert.deepEqual([major[0], major.length], ["Lane, Tom|1864|Half bye in 2", 5]);
});

appTest("a late entry is picked from the list, and only once", async (page) => {
  await visit(page);
  await enterCongress(page);
  await page.getByRole("link", { name: "From a rating list…" }).click();
  await page.getByLabel("Name or ID").fill("penn");
  await page.getByRole("button", { name: /Penn, Gail/ }).click();
  await page.getByRole("dialog").getByText("Gail Penn is entered already, in Major.").waitFor();
  await page.getByLabel("Name or ID").fill("tom la");
  await page.getByRole("button", { name: /Lane, Tom/ }).click();
  await done(page, "Tom Lane is entered");
  assert.equal((await players(page))[4], "Lane, Tom|1864");
});

appTest("a newer list refreshes every section, in one step", async (page) => {
  await visit(page);
  await enterCongress(page);
  const newer = readFileSync(inProject(ECF_LIST), "utf8")
    .replace(",1755,", ",1905,")
    .replace(",2098,", ",2400,");
  await addList(page, "newer.csv", newer);
  await page.getByRole("link", { name: "Refresh the ratings…" }).click();
  const changes = await rowsOf(page.getByRole("region", { name: "What changes" }));
  assert.deepEqual(changes.map(Object.values), [
    ["Marlow, Ann", "Open", "2098", "2400", ""],
    ["Penn, Gail", "Major", "1755", "1905", "Over"],
  ]);
  await press(page, "Use these ratings");
  await done(page, "2 ratings changed");
  assert.equal((await players(page))[0], "WFM Marlow, Ann|2400");
  await press(page, "Undo");
  await section(page, "Major");
  assert.equal((await players(page))[2], "Penn, Gail|1755");
});

appTest("those who are not ticked off miss round 1, or are removed", async (page) => {
  await visit(page);
  await enterCongress(page);
  await tickOff(page, ["Marlow, Ann", "Okafor, Eva", "Penn, Gail", "Varley, Hugh"]);
  await page.getByText("not ticked off yet: Finn Lind, Cal Tennant.").waitFor();
  await assertAccessible(page);
  await page.keyboard.press("Escape");
  await press(page, "Remove them");
  await done(page, "2 players");
  assert.equal((await players(page)).length, 3);
  await press(page, "Undo");
  await press(page, "Give them a zero-point bye");
  await done(page, "zero-point bye");
  assert.equal((await players(page))[3], "Lind, Finn|1975|Zero bye in 1");
});

appTest("New event and Paste a list keep the sections and the byes", async (page) => {
  const sheet = "Name\tSection\tBye\nAbel\tOpen\t2\nBirk\tMinor\t";
  await create(page, 0, {}, { Players: sheet });
  assert.deepEqual(await players(page), ["Abel|Half bye in 2"]);
  await page.getByRole("link", { name: "Paste a list…" }).click();
  await page
    .getByRole("dialog")
    .getByLabel(/^Players/)
    .fill(`${sheet}\nAda Cole\tMinor\t1`);
  await press(page, "Enter them");
  await press(page, "Enter 1 player");
  await section(page, "Minor");
  assert.deepEqual(await players(page), ["Birk", "Cole, Ada|Half bye in 1"]);
});

appTest("a player has a code from each issuer, tags and a fixed board", async (page) => {
  await visit(page);
  await enterCongress(page);
  const dialog = await openPlayer(page, "Lind, Finn");
  assert.equal(await dialog.getByLabel("FIDE ID").inputValue(), "990000099");
  await dialog.getByLabel("ECF code").fill("123456A");
  await dialog.getByLabel("Tags").fill("Somerset, student");
  await dialog.getByLabel("Fixed board").fill("7");
  await press(page, "Save the details");
  await done(page, "Finn Lind");
  const row = (await rowsOf(page))[3];
  assert.deepEqual([row.ID, row.Tags, row["Fixed board"]], ["123456A", "Somerset, student", "7"]);
});
