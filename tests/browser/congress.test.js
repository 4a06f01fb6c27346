// A weekend congress, from the entry sheet to the federations' files, with nothing typed twice.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import {
  appTest,
  choose,
  done,
  onComputer,
  openTab,
  pick,
  press,
  rowsOf,
  saved,
  visit,
} from "./support/app.js";
import { boardNumbers, pair, saveAs, section } from "./support/arbiter.js";
import { addList, createCongress, ECF_LIST, openSheet } from "./support/entries.js";
import { textOf } from "./support/events.js";
import { OFFICERS, openSubmission, submitTo } from "./support/submitting.js";

/** @typedef {import("playwright-core").Page} Page */

const SECTIONS = ["Open", "Major", "Minor"];
const SURNAMES = "Abel Birk Cole Dunn Egan Finn Gray Hale Inch Judd".split(" ");

/** Ten for each section. Those in the Open have FIDE IDs. */
const PEOPLE = ["Olive", "Martin", "Nadia"].flatMap((forename, inSection) =>
  SURNAMES.map((surname, at) => {
    const digits = `${990100 + 10 * inSection + at}`;
    const sum = [...digits].reduce((all, digit, place) => all + Number(digit) * (7 - place), 0);
    return {
      forename,
      surname,
      code: digits + "ABCDEFGHJKL"[sum % 11],
      fideId: inSection === 0 ? `${99000100 + at}` : "",
      rating: 2190 - 300 * inSection - 25 * at,
      section: ["Open (£35)", "Major U1900 (£30)", "Minor U1600 (£30)"][inSection],
    };
  }),
);

const LIST = [
  textOf(ECF_LIST).split(/\r?\n/)[0],
  ...PEOPLE.map(
    ({ code, surname, forename, fideId, rating }) =>
      `${code},"${surname}, ${forename}",,${fideId},F,ENG,${rating},K,${rating},K${",".repeat(21)}4DUN,Dunmere,`,
  ),
].join("\n");

/** Every other entrant knows their code. Two in the Open ask for a bye in round 1. */
const SHEET = [
  "First name,Surname,ECF code,Section,Half-point bye,County,Email",
  ...PEOPLE.map((person, at) =>
    [
      person.forename,
      person.surname,
      at % 2 ? "" : person.code.slice(0, 6),
      person.section,
      at < 2 ? "Round 1" : "",
      at === 9 ? "Somerset" : "",
      `entrant${at}@example.org`,
    ].join(),
  ),
].join("\n");

const GAMES = 3 * 5 * 5 - 1;

/**
 * Pairs each section, and enters its results.
 * @param {Page} page
 * @param {number[]} rounds
 */
async function play(page, rounds) {
  for (const round of rounds) {
    const hall = [];
    for (const name of SECTIONS) {
      await section(page, name);
      await openTab(page, "Pairings");
      await pair(page, round);
      const boards = await boardNumbers(page);
      await page.keyboard.type("15010".slice(0, boards.length));
      await page.locator(".entry:empty").first().waitFor({ state: "detached" });
      hall.push(...boards);
    }
    const all = Array.from({ length: 15 }, (_, at) => at + 1);
    assert.deepEqual(hall, round === 1 ? all.filter((board) => board !== 5) : all);
  }
}

/** @param {Page} page */
const congressFile = async (page) => readFileSync(await saveAs(page, "Wallchart file"), "utf8");

/** @param {Page} page */
async function enter(page) {
  await visit(page);
  await addList(page, "rating_list.csv", LIST);
  await openSheet(page, "entries.csv", SHEET);
  await createCongress(page, {
    "Name of the event": "Dunmere Congress",
    Venue: "Dunmere",
    "First day": "2026-11-07",
    "Last day": "2026-11-08",
    Arbiter: "Marlow, Ann",
    "Time control": "90+30",
  });
  await openTab(page, "Settings");
  for (const round of [1, 2, 3, 4, 5]) {
    await page.getByLabel(`Date of round ${round}`).fill(`2026-11-0${round < 4 ? 7 : 8}`);
  }
  await page.getByLabel("Apply the changes to").selectOption("Every section");
  await press(page, "Save the settings");
  await done(page, "3 sections");
}

