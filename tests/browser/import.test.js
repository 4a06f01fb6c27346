import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  appTest,
  assertAccessible,
  choose,
  chromiumTest,
  downloaded,
  hold,
  keep,
  openEvent,
  PHONE,
  pick,
  press,
  rowsOf,
  visit,
} from "./support/app.js";
import { CHAMPIONSHIP, OPEN, textOf, YEOVIL } from "./support/events.js";
import { inProject } from "./support/site.js";

/** @typedef {import("playwright-core").Page} Page */

const WINNER = "Tarrant, Priya";

appTest("a chosen file opens at its standings", async (page) => {
  await visit(page);
  await choose(page, OPEN);
  assert.equal((await rowsOf(page))[0].Name, WINNER);
});

appTest("a file may be dropped on any page", async (page) => {
  await visit(page, "#/events");
  const dataTransfer = await page.evaluateHandle((text) => {
    const held = new DataTransfer();
    held.items.add(new File([text], "open.trf"));
    return held;
  }, textOf(OPEN));
  await page.dispatchEvent("h1", "drop", { dataTransfer });
  await keep(page);
  assert.equal((await rowsOf(page))[0].Name, WINNER);
});

appTest("results may be pasted", async (page) => {
  await visit(page);
  await page.getByRole("button", { name: "Paste results" }).click();
  await page.getByRole("textbox").fill(textOf(OPEN));
  await page.getByRole("button", { name: "Read" }).click();
  await page.getByRole("button", { name: "Change the text" }).click();
  assert.match(await page.getByRole("textbox").inputValue(), /Tarrant/);
  await page.getByRole("button", { name: "Read" }).click();
  await keep(page);
  assert.equal((await rowsOf(page))[0].Name, WINNER);
});

appTest("pasted text that is refused is still there, until it is kept", async (page) => {
  const paste = async () => {
    await page.getByRole("button", { name: "Paste results" }).click();
    return page.getByRole("dialog").getByRole("textbox");
  };
  await visit(page);
  await (await paste()).fill("Ada beat Ben\nand then");
  await page.getByRole("button", { name: "Read" }).click();
  await page.getByText("Nothing can be imported yet").waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  assert.equal(await (await paste()).inputValue(), "Ada beat Ben\nand then");
  await page.reload();
  await visit(page, "#/events");
  const box = await paste();
  assert.equal(await box.inputValue(), "Ada beat Ben\nand then");

  await box.fill("white,black,result\nAda,Ben,1-0\n");
  await page.getByRole("button", { name: "Read" }).click();
  await keep(page);
  await visit(page);
  assert.equal(await (await paste()).inputValue(), "");
});

appTest("the first screen shows, and takes a file, before the app arrives", async (page) => {
  const release = await hold(page, /main\.bin$/);
  await page.goto("./", { waitUntil: "commit" });
  await page.getByText("Drop a results file here").waitFor();
  await pick(page, OPEN);
  assert.equal(await page.getByRole("navigation").count(), 0);
  release();
  await keep(page);
  assert.equal((await rowsOf(page))[0].Name, WINNER);
});

const PICTURE = Buffer.from(
  "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489",
  "hex",
);
const CUT_OFF = textOf(OPEN).slice(0, textOf(OPEN).indexOf("Thackray") + 90);

/** @type {[string, string | Buffer, RegExp][]} */
const BAD_FILES = [
  ["nothing.trf", "", /empty/],
  ["photo.png", PICTURE, /picture|image/],
  ["short.trf", CUT_OFF, /line 15.*cut off/s],
];
for (const [name, content, cause] of BAD_FILES) {
  appTest(`${name} is refused with its name and the cause`, async (page) => {
    await visit(page);
    await pick(page, name, content);
    const said = await page.getByRole("dialog").locator(".notes").innerText();
    assert.ok(said.includes(name), said);
    assert.match(said, cause);
    assert.ok(await page.getByRole("button", { name: "Import" }).isDisabled());
  });
}

appTest("a worker that cannot be fetched is a message, not a wait", async (page) => {
  await page.context().route(/split_read\.bin$/, (route) => route.abort());
  await visit(page);
  await pick(page, OPEN);
  assert.match(await page.getByRole("alert").innerText(), /could not be fetched/);
});

/**
 * All that the import shows, once it has read everything.
 * @param {Page} page
 */
function review(page) {
  return page.locator(".review[aria-busy=false]").innerText();
}

