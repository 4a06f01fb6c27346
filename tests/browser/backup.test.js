import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  appTest,
  assertAccessible,
  assertFits,
  done,
  openEvent,
  openTab,
  PHONE,
  pick,
  press,
  saved,
  visit,
} from "./support/app.js";
import { boards, create, pair, saveAs } from "./support/arbiter.js";
import { CHAMPIONSHIP, OPEN, textOf } from "./support/events.js";
import {
  BOOK,
  BOOK_TEXT,
  backUp,
  drop,
  evict,
  fillDisk,
  listed,
  openBook,
  renameBook,
} from "./support/kept.js";

/** @typedef {import("playwright-core").Page} Page */

const FIXTURE = textOf("tests/fixtures/backup-1.json");

/**
 * Runs a round of three boards, takes a copy after the first result, and enters the other two.
 * @param {Page} page
 * @param {() => Promise<string>} copy
 */
async function editedSince(page, copy) {
  await create(page, 6);
  await openTab(page, "Pairings");
  await pair(page, 1);
  await page.keyboard.type("1");
  const [address, before] = [new URL(page.url()).hash, await boards(page)];
  const text = await copy();
  await visit(page, address);
  await page.locator(".entry").nth(1).focus();
  await page.keyboard.type("50");
  await page.locator(".entry", { hasText: "0–1" }).waitFor();
  return { text, address, before, after: await boards(page) };
}

/** @param {Page} page */
const eventFile = (page) => async () => readFileSync(await saveAs(page, "Wallchart file"), "utf8");

/** @param {Page} page */
const hidden = (page) =>
  page.evaluate(() => JSON.parse(localStorage.getItem("wallchart-site") ?? "").settings.hidden);

appTest("an event's older file may replace it, and that can be undone", async (page) => {
  const { text, before, after } = await editedSince(page, eventFile(page));
  await pick(page, "cup.json", text);
  await press(page, "Import 1 event");
  const question = await page.locator(".versions").innerText();
  assert.match(question, /6 players, 1 round, 3 results\s+6 players, 1 round, 1 result/);
  assert.match(question, /look older. Replacing it would remove 2 results/);
  await press(page, "Replace it");
  await done(page, "is replaced");
  assert.deepEqual(await boards(page), before);
  await page.reload();
  await press(page, "Undo");
  await done(page, "Undone");
  assert.deepEqual(await boards(page), after);
});

appTest("the file that an edited event came from may be kept beside it", async (page) => {
  await openEvent(page, OPEN);
  await page.getByRole("link", { name: "Pairings", exact: true }).click();
  await page.locator(".entry").first().press("w");
  await done(page, "1F–0F");
  await pick(page, OPEN);
  await press(page, "Import 1 event");
  await page.getByText("The one in this browser is newer").waitFor();
  await press(page, "Keep both");
  await visit(page, "#/events");
  await listed(page, 2);
  assert.equal(await page.locator(".events li", { hasText: "changed on" }).count(), 1);
});

appTest("a book's older file may replace it, and its withheld names stay", async (page) => {
  await openBook(page);
  const withName = JSON.parse(BOOK_TEXT);
  withName.book.site = { hidden: [withName.book.events[0].event.players[0].name] };
  await pick(page, "later.json", JSON.stringify(withName));
  await press(page, "Replace it");
  await page.getByRole("button", { name: "Undo" }).waitFor();
  await renameBook(page, "Mercia");

  await pick(page, "book.json", BOOK_TEXT);
  await page.getByText("Another version of “Mercia” is in this browser").waitFor();
  await press(page, "Replace it");
  await page.getByRole("heading", { name: BOOK, exact: true }).waitFor();
  const { site } = JSON.parse(
    readFileSync(await saved(page, "Download the rating list’s file"), "utf8"),
  ).book;
  assert.deepEqual(site.hidden, withName.book.site.hidden);
  await page.reload();
  await press(page, "Undo");
  await page.getByRole("heading", { name: "Mercia" }).waitFor();

  await pick(page, "book.json", BOOK_TEXT);
  await press(page, "Keep both");
  await page.getByRole("heading", { name: BOOK, exact: true }).waitFor();
  await visit(page, "#/ratings");
  assert.deepEqual((await listed(page, 2)).sort(), ["Mercia", BOOK].sort());
});

