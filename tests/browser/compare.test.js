import assert from "node:assert/strict";
import {
  appTest,
  choose,
  chromiumTest,
  download,
  openEvent,
  openTab,
  rowsOf,
  visit,
} from "./support/app.js";
import { wallchart } from "./support/command.js";
import { generated, OPEN } from "./support/events.js";

/** @typedef {import("playwright-core").Page} Page */

const FIELD = "even:players=22:top=2240:bottom=1400";

/**
 * Types in a field of the form, and waits for the address to take it.
 * @param {Page} page
 * @param {string} label
 * @param {string} text
 */
async function type(page, label, text) {
  const before = page.url();
  const field = page.getByRole("textbox", { name: label, exact: true });
  await field.fill(text);
  await field.press("Enter");
  await page.waitForURL((url) => url.href !== before);
  await page.evaluate(() => new Promise(requestAnimationFrame));
}

/**
 * @param {Page} page
 * @param {string} replays
 */
const untilDone = (page, replays) => page.getByText(`Done: ${replays} simulations`).waitFor();

/** @param {string[]} words */
const compared = (...words) => wallchart("compare", ...words, "--format", "json");

appTest("a file's standings and comparison are the command's, for the same seed", async (page) => {
  await openEvent(page, OPEN);
  assert.equal((await download(page, "csv")).text, wallchart("standings", OPEN, "--format", "csv"));
  await openTab(page, "Fairness");
  await page.getByRole("link", { name: "Compare systems" }).click();
  await page.waitForURL(/seed=1/);
  await type(page, "Random seed", "7");
  await untilDone(page, "1,000");

  const expected = compared(OPEN, "--systems", "dutch,dubov,crouch", "--seed", "7");
  assert.equal((await download(page, "json")).text, expected);
  assert.doesNotMatch(await page.locator(".outcome").innerText(), /\d\s±/);
  await page.getByText("Detailed figures, with margins of error").click();
  const measures = page.getByRole("figure").filter({ hasText: "Every measure" });
  const [spread] = await rowsOf(measures);
  const dubov = JSON.parse(expected).systems[1].measures.aro_spread.mean;
  assert.ok(spread.Dubov.includes(`${dubov.toFixed(1)} ±`), spread.Dubov);
  assert.ok(await page.locator(".chart svg").first().isVisible());
});

appTest("the form puts every setting in the address, and the command agrees", async (page) => {
  await visit(page, "#/compare?replays=60");
  await page.getByLabel("Event or entry list", { exact: true }).selectOption("An example entry");
  await page.waitForURL(/seed=1/);
  await type(page, "Players", "21");
  await type(page, "Rounds", "6");
  await type(page, "Share of draws (0.3 is 30%)", "0,4");
  await type(page, "Typical error in a rating", "100");
  await page.getByRole("button", { name: "Remove System 2" }).click();
  await page.waitForURL(/systems=dutch,crouch/);
  await page.getByRole("group", { name: "System 2" }).getByText("Settings").click();
  await type(page, "Places between opponents in round 1", "1");
  await page.getByText("Settings (1 changed)").waitFor();
  await page.getByLabel("An underrated player").selectOption("14");
  await type(page, "Underrated by (rating points)", "300");

  const doubter = await page.context().newPage();
  await doubter.goto(page.url());
  await untilDone(doubter, "60");
  const options = {
    field: "even:players=21:top=2200:bottom=1400",
    systems: "dutch,crouch:gap=1",
    rounds: "6",
    model: "elo:draws=0.4",
    noise: "100",
    underrated: "14+300",
    replays: "60",
  };
  const words = Object.entries(options).map(([key, text]) => `--${key}=${text}`);
  assert.equal((await download(doubter, "json")).text, compared(...words));
});

appTest("an entry list opened on the page becomes the field", async (page) => {
  await visit(page, "#/compare?replays=20&rounds=3");
  const entries = [1500, 1900, 1700, 2100, 1600, 1800].map((rating) => `P${rating},${rating}`);
  await choose(page, "entries.csv", ["name,rating", ...entries].join("\n"));
  await untilDone(page, "20");
  assert.match(
    await page.locator(".facts").innerText(),
    /6 players with ratings from 2100 to 1500/,
  );
});