/** @param {Page} page */
async function givePrizes(page) {
  await section(page, "Open");
  await openTab(page, "Prizes");
  await page
    .getByLabel("Prize list")
    .fill("1st £200, 2nd £100\nBest Somerset player (extra): £20\nGrading prize U2100 £40");
  await page.getByText("The prize fund is £360.").waitFor();
  await section(page, "Minor");
  await page.getByLabel("Prize list").fill("1st £100, 2nd and 3rd £40 each");
  await page.getByText("The prize fund is £180.").waitFor();
  await page.getByRole("link", { name: "The whole congress" }).click();
  await page.getByText(/£540 is paid in all/).waitFor();
}

/** @param {Page} page */
async function sendForRating(page) {
  await openSubmission(page);
  const ecf = await submitTo(page, "The ECF", { "Event code": "DUN26", ...OFFICERS });
  const [results] = Object.values(ecf.files);
  assert.deepEqual(
    [...results.matchAll(/#SECTION RESULTS=(\w+)/g)].map((found) => found[1]),
    SECTIONS,
  );
  assert.equal(results.match(/#PIN1=/g)?.length, GAMES);
  for (const { code, surname, forename } of PEOPLE) {
    assert.ok(results.includes(`#ECF CODE=${code}#NAME=${surname}, ${forename}`), code);
  }

  const details = { Federation: "ENG", "Chief arbiter’s FIDE ID": "412345" };
  const [report, ...others] = Object.values((await submitTo(page, "FIDE", details)).files);
  const players = report.split(/\r?\n/).filter((line) => line.startsWith("001"));
  assert.deepEqual(others, []);
  // Columns 49 to 52 are for FIDE's rating alone, and 58 to 68 for its ID.
  assert.deepEqual(
    players.map((line) => `${line.slice(48, 52)}${line.slice(57, 68)}`.trim()),
    PEOPLE.slice(0, 10).map((person) => person.fideId),
  );
  await page.keyboard.press("Escape");
}

/** @param {Page} page */
async function publish(page) {
  await page.locator(".title").getByRole("link", { name: "Publish" }).click();
  await page.frameLocator("iframe").getByText("Dunmere Congress").first().waitFor();
  const files = unzipSync(readFileSync(await saved(page, "Download the site")));
  const texts = Object.values(files).map((bytes) => new TextDecoder().decode(bytes));
  assert.match(new TextDecoder().decode(files["index.html"]), /Open.*Major.*Minor/s);
  assert.ok(texts.some((text) => /Somerset/.test(text) && /£20/.test(text)));
  assert.ok(!texts.some((text) => /example\.org|Mill Lane/.test(text)));
}

/** @param {Page} page */
async function rate(page) {
  await visit(page, "#/ratings");
  await page.getByLabel("Your county or club").fill("Wessex");
  await press(page, "Create the rating list");
  await openTab(page, "Events");
  await press(page, "Add it");
  await page.getByText(`3 events, with ${GAMES} games`).waitFor();
  await openTab(page, "List");
  await page.getByRole("link", { name: "Judd, Nadia" }).first().waitFor();
  assert.equal((await rowsOf(page)).length, PEOPLE.length);
}

appTest("a congress goes from its entry sheet to both federations' files", async (page) => {
  await enter(page);
  await play(page, [1, 2]);
  const saturday = await congressFile(page);
  assert.doesNotMatch(saturday, /example\.org/);

  let sunday = "";
  await onComputer(async (second) => {
    await visit(second);
    await choose(second, "dunmere-congress.json", saturday);
    await openTab(second, "Pairings");
    await play(second, [3, 4]);
    sunday = await congressFile(second);
  });
  await pick(page, "dunmere-congress.json", sunday);
  await press(page, /^Import \d/);
  await press(page, "Replace it");
  await done(page, "The congress is replaced");
  await play(page, [5]);

  await givePrizes(page);
  await sendForRating(page);
  await publish(page);
  await rate(page);
});