appTest("a backup of format 1 is restored from any page, and comes out the same", async (page) => {
  await visit(page, "#/events/sample-open/crosstable");
  await drop(page, FIXTURE);
  await page
    .getByText("It holds 1 event, 1 rating list, 1 removed item, the site’s settings")
    .waitFor();
  await press(page, "Restore");
  await page.getByText("has restored 1 event, 1 rating list, 1 removed item").waitFor();
  await page.reload();
  await page.getByRole("link", { name: "Removed (1)" }).waitFor();

  const [again, first] = [await backUp(page), FIXTURE].map((text) => JSON.parse(text));
  const events = (/** @type {{ events: string[] }} */ { events }) =>
    events
      .map((text) => JSON.parse(text))
      .filter(({ id }) => id !== "sample-open")
      .map(({ id, changed, removed, done, event }) => [id, changed, removed, done, event.games]);
  assert.deepEqual(events(again), events(first));
  assert.deepEqual(
    [again.books, again.site, again.columns],
    [first.books, first.site, first.columns],
  );

  await drop(page, FIXTURE);
  await press(page, "Restore");
  await page.getByText("Nothing was added").waitFor();
});

appTest(
  "a restore asks before it replaces newer work, and drops no withheld name",
  async (page) => {
    const withhold = (/** @type {string[]} */ hidden) =>
      page.evaluate((hidden) => {
        localStorage.setItem(
          "wallchart-site",
          JSON.stringify({ version: 1, settings: { hidden } }),
        );
      }, hidden);
    const { text, address, after } = await editedSince(page, async () => {
      await withhold(["Abel"]);
      return backUp(page);
    });
    await page.getByText("You have made changes since the backup").waitFor();
    await withhold(["Birk"]);
    await drop(page, text);
    await press(page, "Restore");
    await page.getByText("The one in this browser is newer").waitFor();
    await press(page, "Leave it out");
    await page.getByText("has restored the site’s settings").waitFor();
    assert.deepEqual(await hidden(page), ["Birk", "Abel"]);
    await visit(page, address);
    assert.deepEqual(await boards(page), after);
    await backUp(page);
    await page.locator(".safety").getByText("holds all your work").waitFor();
  },
);

appTest("a backup holds what storage refused", async (page) => {
  await page.addInitScript(fillDisk);
  await openEvent(page, OPEN);
  await pick(page, "book.json", BOOK_TEXT);
  await page.getByText("The rating list could not be saved").waitFor();
  await visit(page, "#/backup");
  const { events, books } = JSON.parse(
    readFileSync(await saved(page, "Download a backup"), "utf8"),
  );
  assert.deepEqual([JSON.parse(events[0]).event.players.length, books[0][1]], [40, BOOK_TEXT]);
});

appTest("a cut or later backup is refused", async (page) => {
  await visit(page, "#/events");
  await drop(page, FIXTURE.slice(0, -100));
  await page.getByRole("alert").getByText("cut off or damaged").waitFor();
  await drop(page, FIXTURE.replace(":1,", ":2,"));
  await page.getByRole("alert").getByText("made by a later version of Wallchart").waitFor();
  await page.getByText("No events yet").waitFor();
});

/**
 * A folder that the test holds, so that it outlasts the browser's storage. As in a browser, the
 * permission to write there ends with the page.
 * @param {Page} page
 */
