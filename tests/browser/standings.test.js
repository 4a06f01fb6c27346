import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import {
  appTest,
  assertAccessible,
  choose,
  download,
  openEvent,
  openTab,
  PHONE,
  press,
  rowsOf,
  saved,
  visit,
} from "./support/app.js";
import { wallchart } from "./support/command.js";

/** @typedef {import("playwright-core").Page} Page */

const SEVEN = "tests/fixtures/tiebreaks/swiss-7.trf";
const PRIZES = "Places: £100 + cup, £50, £25.01\nU1800: £40";

/** @param {Page} page */
async function openRanking(page) {
  await openEvent(page, SEVEN);
  await page.getByRole("button", { name: "Change the tie-breaks" }).click();
}

/**
 * Waits until the line above the table has these words.
 * @param {Page} page
 * @param {string} words
 */
const rankedBy = (page, words) =>
  page.locator(".ranking > p").getByText(words, { exact: true }).waitFor();

/** @param {Page} page */
const names = async (page) => (await rowsOf(page)).map((row) => row.Name.split(",")[0]);

/**
 * Waits until the browser's storage has these words, and loads the page again.
 * @param {Page} page
 * @param {string} words
 */
async function reloadOnceSaved(page, words) {
  const stored = () =>
    page.evaluate(async () => {
      const result = (/** @type {IDBRequest} */ request) =>
        new Promise((done) => request.addEventListener("success", () => done(request.result)));
      const database = await result(indexedDB.open((await indexedDB.databases())[0].name ?? ""));
      const [name] = database.objectStoreNames;
      const records = await result(database.transaction(name).objectStore(name).getAll());
      database.close();
      return JSON.stringify(records);
    });
  for (let tries = 0; !(await stored()).includes(words); tries++) {
    assert.ok(tries < 300, `“${words}” was not saved`);
    await page.waitForTimeout(100);
  }
  await page.reload();
}

appTest(
  "a list is put together by picking and reordering, and ranks as the command does",
  async (page) => {
    await openRanking(page);
    await page.getByRole("button", { name: "Remove Direct encounter" }).click();
    await rankedBy(page, "BH/C1 BH SB");
    await page.getByLabel("Tie-break 2").selectOption("BH/M1");
    await rankedBy(page, "BH/C1 BH/M1 SB");
    await page.getByLabel("Add a tie-break").selectOption("WIN");
    await page.getByRole("button", { name: "Move Number of wins up" }).focus();
    for (const list of ["BH/C1 BH/M1 WIN SB", "BH/C1 WIN BH/M1 SB", "WIN BH/C1 BH/M1 SB"]) {
      await page.keyboard.press("Enter");
      await rankedBy(page, list);
    }
    await page.getByLabel("Edition of FIDE’s rules").selectOption("pre-2023");
    await rankedBy(page, "before 2023");
    assert.deepEqual((await names(page)).slice(0, 3), ["Alden", "Corlund", "Borvik"]);
    await assertAccessible(page);

    await page.reload();
    const asked = ["--tiebreaks", "WIN BH/C1 BH/M1 SB", "--rules", "pre-2023", "--format", "csv"];
    assert.equal((await download(page, "csv")).text, wallchart("standings", SEVEN, ...asked));
    await openTab(page, "Crosstable");
    assert.equal((await download(page, "csv")).text, wallchart("crosstable", SEVEN, ...asked));
  },
);

appTest(
  "a changed list and edition are the event's own, on reopening and in its site",
  async (page) => {
    await openRanking(page);
    await page.getByLabel("Or type the codes").fill("WIN BH");
    await page.keyboard.press("Enter");
    await rankedBy(page, "WIN BH");
    await page.getByLabel("Edition of FIDE’s rules").selectOption("2023");
    await rankedBy(page, "2023");
    await press(page, "Undo this");
    await page
      .locator(".ranking > p")
      .getByText("2023", { exact: true })
      .waitFor({ state: "detached" });
    await page.getByLabel("Edition of FIDE’s rules").selectOption("pre-2023");
    await page.getByRole("link", { name: "Events", exact: true }).click();
    await reloadOnceSaved(page, "pre-2023");
    await page.locator(".events a").click();
    await rankedBy(page, "WIN BH");
    await rankedBy(page, "before 2023");
    const asked = ["--tiebreaks", "WIN BH", "--rules", "pre-2023", "--format", "csv"];
    assert.equal((await download(page, "csv")).text, wallchart("standings", SEVEN, ...asked));

    await page.locator(".title").getByRole("link", { name: "Publish" }).click();
    await page.locator('.workshop[aria-busy="false"] iframe').waitFor();
    const files = Object.values(unzipSync(readFileSync(await saved(page, "Download the site"))));
    const site = files.map((bytes) => Buffer.from(bytes).toString()).join();
    assert.match(site, /in order: Number of wins \(WIN\), Buchholz \(BH\)\./);
    assert.match(site, /Calculated for a Swiss under [^.]*before [^.]*2023/);
  },
);

appTest("a link tries another ranking, which can then be kept", async (page) => {
  await openEvent(page, SEVEN);
  const plain = page.url();
  await page.goto(`${plain}?tiebreaks=SB&rules=2023&kind=round-robin`);
  await rankedBy(page, "SB");
  await press(page, "Save these settings");
  await page.waitForURL(plain);
  for (const words of ["SB", "2023", "All-play-all or match"]) await rankedBy(page, words);
});

appTest("a misspelt code gets the nearest, and can be put right", async (page) => {
  await openRanking(page);
  const codes = page.getByLabel("Or type the codes");
  await codes.fill("Bucholz");
  await codes.press("Enter");
  assert.match(await page.getByRole("alert").innerText(), /The nearest are BH /);
  await codes.fill("morrell");
  await codes.press("Enter");
  await rankedBy(page, "DE HPB OAVG BH SB PS");
  assert.equal(await page.getByRole("alert").count(), 0);
});