/**
 * @param {Page} page
 * @param {string} control
 * @param {string} label
 */
function set(page, control, label) {
  return page.getByRole("combobox", { name: control, exact: true }).selectOption({ label });
}

appTest("what was understood is shown, and nothing is kept until the user says", async (page) => {
  await visit(page, "#/events");
  await pick(page, YEOVIL);
  assert.match(await review(page), /Crosstable.*20 players · 6 rounds.*three-digit grades/s);
  await assertAccessible(page);
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByText("No events yet").waitFor();
});

appTest("an ambiguous date is asked about, with its line", async (page) => {
  await visit(page);
  await pick(page, "games.csv", "white,black,result,date\nAda,Ben,1-0,03/04/2025\n");
  const said = await review(page);
  assert.match(said, /line 2.*day or the month first.*Order of dates/s);
  assert.doesNotMatch(said, /--date-order/);
  await set(page, "Order of dates", "Month, day, year");
  assert.match(await review(page), /from 4 March 2025/);
});

appTest("the character set, scoring and scale can be set", async (page) => {
  await visit(page);
  const games = "white,black,result,white_rating\n\xc8ech,Ben,1-0,150\n";
  await pick(page, "games.csv", Buffer.from(games, "latin1"));
  assert.match(await review(page), /three-digit grade.*Èech/s);
  await page.getByText("Dates, character set and scoring").click();
  await set(page, "Character set", "Central European");
  await set(page, "Win, draw and loss", "3–1–0");
  await set(page, "Rating scale", "Four-digit ratings");
  assert.match(await review(page), /four-digit rating · scored 3–1–0.*Čech/s);
  await keep(page);
  const [first] = await rowsOf(page);
  assert.deepEqual([first.Name, first.Points], ["Čech", "3"]);
});

appTest(
  "columns are mapped once, and remembered",
  async (page) => {
    await visit(page);
    await pick(page, "autumn.csv", "Guest;Host;How\nAda;Ben;1-0\nCy;Ben;1-0\n");
    assert.match(await review(page), /first name in each row is taken as White/);
    await set(page, "Guest", "Black");
    await set(page, "Host", "White");
    await set(page, "How", "Result");
    assert.match(await review(page), /3 players.*2 games/s);
    await assertAccessible(page);
    assert.ok(await page.getByRole("dialog").evaluate((it) => it.scrollWidth <= it.clientWidth));
    await keep(page);
    assert.equal((await rowsOf(page))[0].Name, "Ben");

    await visit(page);
    await pick(page, "spring.csv", "Guest;Host;How\nDee;Eve;0-1\n");
    assert.match(await review(page), /as you set them before/);
    await keep(page);
    assert.equal((await rowsOf(page))[0].Name, "Dee");
  },
  PHONE,
);

const WITH_FRIENDLIES = `Harbour Open 2026
White,Black,Result
Ada,Ben,1-0
Cy,Dee,0-1
Friendlies
Ben,Ada,1-0
Dee,Cy,0-1
`;

appTest("the file's rows are shown as they were taken, and mended by pointing", async (page) => {
  const takenAs = (/** @type {number} */ line) =>
    page.getByRole("combobox", { name: `Line ${line}`, exact: true }).inputValue();
  await visit(page);
  await pick(page, "club.csv", WITH_FRIENDLIES);
  assert.match(await review(page), /4 games played/);
  assert.deepEqual(await Promise.all([2, 3, 5].map(takenAs)), ["Heading", "Game", "Other text"]);
  await set(page, "Line 6", "Leave out these 2 rows");
  await page.getByText("2 games played").waitFor();
  assert.equal(await takenAs(7), "Left out");
  await assertAccessible(page);

  await page.getByRole("button", { name: "Undo my changes to rows and columns" }).click();
  await page.getByText("4 games played").waitFor();
  await set(page, "Line 6", "Leave it out");
  await page.getByText("3 games played").waitFor();
  await keep(page);
  assert.equal((await rowsOf(page)).find((row) => row.Name === "Ben")?.Points, "0");
});

appTest("a page's menus do not push its table out of sight", async (page) => {
  const menu = ["Home", "News", "Teams", "Juniors", "Links", "Contact"].map((it) => `<li>${it}`);
  const table = "<tr><td>White<td>Black<td>Result<tr><td>Ada<td>Ben<td>1-0";
  await visit(page);
  await pick(
    page,
    "club.html",
    `<ul>${menu.join("\n")}</ul>\n<h1>Cup</h1>\n<table>${table}</table>`,
  );
  const rows = page.getByRole("group", { name: "The file’s rows" });
  await rows.getByText("Ada").waitFor();
  assert.equal(await rows.getByText("Juniors").count(), 0);
  await press(page, "Show 6 rows of other text");
  await rows.getByText("Juniors").waitFor();
});