async function withFolder(page, text = "") {
  const disk = { text };
  await page.exposeFunction("onDisk", (/** @type {string | undefined} */ text) => {
    disk.text = text ?? disk.text;
    return disk.text;
  });
  await page.addInitScript(() => {
    const { onDisk } = /** @type {{ onDisk: (text?: string) => Promise<string> }} */ (
      /** @type {unknown} */ (window)
    );
    let permission = "prompt";
    const grant = async () => (permission = "granted");
    const file = {
      getFile: async () => new File([await onDisk()], "backup"),
      createWritable: async (draft = new Blob()) => ({
        write: async (/** @type {Blob} */ content) => (draft = content),
        close: async () => onDisk(await draft.text()),
      }),
    };
    // Storage keeps a handle's name, and its methods come from its prototype.
    const methods = {
      queryPermission: async () => permission,
      requestPermission: grant,
      getFileHandle: async () => file,
    };
    for (const [name, value] of Object.entries(methods)) {
      Object.defineProperty(Set.prototype, name, { value });
    }
    Object.defineProperty(Set.prototype, "name", { value: "Chess" });
    Object.assign(window, { showDirectoryPicker: () => grant().then(() => new Set()) });
  });
  return disk;
}

/**
 * @param {Page} page
 * @param {{ text: string }} disk
 * @param {number} count
 */
async function untilOnDisk(page, disk, count) {
  for (let tries = 0; JSON.parse(disk.text || "{}").events?.length !== count; tries++) {
    assert.ok(tries < 600, `the file never held ${count}`);
    await page.waitForTimeout(100);
  }
}

/** @param {Page} page */
async function chooseFolder(page) {
  await visit(page, "#/backup");
  await press(page, "Choose a folder");
}

appTest("a file on disk follows the work, and resumes after a reload", async (page) => {
  const disk = await withFolder(page);
  await openEvent(page, OPEN);
  await chooseFolder(page);
  await untilOnDisk(page, disk, 1);

  await visit(page, "#/events");
  await page.reload();
  await page.getByText("The backup on your disk is paused").waitFor();
  await openEvent(page, CHAMPIONSHIP);
  await press(page, "Resume the backup");
  await untilOnDisk(page, disk, 2);
  await page.getByText("A backup on your disk is kept up to date").waitFor();

  await visit(page, "#/events");
  await press(page, /^Remove /);
  await visit(page, "#/removed");
  await press(page, /^Delete /);
  await press(page, "Delete for good");
  await untilOnDisk(page, disk, 1);
});

appTest("after the browser is cleared, the file is restored and not written over", async (page) => {
  const disk = await withFolder(page);
  await openEvent(page, OPEN);
  await chooseFolder(page);
  await page.locator(".safety").getByText("is kept up to date").waitFor();

  await evict(page);
  const before = disk.text;
  await openEvent(page, CHAMPIONSHIP);
  await chooseFolder(page);
  await page.getByText("may hold work that is missing from this browser").waitFor();
  assert.equal(disk.text, before);
  await press(page, "Restore it");
  await press(page, "Restore");
  await listed(page, 2);
  await untilOnDisk(page, disk, 2);

  // Only the events are lost, and the folder is still known.
  await page.evaluate(async () => {
    const deleting = indexedDB.deleteDatabase("wallchart");
    await new Promise((go) => deleting.addEventListener("success", go));
  });
  await page.reload();
  await press(page, "Resume the backup");
  await page.getByText("may hold work that is missing from this browser").waitFor();
  assert.equal(JSON.parse(disk.text).events.length, 2);
});

appTest("another file of the backup's name is left alone", async (page) => {
  const disk = await withFolder(page, "The minutes of the meeting");
  await chooseFolder(page);
  await page.getByRole("alert").getByText("is not a backup").waitFor();
  assert.equal(disk.text, "The minutes of the meeting");
});

appTest(
  "the pages for backups fit a phone and are accessible",
  async (page) => {
    const check = async () => {
      await assertFits(page);
      await assertAccessible(page);
    };
    await visit(page, "#/backup");
    await check();
    await drop(page, FIXTURE);
    await press(page, "Restore");
    await page.getByRole("link", { name: "Removed (1)" }).click();
    await listed(page, 1);
    await check();
    await drop(page, BOOK_TEXT.replace(BOOK, "Mercia"));
    await page.locator(".versions").waitFor();
    await check();
  },
  PHONE,
);