appTest("a value opens to its sum, with what was cut", async (page) => {
  await openEvent(page, SEVEN);
  await page.getByRole("row", { name: "Borvik" }).getByRole("link", { name: "12.5" }).click();
  const parts = (await rowsOf(page.getByRole("dialog"))).map((row) => row["Opponent's score"]);
  assert.deepEqual(parts, ["2.0", "3.5", "4.5", "(2.5)", "2.5"]);
});

appTest("why one is ahead, other lists and categories each have their answer", async (page) => {
  await openEvent(page, SEVEN);
  await page.getByLabel("Category").selectOption("Women");
  await page.getByRole("row", { name: "Borvik" }).waitFor({ state: "detached" });
  assert.deepEqual(await names(page), ["Alden", "Corlund", "Elholt", "Galby"]);

  await page.getByLabel("Show").selectOption("Compare two players");
  await page.getByText("Bo Borvik is ahead of Cleo Corlund on Buchholz Cut-1").waitFor();
  await page.getByLabel("With").selectOption("1");
  await page.getByText("Ada Alden is ahead of Bo Borvik on score").waitFor();
  await page.getByLabel("Show").selectOption("Under other tie-breaks");
  await page.getByText("would change under Morrell").waitFor();
  assert.equal((await rowsOf(page))[1].Morrell, "↓ 3");
});

appTest(
  "a play-off stands after a reload, decides the odd penny, and can be undone",
  async (page) => {
    await openRanking(page);
    const form = page.locator(".ranking form");
    await form.getByLabel("Player").selectOption("3");
    await form.getByLabel("Final place").fill("9");
    await form.getByLabel("Reason").fill("Won the play-off");
    await form.getByLabel("Reason").press("Enter");
    assert.match(await page.getByRole("alert").innerText(), /Place 9 cannot be given/);
    await form.getByLabel("Final place").fill("2");
    await form.getByRole("button", { name: "Set the place" }).click();

    await openTab(page, "Prizes");
    await page.getByLabel("Prize list").fill(PRIZES);
    await reloadOnceSaved(page, "U1800");
    assert.equal(await page.getByLabel("Prize list").inputValue(), PRIZES);
    const ruling = ["--place", "3=2", "--note", "Won the play-off", "--format", "json"];
    const expected = wallchart("prizes", SEVEN, "--prizes", PRIZES, ...ruling);
    assert.equal((await download(page, "json")).text, expected);
    const { Name, Prize } = (await rowsOf(page))[1];
    assert.deepEqual([Name, Prize], ["Corlund, Cleo", "£37.51"]);

    await page.getByRole("button", { name: "Change the tie-breaks" }).click();
    await page.getByRole("button", { name: "Undo the place of Corlund, Cleo" }).click();
    await page.getByText("set by a ruling").waitFor({ state: "detached" });
    assert.equal((await rowsOf(page))[1].Name, "Borvik, Bo");
  },
);

appTest(
  "on a phone a faulty prize list names its line, and shows no winners",
  async (page) => {
    await openEvent(page, SEVEN);
    await openTab(page, "Prizes");
    await page.getByRole("button", { name: "Start from this example" }).click();
    await page.getByText("The prize fund is £410.").waitFor();
    await page.getByRole("button", { name: "Change the tie-breaks" }).click();
    await assertAccessible(page);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

    await page.getByLabel("Prize list").fill("Places: £100\nU16OO: £40");
    await page.getByText(/Line 2 .* is not a category/).waitFor();
    assert.equal(await page.locator("table").count(), 0);
  },
  { ...PHONE, colorScheme: "dark" },
);

appTest("an event's prize list is tried on its field in a comparison", async (page) => {
  await openEvent(page, SEVEN);
  await openTab(page, "Prizes");
  await page.getByLabel("Prize list").fill(PRIZES);
  await page.getByText("The prize fund is £215.01.").waitFor();
  const id = page.url().split("/").at(-2);
  await page.getByRole("link", { name: "Try these prizes on simulations of this event" }).click();
  await page.getByRole("img", { name: /expected winnings/ }).waitFor();
  assert.equal(await page.getByLabel("Prize list").inputValue(), PRIZES);

  await page.goto(`./#/compare?event=${id}&rounds=3&replays=50`);
  await page.getByRole("button", { name: "Use the event’s prize list" }).click();
  await page.getByRole("img", { name: /expected winnings/ }).waitFor();
  assert.equal(await page.getByLabel("Prize list").inputValue(), PRIZES);
});

appTest("a congress has one prize list for the prize-giving, as the command has", async (page) => {
  const congress = "tests/fixtures/prizes/congress.json";
  await visit(page);
  await choose(page, congress);
  await page.getByRole("link", { name: /Minor/ }).first().click();
  await openTab(page, "Prizes");
  await page.getByText("£100 goes to 1 player and 1 team.").waitFor();
  await page.getByRole("link", { name: "The whole congress" }).click();
  await page.getByText("£270 is paid in all, from a fund of £280.").waitFor();
  assert.equal(
    (await download(page, "csv")).text.replace("\uFEFF", ""),
    wallchart("prizes", congress, "--format", "csv"),
  );
  await assertAccessible(page);

  await page.getByRole("link", { name: "This section" }).click();
  await page.getByLabel("Prize list").fill("Best Somerst player £20");
  await page.getByText(/Did you mean "Somerset"/).waitFor();
  await page.getByLabel("Prize list").fill("");
  await page.getByRole("button", { name: "Copy the prize list from Open" }).click();
  await page.getByText("The prize fund is £230.").waitFor();
});