appTest("no message names an option of the command", async (page) => {
  await visit(page);
  const files = {
    "columns.csv": "Ada;Ben;Cy\nDee;Eve;Flo\n",
    "dates.csv": "white,black,result,date\nAda,Ben,1-0,03/04/2025\n",
    "scoring.csv": "white,black,result\nAda,Ben,3-0\nCy,Dee,1-1\n",
    "rows.csv": "white,black,result\nAda,Ben,1-0\nVenue,Town Hall\n",
    "contradictory.csv": CONTRADICTORY,
  };
  for (const [name, text] of Object.entries(files)) {
    await pick(page, name, text);
    const said = await review(page);
    assert.match(said, /to check/, name);
    assert.doesNotMatch(said, /--[a-z]/, name);
    await page.getByRole("button", { name: "Cancel" }).click();
  }
});

appTest("files of one round each become one event", async (page) => {
  const file = (/** @type {string} */ games, /** @type {number} */ at) => ({
    name: `Winter Swiss round ${at + 1}.csv`,
    mimeType: "",
    buffer: Buffer.from(`white,black,result\n${games}`),
  });
  const rounds = ["Ada,Ben,1-0\nCy,Dee,1-0\n", "Cy,Ada,0-1\nBen,Dee,1-0\n"];
  await visit(page);
  await page.locator("[data-import]").last().setInputFiles(rounds.map(file));
  await page.getByRole("button", { name: "Import 1 event" }).waitFor();
  await keep(page);
  const [first] = await rowsOf(page);
  assert.deepEqual([first.Name, first.Points], ["Ada", "2"]);
});

appTest("a whole page that is pasted keeps its title", async (page) => {
  const menu = "Skip to content\nHome\nNews\nContact us\n";
  const table = "No.\tName\t1.Rd\t2.Rd\n1\tAda\t2w1\t2b1\n2\tBen\t1b0\t1w0\n";
  await visit(page);
  await page.getByRole("button", { name: "Paste results" }).click();
  await page.getByRole("textbox").fill(`${menu}Harbour Open 2026\n${table}© Harbour Chess Club\n`);
  await page.getByRole("button", { name: "Read" }).click();
  await page.locator(".understood").waitFor();
  assert.equal(await page.getByLabel("Name of the event").count(), 0);
  await keep(page);
  await page.getByRole("heading", { level: 1, name: "Harbour Open 2026" }).waitFor();
});

appTest("pasted results without a title are given a name as they are imported", async (page) => {
  await visit(page, "#/events");
  await press(page, "Paste results");
  await page.getByRole("textbox").fill("white,black,result\nAda,Ben,1-0\n");
  await press(page, "Read");
  await page.getByLabel("Name of the event").fill("Harbour Blitz");
  await assertAccessible(page);
  await keep(page);
  await page.getByRole("heading", { level: 1, name: "Harbour Blitz" }).waitFor();
});

const CONTRADICTORY = `No,Name,R1,R2,R3
1,Ada,2w1,3b1,4w1
2,Ben,1b1,4w1,3w0
3,Cy,4w1,1w0,2b1
4,Dee,3b0,2b0,
`;

appTest("a table that contradicts itself is kept with games in doubt, and mended", async (page) => {
  await visit(page);
  await pick(page, "club.csv", CONTRADICTORY);
  assert.match(await review(page), /line 2.*both given a win.*who has no opponent/s);
  await page.getByRole("checkbox", { name: /mark the games in doubt/ }).check();
  await keep(page);
  await page.getByRole("link", { name: "2 games in doubt" }).click();
  await assertAccessible(page);

  const first = page.getByRole("listitem").filter({ hasText: "Ada – Ben" });
  await first.getByRole("combobox").selectOption({ label: "0–1: Ben won" });
  await first.getByRole("textbox", { name: "Round" }).fill("2");
  await first.getByRole("button", { name: "Confirm the result" }).click();
  assert.match(await first.getByRole("alert").innerText(), /round 2/i);
  await first.getByRole("textbox", { name: "Round" }).fill("1");
  await first.getByRole("button", { name: "Confirm the result" }).click();
  await first.waitFor({ state: "detached" });
  await page.getByRole("button", { name: "They did not meet" }).click();
  await page.getByText("No game is in doubt now.").waitFor();
  await page.keyboard.press("Escape");
  const points = Object.fromEntries((await rowsOf(page)).map((row) => [row.Name, row.Points]));
  assert.deepEqual(points, { Ada: "1", Ben: "2", Cy: "2", Dee: "0" });
});

