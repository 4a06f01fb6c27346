// What a test does with the work that the browser keeps.

import { readFileSync } from "node:fs";
import { done, openTab, pick, press, saved, visit } from "./app.js";
import { textOf } from "./events.js";

/** @typedef {import("playwright-core").Page} Page */

export const BOOK_TEXT = textOf("tests/fixtures/book-1.json");
/** @type {string} */
export const BOOK = JSON.parse(BOOK_TEXT).book.name;

/** A script for the page, after which nothing can be stored. */
export function fillDisk() {
  IDBObjectStore.prototype.put = () => {
    throw new DOMException("The disk is full", "QuotaExceededError");
  };
}

/**
 * The titles in a list of events or books, once there are so many.
 * @param {Page} page
 * @param {number} count
 */
export async function listed(page, count) {
  await page.waitForFunction((n) => document.querySelectorAll(".events li").length === n, count);
  return page.locator(".events li :is(a, strong)").allInnerTexts();
}

/** @param {Page} page */
export async function openBook(page) {
  await visit(page);
  await pick(page, "book.json", BOOK_TEXT);
  await page.getByRole("heading", { name: BOOK, exact: true }).waitFor();
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function renameBook(page, name) {
  await openTab(page, "Rules");
  await page.getByLabel("Name of the rating list").fill(name);
  await press(page, "Save");
  await done(page, `called ${name}`);
}

/**
 * Downloads a backup of everything, and gives its text.
 * @param {Page} page
 */
export async function backUp(page) {
  await page.getByRole("link", { name: "Back up or restore" }).click();
  return readFileSync(await saved(page, "Download a backup"), "utf8");
}

/**
 * Drops a file on the page.
 * @param {Page} page
 * @param {string} text
 */
export function drop(page, text) {
  return page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.json"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, text);
}

/**
 * Clears what the app has stored, as a browser does that is short of space, and opens the app again.
 * @param {Page} page
 */
export async function evict(page) {
  const { origin } = new URL(page.url());
  const devtools = await page.context().newCDPSession(page);
  await page.goto("about:blank");
  await devtools.send("Storage.clearDataForOrigin", {
    origin,
    storageTypes: "indexeddb,local_storage",
  });
  await visit(page);
}
