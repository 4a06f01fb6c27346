import assert from "node:assert/strict";
import { appTest, done, openEvent, openTab, press, rowsOf, visit } from "./support/app.js";
import { boards, create, pair } from "./support/arbiter.js";
import { CHAMPIONSHIP, OPEN, textOf } from "./support/events.js";
import { BOOK, fillDisk, listed, openBook, renameBook } from "./support/kept.js";

/**
 * Everything in the app's storage by key, after putting these records in it.
 * @param {import("playwright-core").Page} page
 * @param {Record<string, string>} [put]
 * @returns {Promise<Record<string, string>>}
 */
function stored(page, put = {}) {
  return page.evaluate(async (put) => {
    const done = (/** @type {IDBRequest} */ request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    /** @type {IDBDatabase} */
    const database = await done(indexedDB.open("wallchart"));
    const store = database.transaction("events", "readwrite").objectStore("events");
    for (const [key, text] of Object.entries(put)) store.put(text, key);
    const [keys, texts] = await Promise.all([store.getAllKeys(), store.getAll()].map(done));
    database.close();
    return Object.fromEntries([...keys].map((key, at) => [key, texts[at]]));
  }, put);
}

/**
 * @param {import("playwright-core").Page} page
 * @param {number} count
 */
async function untilStored(page, count) {
  for (let tries = 0; tries < 300; tries++) {
    const keys = Object.keys(await stored(page));
    if (keys.length === count) return keys;
    await page.waitForTimeout(100);
  }
  assert.fail(`storage never held ${count}`);
}

appTest("an event is still there after a reload", async (page) => {
  await openEvent(page, OPEN);
  const before = await rowsOf(page);
  await untilStored(page, 1);
  await page.reload();
  assert.deepEqual(await rowsOf(page), before);
});

appTest("an event of format 1 opens, and is not rewritten", async (page) => {
  await visit(page);
  const first = { "club-night-fe4c441776": textOf("tests/fixtures/record-1.json") };
  await page.getByRole("link", { name: "Events" }).click();
  await page.getByText("No events yet").waitFor();
  await stored(page, first);
  await page.reload();
  await page.getByRole("link", { name: "Club night" }).click();
  assert.equal((await rowsOf(page)).length, 3);
  assert.deepEqual(await stored(page), first);
});

appTest("removed events come back after a reload, until they are deleted", async (page) => {
  await openEvent(page, OPEN);
  const [address, standings] = [new URL(page.url()).hash, await rowsOf(page)];
  await openEvent(page, CHAMPIONSHIP);
  await visit(page, "#/events");
  const [championship, open] = await listed(page, 2);
  await press(page, `Remove ${open}`);
  await press(page, "Undo");
  await press(page, `Remove ${open}`);
  await press(page, `Remove ${championship}`);
  await page.reload();
  await page.getByText("No events yet").waitFor();

  await page.getByRole("link", { name: "Removed (2)" }).click();
  await press(page, `Restore ${open}`);
  await press(page, `Delete ${championship}`);
  assert.equal((await untilStored(page, 2)).length, 2);
  await press(page, "Delete for good");
  await untilStored(page, 1);
  await visit(page, address);
  await page.reload();
  assert.deepEqual(await rowsOf(page), standings);
});

appTest("a removed book comes back after a reload, until it is deleted", async (page) => {
  await openBook(page);
  await renameBook(page, "Mercia");
  for (const last of ["Restore Mercia", "Delete Mercia"]) {
    await visit(page, "#/ratings");
    await press(page, "Remove Mercia");
    await page.getByText("“Mercia” was removed").waitFor();
    await page.reload();
    await page.getByRole("link", { name: "Removed (1)" }).click();
    await press(page, last);
    if (last.startsWith("Restore")) await page.getByText("is back under Rating lists").waitFor();
  }
  await press(page, "Delete for good");
  await page.getByText("Nothing has been removed").waitFor();
  await page.reload();
  await page.getByText("Nothing has been removed").waitFor();
});

appTest("a round that was taken back is brought back after a reload", async (page) => {
  await create(page, 4);
  await openTab(page, "Pairings");
  await pair(page, 1);
  await page.keyboard.type("15");
  await page.locator(".entry", { hasText: "½–½" }).waitFor();
  const played = await boards(page);
  await press(page, /^Unpair round 1/);
  await page.locator(".entry").first().waitFor({ state: "detached" });
  await page.reload();
  await press(page, "Undo");
  assert.deepEqual(await boards(page), played);
  await press(page, "Undo");
  await done(page, /Undone: .*½–½/);
  await page.reload();
  await press(page, "Redo");
  await done(page, "Redone");
  assert.deepEqual(await boards(page), played);
});

appTest("a book's changes are undone and redone after a reload", async (page) => {
  await openBook(page);
  await renameBook(page, "Mercia");
  await renameBook(page, "Anglia");
  for (const [button, name] of [
    ["Undo", "Mercia"],
    ["Undo", BOOK],
    ["Redo", "Mercia"],
  ]) {
    await page.reload();
    await press(page, button);
    await done(page, `${button}ne: `);
    await page.getByRole("heading", { name, exact: true }).waitFor();
  }
});

appTest("a book that could not be saved is asked about from any page", async (page) => {
  await page.addInitScript(fillDisk);
  await visit(page, "#/ratings/sample-county/list");
  await renameBook(page, "Mercia");
  await done(page, "not saved: ");
  await page.getByRole("link", { name: "Calculator" }).click();
  await page.getByText("Some changes are not saved").waitFor();
  await page.getByLabel("I beat").waitFor();
  const asking = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  assert.equal((await asking).type(), "beforeunload");
  await (await asking).dismiss();
  await page.getByLabel("I beat").fill("1500");
});

appTest("lasting storage is asked for when work is kept, and not for a sample", async (page) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => {
      document.documentElement.dataset.asked = "";
      return false;
    };
  });
  await visit(page, "#/events/sample-open/standings");
  await untilStored(page, 1);
  assert.equal(await page.locator("[data-asked]").count(), 0);
  assert.equal(await page.locator(".safety p").innerText(), "");
  await openEvent(page, CHAMPIONSHIP);
  await page.locator("[data-asked]").waitFor();
  await page.getByText("No backup has been taken").waitFor();
});