/** @param {(folder: string) => Promise<void>} steps */
async function inFolder(steps) {
  const folder = mkdtempSync(join(tmpdir(), "season"));
  mkdirSync(join(folder, "spring"));
  cpSync(inProject(OPEN), join(folder, "open.trf"));
  cpSync(inProject(CHAMPIONSHIP), join(folder, "spring", "club.trf"));
  writeFileSync(join(folder, "short.trf"), CUT_OFF);
  writeFileSync(join(folder, "photo.png"), PICTURE);
  writeFileSync(join(folder, ".DS_Store"), "litter");
  await steps(folder).finally(() => rmSync(folder, { recursive: true }));
}

/** @param {Page} page */
async function keepsTheFolder(page) {
  assert.match(await review(page), /spring\/club\.trf.*1 file with no results.*1 file cannot be/s);
  await keep(page);
  assert.equal(await page.locator(".events li").count(), 2);
}

chromiumTest("a folder may be chosen, and one bad file does not stop the others", (page) =>
  inFolder(async (folder) => {
    await visit(page, "#/events");
    await page.locator("[data-import-folder]").setInputFiles(folder);
    await keepsTheFolder(page);
  }),
);

chromiumTest("a folder may be dropped", (page) =>
  inFolder(async (folder) => {
    await visit(page, "#/events");
    const browser = await page.context().newCDPSession(page);
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    const drag = (/** @type {"dragEnter" | "dragOver" | "drop"} */ type) =>
      browser.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    await drag("dragEnter");
    // As a hand does, it hovers until the page has answered.
    const invitation = page.getByText("Drop to open");
    for (let move = 0; move < 100 && !(await invitation.isVisible()); move++)
      await drag("dragOver");
    await drag("drop");
    await keepsTheFolder(page);
  }),
);

appTest("a zip opens as its files", async (page) => {
  await visit(page);
  await pick(page, "tests/fixtures/formats/season.zip");
  assert.match(await review(page), /season\.zip\/games\.csv.*season\.zip\/players\.csv/s);
  await page.getByRole("button", { name: "Import 1 event and 1 list" }).click();
  await page.locator(".events li").nth(1).waitFor();
});

appTest("an event is saved in every format, and each opens again", async (page) => {
  await openEvent(page, OPEN);
  const standings = (await rowsOf(page)).map((row) => `${row.Name} ${row.Points}`).sort();
  for (const name of ["TRF 2026", "TRF 2016", "PGN", "Excel workbook", "CSV", "Wallchart file"]) {
    await page.getByRole("link", { name: "Save the event as" }).click();
    const button = page.getByRole("dialog").getByRole("button", { name });
    const file = await downloaded(page, () => button.click());
    await page.getByText("is in your downloads").waitFor();
    await page.keyboard.press("Escape");
    await page.getByRole("link", { name: "Events" }).click();
    await page.getByRole("button", { name: /^Remove / }).click();
    await openEvent(page, file.name, readFileSync(file.path));
    const again = (await rowsOf(page)).map((row) => `${row.Name} ${row.Points}`).sort();
    assert.deepEqual(again, standings, name);
  }
});

appTest("a format that needs what the event lacks says so", async (page) => {
  await openEvent(page, "games.csv", "white,black,result\nAda,Ben,1-0\n");
  await page.getByRole("link", { name: "Save the event as" }).click();
  await page.getByRole("button", { name: "TRF 2026" }).click();
  assert.match(await page.getByRole("alert").innerText(), /needs the round of every game/);
});

appTest("a long read can be cancelled, because the page goes on answering", async (page) => {
  await visit(page, "#/events");
  await page.evaluate(() => {
    const game = '[Event "E"]\n[White "A"]\n[Black "B"]\n[Result "1-0"]\n\n1-0\n\n';
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([game.repeat(2_000_000)], "all.pgn"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await page.getByText("Reading all.pgn").waitFor();
  await page.locator(".review[aria-busy=true]").getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.getByText("No events yet").waitFor();
});