appTest("a prize list is settled in every replay, as the command settles it", async (page) => {
  const list = "Places: £200, £100, £50\nU1800: £30";
  await visit(page, `#/compare?field=${FIELD}&replays=40`);
  await untilDone(page, "40");
  await page.getByLabel("Prize list").fill(list);
  await page.locator(".report").getByText("£").first().waitFor();
  await untilDone(page, "40");
  const expected = compared("--field", FIELD, "--replays=40", "--prizes", list);
  assert.equal((await download(page, "json")).text, expected);
});

appTest("Stop keeps the figures so far, and Go on adds to them", async (page) => {
  await visit(page, `#/compare?field=${FIELD}&replays=10000000`);
  const stopAndCheck = async () => {
    await page.getByRole("button", { name: "Stop" }).click();
    await page.getByText("Stopped at").waitFor();
    await page.waitForTimeout(2000);
    const { replays, systems } = JSON.parse((await download(page, "json")).text);
    const expected = JSON.parse(compared("--field", FIELD, "--replays", String(replays)));
    assert.deepEqual(systems, expected.systems);
    assert.equal(await page.locator("progress").getAttribute("value"), String(replays));
    return replays;
  };
  await page.locator(".chart").first().waitFor();
  const first = await stopAndCheck();
  await page.getByRole("button", { name: "Continue" }).click();
  await page.locator(`progress:not([value="${first}"])`).waitFor();
  assert.ok((await stopAndCheck()) > first);
});

appTest("a question of 1996 is one click", async (page) => {
  await visit(page, "#/compare");
  await page.getByRole("link", { name: /with 22 players/ }).click();
  await untilDone(page, "5,000");
  assert.equal((await download(page, "json")).text, compared("--question", "dubov-22"));
});

appTest("one replay opens as an event, whose boards its own system explains", async (page) => {
  await visit(page, `#/compare?field=${FIELD}&replays=20`);
  await page.getByRole("button", { name: "See one simulation" }).click();
  await page.getByLabel("Pairing system", { exact: true }).selectOption({ index: 2 });
  await page.getByRole("button", { name: "Open it" }).click();
  await page.locator("a.why").nth(2).click();
  await page.getByRole("dialog").getByText("Crouch").first().waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Check" }).click();
  await page.getByText(/Crouch.* gives the same pairings in every round/).waitFor();
});

appTest("an event's unrated players count as chosen, there and in a comparison", async (page) => {
  const partly = generated({ players: 12, rounds: 3 }).replace(" 1484 ", "      ");
  await openEvent(page, "minor.trf", partly);
  await openTab(page, "Fairness");
  await page.getByText("counted as 1567, the lowest in the field").waitFor();
  await type(page, "Rating for unrated players", "1200");
  await page.getByText("counted as 1200, as you chose").waitFor();
  await page.getByRole("link", { name: "Compare systems" }).click();
  await page.locator(".outcome").getByText("counted as 1200, as you chose").waitFor();
});

appTest("the fairness of an event leads to a round under several systems", async (page) => {
  await openEvent(page, OPEN);
  await openTab(page, "Fairness");
  await page.getByRole("link", { name: "Re-pair a round" }).click();
  await page.getByText("Dutch gives the same pairing. Dubov has different opponents").waitFor();
});

chromiumTest("a comparison prints on two pages", async (page) => {
  await visit(page, "#/compare?event=sample-open&replays=100");
  await untilDone(page, "100");
  const pdf = await page.pdf({ format: "A4" });
  assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g)?.length, 2);
});

appTest("a strange field gets an answer or a reason", async (page) => {
  await visit(page, "#/compare?field=even:players=2&rounds=1&replays=20");
  await untilDone(page, "20");
  await visit(page, "#/compare?field=even:players=4&rounds=9");
  assert.match(await page.getByRole("alert").innerText(), /too many for 4 players/);

  await openEvent(page, "unrated.trf", generated({ players: 12, rounds: 3, rated: false }));
  await openTab(page, "Fairness");
  await page.getByRole("link", { name: "Compare systems" }).click();
  await page
    .locator(".outcome")
    .getByText(/Nobody .* rating/i)
    .first()
    .waitFor();
});
