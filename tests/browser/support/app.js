// What a test does with the app, as its user would.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { firefoxDownloads, inProject, isFirefox, openSite } from "./site.js";

/** @typedef {import("playwright-core").Page} Page */

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

/** @type {Awaited<ReturnType<typeof openSite>>} */
let site;
before(async () => {
  site = await openSite();
});
after(() => site.close());

/**
 * A test with a browser profile of its own. It also fails if the app throws an error, or asks any
 * other host for anything.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} steps
 * @param {import("playwright-core").BrowserContextOptions} [device]
 */
export function appTest(name, steps, device = {}) {
  test(name, () => onComputer(steps, device));
}

/**
 * For a test that needs what only Chromium's driver has: touch, PDF, or a folder as input.
 * @type {typeof appTest}
 */
export function chromiumTest(name, steps, device = {}) {
  test(name, { skip: isFirefox() }, () => onComputer(steps, device));
}

/** In Firefox, Playwright's `fill` sets a value by script, so no `change` follows as it does typing. */
function changeAfterFill() {
  const filled = new WeakSet();
  /** @param {Event} event */
  const finish = ({ target }) => {
    if (target && filled.delete(target))
      target.dispatchEvent(new Event("change", { bubbles: true }));
  };
  addEventListener("input", (event) => event.isTrusted || filled.add(event.target ?? {}), true);
  addEventListener("change", ({ target }) => filled.delete(target ?? {}), true);
  addEventListener("blur", finish, true);
  addEventListener("keydown", (event) => event.key === "Enter" && finish(event), true);
}

/**
 * Takes some steps in a browser that has never seen the app.
 * @param {(page: Page) => Promise<void>} steps
 * @param {import("playwright-core").BrowserContextOptions} [device]
 */
export async function onComputer(steps, device = {}) {
  const context = await site.browser.newContext({
    baseURL: site.url,
    serviceWorkers: "block",
    ...device,
  });
  context.setDefaultTimeout(60_000);
  if (isFirefox()) await context.addInitScript(changeAfterFill);
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (failure) => faults.push(failure.error().message));
  context.on("console", (line) => {
    if (line.text().includes("Content Security Policy")) faults.push(line.text());
  });
  context.on("request", (request) => {
    if (/^http/.test(request.url()) && !request.url().startsWith(site.url)) {
      faults.push(`asked for ${request.url()}`);
    }
  });
  try {
    await steps(await context.newPage());
  } finally {
    await context.close();
  }
  assert.deepEqual(faults, []);
}

/**
 * Goes to an address, and waits for the app to have arrived.
 * @param {Page} page
 */
export async function visit(page, address = "") {
  await page.goto(`./${address}`);
  await page.getByRole("navigation", { name: "Main" }).waitFor({ state: "attached" });
  await page.locator(".fetching").waitFor({ state: "detached" });
  // The app listens for files a moment after it is first drawn.
  await page.evaluate(
    () => new Promise((go) => requestIdleCallback(() => go(0), { timeout: 2000 })),
  );
}

/**
 * Holds a download back, and gives the way to let it go.
 * @param {Page} page
 * @param {RegExp} address
 */
export async function hold(page, address) {
  let release = () => {};
  const released = new Promise((go) => (release = () => go(0)));
  await page.route(address, (route) => released.then(() => route.continue()));
  return release;
}

/**
 * Chooses a file of the project, or one made for the test, and goes no further.
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} [content]
 */
export async function pick(page, name, content) {
  const made = { name, mimeType: "", buffer: Buffer.from(content ?? "") };
  // A person presses the button first, and the app may replace it before the file is chosen.
  const input = await page.waitForFunction(() => {
    const last = [...document.querySelectorAll("[data-import]")].at(-1);
    last?.dispatchEvent(new Event("click", { bubbles: true }));
    return last;
  });
  await input.asElement()?.setInputFiles(content === undefined ? inProject(name) : made);
}

/**
 * Imports what the dialog shows, once it has all been read.
 * @param {Page} page
 */
export async function keep(page) {
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Import/ })
    .click();
  await page.locator(".review").waitFor({ state: "detached" });
}

/**
 * Chooses a file and keeps it.
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} [content]
 */
