import assert from "node:assert/strict";
import {
  appTest,
  assertAccessible,
  assertFits,
  done,
  openTab,
  PHONE,
  press,
  rowsOf,
} from "./support/app.js";
import { boards, leaders } from "./support/arbiter.js";
import {
  addMembers,
  attend,
  createClub,
  endSeason,
  enterResults,
  nextNight,
  pairNight,
  playNight,
  tickOf,
} from "./support/club.js";

/** @typedef {import("playwright-core").Page} Page */

const NAMES = "Abel Birk Cole Dunn Egan Finn Gray Hale".split(" ");

/**
 * @param {Page} page
 * @param {number} count
 * @param {Partial<Parameters<typeof createClub>[1]>} [more]
 */
function club(page, count, more = {}) {
  const members = NAMES.slice(0, count).map((name, at) => `${name} ${2000 - 50 * at}`);
  return createClub(page, { name: "Tuesdays", members, ...more });
}

/** @param {Page} page */
async function table(page) {
  await openTab(page, "Standings");
  return (await rowsOf(page)).map((row) => `${row.Name} ${row.Points}`);
}

/** @param {Page} page */
const count = (page) => page.locator(".night .count p");

appTest(
  "a Keizer is scored, explained and paired again, and ends when it is ended",
  async (page) => {
    await club(page, 5, { texts: { "Value of first place": "12", "First day": "2024-09-03" } });
    const first = { here: NAMES.slice(0, 4), notice: ["Egan"], results: "15" };
    assert.deepEqual(await playNight(page, first), ["Birk 1–0 Abel", "Dunn ½–½ Cole"]);
    assert.deepEqual(await table(page), ["Birk 23", "Cole 14½", "Dunn 14", "Abel 12", "Egan 10⅔"]);
    await page.getByText("After night 1").first().waitFor();

    await page.getByRole("link", { name: "10⅔" }).click();
    const panel = page.getByRole("dialog", { name: "Egan" });
    await panel.locator("table").waitFor();
    const lines = (await rowsOf(panel)).map((row) => `${row.For} ${row.Share} ${row.Points}`);
    assert.deepEqual(lines, ["Own value 1 8", "Away with notice ⅓ 2⅔"]);
    await page.keyboard.press("Escape");

    await openTab(page, "Who is here");
    await page.getByRole("heading", { name: "Who is here on night 2" }).waitFor();
    await press(page, "It was on 10 September 2024");
    await done(page, "Night 2 is on 10 September 2024.");
    const second = await playNight(page, { here: NAMES.slice(0, 5) });
    assert.deepEqual(second, ["Cole 1–0 Birk", "Abel 0–1 Dunn"]);
    assert.equal(await page.locator(".desk .facts").innerText(), "Odd player out\nEgan");

    await openTab(page, "Settings");
    assert.equal(await page.getByLabel("Value of first place").inputValue(), "12");
    assert.doesNotMatch(await page.locator("main").innerText(), /keizer:/);
    await page.getByLabel("Playing for the club").selectOption("Their own value");
    await press(page, "Save the settings");
    await done(page, "settings are changed");
    await page.getByText("From 3 September 2024").waitFor();

    await endSeason(page);
    await page.getByText("Final, after 2 nights · 3–10 September 2024").waitFor();
  },
);

appTest("latecomers and leavers move nobody else, and each step can be undone", async (page) => {
  await club(page, 8);
  const early = ["Birk v Abel", "Dunn v Cole"];
  assert.deepEqual(await pairNight(page, { here: NAMES.slice(0, 5) }), early);
  await page.getByRole("link", { name: "Latecomers and leavers" }).click();
  await attend(page, { here: ["Hale"], visitors: ["Visitor 1300"] });
  await count(page).getByText("7 here · 3 waiting").waitFor();
  await page.getByRole("button", { name: "Pair those who are waiting" }).dblclick();
  await done(page, "Hale has White against Egan. Visitor is the odd player out.");
  assert.deepEqual(await boards(page), [...early, "Hale v Egan"]);

  await page.getByRole("link", { name: "Latecomers and leavers" }).click();
  await press(page, /^Leaves: Abel/);
  await press(page, "Pair those who are waiting");
  await done(page, "Visitor has White against Birk.");
  assert.deepEqual(await boards(page), ["Dunn v Cole", "Hale v Egan", "Visitor v Birk"]);

  await press(page, "Undo");
  await press(page, "Undo");
  await page.locator("tr[data-game]", { hasText: "Abel" }).waitFor();
  assert.deepEqual(await boards(page), [...early, "Hale v Egan"]);

  await openTab(page, "In the hall");
  await page.getByRole("link", { name: "By name", exact: true }).click();
  await page.locator(".wall").getByRole("columnheader", { name: "Opponent" }).waitFor();
  const names = (await rowsOf(page.locator(".wall"))).map((row) => row.Name);
  assert.deepEqual(names, [...NAMES.slice(0, 5), "Hale", "Visitor"]);
});

appTest("ticks outlast a double click, a reload, a second tab and unpairing", async (page) => {
  await club(page, 6);
  await nextNight(page);
  await tickOf(page, "Abel").dblclick();
  await press(page, "Pair night 1");
  await page.getByText("First tick at least two players as here.").waitFor();

  const other = await page.context().newPage();
  await other.goto(page.url());
  await attend(other, { here: ["Cole", "Finn"], club: ["Birk"] });
  await count(page).getByText("3 here · 1 club").waitFor();
  await other.close();
  await page.reload();
  await count(page).getByText("3 here · 1 club").waitFor();

  await page.getByRole("button", { name: "Pair night 1" }).dblclick();
  assert.deepEqual(await boards(page), ["Cole v Abel"]);
  await press(page, "Unpair night 1");
  await openTab(page, "Who is here");
  await count(page).getByText("3 here · 1 club").waitFor();
});

appTest(
  "a Swiss of club nights goes on when repeats are needed, and scores absences",
  async (page) => {
    await club(page, 4, { system: "Swiss", texts: { "Playing for the club": "1" } });
    const here = ["Abel", "Birk"];
    await playNight(page, {
      day: "2024-09-03",
      here,
      notice: ["Cole"],
      club: ["Dunn"],
      results: "5",
    });
    await nextNight(page);
    await press(page, "Tick those who came last time");
    await page.getByLabel("Date of this night").fill("2024-08-01");
    await press(page, "Pair night 2");
    await page.getByText("Night 2 cannot be before night 1").waitFor();
    await pairNight(page, { day: "2024-09-10", here: [] });
    await done(page, "Night 2 is paired. Not everybody could be paired without an early repeat");
    await page.getByText("Abel and Birk met as recently as night 1.").waitFor();
    await enterResults(page, "5");
    assert.deepEqual((await table(page)).sort(), ["Abel 1", "Birk 1", "Cole ½", "Dunn 1"]);
  },
);

appTest(
  "on a phone, a ladder's night pairs the nearest rungs of those who are there",
  async (page) => {
    await club(page, 6, { system: "Ladder" });
    await nextNight(page);
    await attend(page, { here: ["Abel"], notice: ["Birk"] });
    await assertFits(page);
    await assertAccessible(page);
    const night = { here: ["Cole", "Dunn", "Finn"], results: "10" };
    assert.deepEqual(await playNight(page, night), ["Cole 1–0 Abel", "Finn 0–1 Dunn"]);
    await assertFits(page);
    await addMembers(page, ["Star 2400"]);
    await openTab(page, "Pairings");
    await boards(page);
    assert.deepEqual(await leaders(page), "Cole Abel Birk Dunn Egan Finn Star".split(" "));
  },
  PHONE,
);
