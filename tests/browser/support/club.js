// What the organiser of club nights does in the app.

import { done, openTab, press, visit } from "./app.js";
import { boards } from "./arbiter.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Members are named as the app shows them, such as `Marlow, Ada`.
 * @typedef {object} Night
 * @property {string} [day] such as `2026-09-08`; otherwise today
 * @property {string[]} here
 * @property {string[]} [notice] away with notice
 * @property {string[]} [club] playing for the club
 * @property {string[]} [visitors] new players who are here, each with any rating after the name
 */

/**
 * Makes an event of club nights, and leaves the page on its players.
 * @param {Page} page
 * @param {object} club
 * @param {string} club.name
 * @param {string[]} club.members each with any rating after the name: `Marlow, Ada 1850`
 * @param {"Keizer" | "Swiss" | "Ladder"} [club.system]
 * @param {Record<string, string>} [club.texts] by the label of each field
 * @param {Record<string, string>} [club.choices] by the label of each list
 */
export async function createClub(page, { name, members, system = "Keizer", texts, choices }) {
  await visit(page, "#/new");
  await page.getByLabel("Name of the event").fill(name);
  await page.getByLabel("Kind of event").selectOption("Club nights");
  await page.getByLabel("Run as").selectOption(system);
  for (const [label, text] of Object.entries(texts ?? {})) {
    await page.getByLabel(new RegExp(`^${label}`)).fill(text);
  }
  for (const [label, value] of Object.entries(choices ?? {})) {
    await page.getByLabel(label, { exact: true }).selectOption(value);
  }
  await page.getByLabel(/^Players/).fill(members.join("\n"));
  await press(page, "Create the event");
  await page.getByRole("link", { name: "Who is here" }).waitFor();
}

/**
 * From any view of the event, adds members who are not here yet.
 * @param {Page} page
 * @param {string[]} members each with any rating after the name
 */
export async function addMembers(page, members) {
  await openTab(page, "Players");
  for (const member of members) {
    await enter(page, member, "Add");
  }
}

/**
 * @param {Page} page
 * @param {string} member
 * @param {string} button
 */
async function enter(page, member, button) {
  const [, name, rating] = member.match(/^(.*?)(?: (\d+))?$/) ?? [];
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Rating", { exact: true }).fill(rating ?? "");
  await press(page, button);
  await done(page, `${name} is entered.`);
}

/**
 * From any view of the event, goes to the attendance of the first night that is not paired, and
 * gives its number.
 * @param {Page} page
 */
export async function nextNight(page) {
  await openTab(page, "Who is here");
  const [onward, pair] = [
    page.getByRole("link", { name: /^On to night/ }),
    page.getByRole("button", { name: /^Pair night/ }),
  ];
  await page.locator(".night").waitFor();
  if (await onward.count()) await onward.click();
  return Number((await pair.textContent())?.match(/\d+/));
}

/**
 * @param {Page} page
 * @param {string} name
 */
export const tickOf = (page, name) => page.getByRole("checkbox", { name, exact: true });

/**
 * Takes the attendance of the night that is on show.
 * @param {Page} page
 * @param {Night} night
 */
export async function attend(page, { day, here, notice = [], club = [], visitors = [] }) {
  if (day) await page.getByLabel("Date of this night").fill(day);
  for (const name of here) {
    await tickOf(page, name).click();
    await done(page, `${name} is here`);
  }
  for (const name of notice) {
    await press(page, `Notice: ${name} is away with notice`);
    await done(page, `${name} is away with notice.`);
  }
  for (const name of club) {
    await press(page, `Club: ${name} is playing for the club`);
    await done(page, `${name} is playing for the club.`);
  }
  for (const visitor of visitors) {
    await enter(page, visitor, "Add and tick as here");
  }
}

/**
 * Takes the next night's attendance and pairs it. Gives the boards, such as `Birk v Abel`.
 * @param {Page} page
 * @param {Night} night
 */
export async function pairNight(page, night) {
  const number = await nextNight(page);
  await attend(page, night);
  await press(page, `Pair night ${number}`);
  await page.getByRole("button", { name: `Unpair night ${number}` }).waitFor();
  return boards(page);
}

/**
 * Enters a result on each of the boards on show, with one key each: `1`, `5` or `0`. If the keys run
 * out, they begin again.
 * @param {Page} page
 * @param {string} keys
 */
export async function enterResults(page, keys) {
  const entries = page.locator("tr[data-game] .entry");
  await entries.first().focus();
  const count = await entries.count();
  for (let at = 0; at < count; at++) {
    await page.keyboard.press(keys[at % keys.length]);
    await entries.nth(at).filter({ hasText: "–" }).waitFor();
  }
}

/**
 * A whole night. Gives the boards with their results, such as `Birk 1–0 Abel`.
 * @param {Page} page
 * @param {Night & { results?: string }} night `results` are the keys for {@link enterResults}
 */
export async function playNight(page, { results = "105", ...night }) {
  await pairNight(page, night);
  await enterResults(page, results);
  return boards(page);
}

/**
 * From any view of the event.
 * @param {Page} page
 */
export async function endSeason(page) {
  await openTab(page, "Who is here");
  await press(page, "End the season");
  await done(page, "The season has ended");
}