export async function choose(page, name, content) {
  await pick(page, name, content);
  await keep(page);
}

/**
 * Opens the app, imports one event, and waits for its standings.
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} [content]
 */
export async function openEvent(page, name, content) {
  await visit(page);
  await choose(page, name, content);
  await page.locator(".tabs ~ .report table").first().waitFor();
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function openTab(page, name) {
  // A count may follow the name.
  const label = new RegExp(`^${name}\\s*(\\d+\\s*to decide)?$`);
  await page.locator(".tabs").getByRole("link", { name: label }).click();
  await page.locator(".tabs [aria-current]", { hasText: name }).waitFor();
}

/**
 * Opens whatever a phone has folded away.
 * @param {Page} page
 */
export async function unfold(page) {
  await page.locator("main h1").first().waitFor({ state: "attached" });
  await page.locator("main .waiting").first().waitFor({ state: "detached" });
  const closed = page.locator('.phone-fold[aria-expanded="false"]:visible');
  while (await closed.count()) await closed.first().click();
}

/**
 * The rows of the first table, each by its headings.
 * @param {Page | import("playwright-core").Locator} within
 * @returns {Promise<Record<string, string>[]>}
 */
export function rowsOf(within) {
  const table = within.locator("table").first();
  return table.evaluate((/** @type {HTMLTableElement} */ table) => {
    const texts = (/** @type {Element} */ row) => [...row.children].map((it) => it.textContent);
    const headings = texts(table.rows[0]);
    return [...table.querySelectorAll("tbody tr:not([aria-hidden])")].map((row) =>
      Object.fromEntries(texts(row).map((text, at) => [headings[at], text])),
    );
  });
}

/**
 * @param {Page} page
 * @param {string | RegExp} name
 */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).last().click();

/**
 * Waits for the line that says what was last done.
 * @param {Page} page
 * @param {string | RegExp} words
 */
export const done = (page, words) => page.locator(".done").getByText(words).waitFor();

/**
 * Presses a button, and gives the path of the file that it downloads.
 * @param {Page} page
 * @param {string | RegExp} name
 */
export async function saved(page, name) {
  return (await downloaded(page, () => press(page, name))).path;
}

/**
 * The file that an action downloads.
 * @param {Page} page
 * @param {() => Promise<void>} act
 */
export async function downloaded(page, act) {
  if (!isFirefox()) {
    const [file] = await Promise.all([page.waitForEvent("download"), act()]);
    return { name: file.suggestedFilename(), path: await file.path() };
  }
  // Firefox does not tell its driver of a file that a page has made.
  await act();
  const folder = firefoxDownloads();
  for (let tries = 0; tries < 600; tries++) {
    const [name, partial] = readdirSync(folder);
    if (name && !partial && !name.endsWith(".part") && statSync(join(folder, name)).size > 0) {
      const path = join(mkdtempSync(join(tmpdir(), "wallchart-")), name);
      renameSync(join(folder, name), path);
      return { name, path };
    }
    await page.waitForTimeout(100);
  }
  return assert.fail("nothing was downloaded");
}

/**
 * Downloads the report on show. Its `text` has no byte-order mark.
 * @param {Page} page
 * @param {string} extension
 */
export async function download(page, extension) {
  const menu = page.locator(".exports .menu").last();
  await menu.waitFor({ state: "attached" });
  await unfold(page);
  await menu.getByText("Download").click();
  const button = menu.getByRole("button", { name: `.${extension}` });
  const { name, path } = await downloaded(page, () => button.click());
  const bytes = readFileSync(path);
  return { name, bytes, text: new TextDecoder().decode(bytes) };
}

/**
 * Fails on any serious or critical finding of axe.
 * @param {Page} page
 */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  /** @type {import("axe-core").AxeResults} */
  const { violations } = await page.evaluate(
    "axe.run({ resultTypes: ['violations'], iframes: false, preload: false })",
  );
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    grave.map(({ id, nodes }) => `${page.url()}: ${id}: ${nodes[0].html}`),
    [],
  );
}

/** @param {Page} page */
export async function assertFits(page) {
  const spill = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.ok(spill <= 0, `${page.url()} is ${spill} px too wide`);
}
