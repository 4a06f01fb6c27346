// What a results officer does with the form for a federation's file.

import { readFileSync } from "node:fs";
import { unfold } from "./app.js";

/** @typedef {import("playwright-core").Page} Page */

/** The ECF's details that belong to the sender, by the labels of their fields. */
export const OFFICERS = {
  "Results officer": "Ada Marlow",
  "Results officer’s e-mail address": "ada@example.org",
  Treasurer: "Ben Quince",
  "Treasurer’s address": "1 Mill Lane",
};

/**
 * @param {Page} page
 * @param {string} label
 */
export const detail = (page, label) => page.locator(".submit").getByLabel(label, { exact: true });

/**
 * Goes to the form from any view of an event.
 * @param {Page} page
 */
export async function openSubmission(page) {
  await unfold(page);
  if (!page.url().includes("show=send")) await page.getByText("Send it for rating").click();
  await page.getByRole("button", { name: "Check and download" }).waitFor();
}

/**
 * @param {Page} page
 * @param {"The ECF" | "FIDE" | "US Chess"} federation
 */
export async function sendTo(page, federation) {
  await detail(page, "Send to").selectOption(federation);
  const own = { "The ECF": "Treasurer", FIDE: "Federation", "US Chess": "ZIP code" };
  await detail(page, own[federation]).waitFor();
}

/**
 * Fills in fields by their labels. A choice goes by its words, and a section is ticked or not.
 * @param {Page} page
 * @param {Record<string, string | boolean>} details
 */
export async function fillDetails(page, details) {
  for (const [label, value] of Object.entries(details)) {
    const field = detail(page, label);
    if (typeof value === "boolean") await field.setChecked(value);
    else if (await field.evaluate((it) => it.tagName === "SELECT")) await field.selectOption(value);
    else await field.fill(value);
    await field.blur();
  }
}

/**
 * Waits for a field to hold a value.
 * @param {Page} page
 * @param {string} label
 * @param {string} value
 */
export async function offered(page, label, value) {
  const field = await detail(page, label).elementHandle();
  await page.waitForFunction(
    ([it, wanted]) => /** @type {HTMLInputElement} */ (it).value === wanted,
    [field, value],
  );
}

/** @param {Page} page */
const pressCheck = (page) => page.getByRole("button", { name: "Check and download" }).click();

/**
 * Presses the button, and gives the text of each file by its name, and what is said of them.
 * It fails with the faults if no file is made.
 * @param {Page} page
 */
export async function downloadSubmission(page, count = 1) {
  /** @type {import("playwright-core").Download[]} */
  const arrived = [];
  const all = page.waitForEvent("download", (file) => arrived.push(file) === count);
  const faults = page.locator(".submit").getByRole("alert");
  const wasRefused = await faults.isVisible();
  await pressCheck(page);
  const refusal = faults.waitFor().then(async () => {
    throw new Error(await faults.innerText());
  });
  refusal.catch(() => {});
  await Promise.race(wasRefused ? [all] : [all, refusal]);
  /** @type {Record<string, string>} */
  const files = {};
  for (const file of arrived) {
    files[file.suggestedFilename()] = readFileSync(await file.path(), "utf8");
  }
  return { files, said: await page.locator(".submit").getByRole("status").innerText() };
}

/**
 * Presses the button, and gives the faults.
 * @param {Page} page
 */
export async function refusedSubmission(page) {
  await pressCheck(page);
  return page.locator(".submit").getByRole("alert").innerText();
}

/**
 * The whole of it: chooses a federation, fills in what it lacks, and downloads so many files.
 * @param {Page} page
 * @param {"The ECF" | "FIDE" | "US Chess"} federation
 * @param {Record<string, string | boolean>} details
 */
export async function submitTo(page, federation, details, count = 1) {
  await sendTo(page, federation);
  await fillDetails(page, details);
  return downloadSubmission(page, count);
}