appTest("a sample's players are found last, and as a sample's", async (page) => {
  await openEvent(page, "games.csv", "white,black,result\nTarrant Real,Ann Ashby,1-0\n");
  await visit(page, "#/events/sample-open/standings");
  await page.getByRole("link", { name: "Tarrant, Priya" }).first().waitFor();
  await page.keyboard.press("/");
  await page.keyboard.type("tarrant");
  const found = await page.getByRole("search").getByRole("link").allInnerTexts();
  assert.deepEqual(
    [found[0], found[1]].map((text) => text.includes("(sample)")),
    [false, true],
  );
});

appTest("a failed save is a message, and the event can still be used", async (page) => {
  await page.addInitScript(fillDisk);
  await openEvent(page, OPEN);
  assert.match(await page.getByRole("alert").innerText(), /could not be saved.*The disk is full/);
  assert.equal((await rowsOf(page)).length, 40);
});

appTest("a record from a later version is named, and never overwritten", async (page) => {
  await openEvent(page, OPEN);
  const [id] = await untilStored(page, 1);
  const later = { [id]: '{"version":999,"precious":true}' };
  await stored(page, later);
  await visit(page, "#/events");
  await page.reload();
  await page.getByText("1 event saved by a later version").waitFor();

  await openEvent(page, OPEN);
  await page.getByText("could not be saved").waitFor();
  assert.deepEqual(await stored(page), later);
});

appTest("a record with a key that saving would lose is named, and left alone", async (page) => {
  await openEvent(page, OPEN);
  const [id] = await untilStored(page, 1);
  const odd = { [id]: (await stored(page))[id].replace('"players":', '"hall":"A","players":') };
  await stored(page, odd);
  await visit(page, "#/events");
  await page.reload();
  await page.getByText("1 event with details that this version of Wallchart would lose").waitFor();
  assert.deepEqual(await stored(page), odd);
});

appTest("the address of an event from elsewhere says what to do", async (page) => {
  await visit(page, "#/events/open-0123456789/standings");
  assert.match(await page.locator(".empty").innerText(), /Import the same file here/);
});
