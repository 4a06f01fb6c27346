// A club's whole season, from its first night to its site, with no file downloaded on the way.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { appTest, choose, openTab, press, saved, visit } from "./support/app.js";
import { boards, create, pair } from "./support/arbiter.js";
import { createClub, enterResults, playNight } from "./support/club.js";
import { createTeams, makeFixtures, openCard, scoreIs, typeBoards } from "./support/controller.js";
import { accept, addToList, beginList, ratings } from "./support/grader.js";
import { brokenLinks, invalidMarkup } from "./support/pages.js";
import { newSeries, seriesRows, tickEvent } from "./support/series.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{ event: string, day: string, white: string, black: string, score: number }} Game */

const MEMBERS = "Abel Birk Cole Dunn Egan Finn Gray Hale".split(" ");
const VISITOR = "Inch";
const START = Object.fromEntries([...MEMBERS, VISITOR].map((name, at) => [name, 2100 - 45 * at]));
const rated = (/** @type {string} */ name) => `${name} ${START[name]}`;

/**
 * @param {string} event
 * @param {string} day
 * @param {string[]} lines each such as `Abel 1–0 Birk`
 * @returns {Game[]}
 */
function gamesOf(event, day, lines) {
  return lines.map((line) => {
    const [white, result, black] = line.split(" ");
    return { event, day, white, black, score: ["0–1", "½–½", "1–0"].indexOf(result) / 2 };
  });
}

/**
 * Elo with a K of 20 and a list each month, worked out apart from Wallchart.
 * @param {Game[]} games
 */
function elo(games) {
  const list = { ...START };
  for (const month of [...new Set(games.map(({ day }) => day.slice(0, 7)))].sort()) {
    const old = { ...list };
    for (const { white, black, score } of games.filter(({ day }) => day.startsWith(month))) {
      const change = 20 * (score - 1 / (1 + 10 ** ((old[black] - old[white]) / 400)));
      list[white] += change;
      list[black] -= change;
    }
  }
  for (const name in list) list[name] = Math.round(list[name]);
  return list;
}

/** @param {Game[]} games */
function points(games) {
  /** @type {Record<string, number>} */
  const totals = {};
  for (const { white, black, score } of games) {
    totals[white] = (totals[white] ?? 0) + score;
    totals[black] = (totals[black] ?? 0) + 1 - score;
  }
  return totals;
}

/** @param {Page} page */
async function grandPrix(page) {
  const figure = (/** @type {string} */ text) => Number(text.replace("½", ".5"));
  return Object.fromEntries((await seriesRows(page)).map((row) => [row.Name, figure(row.Total)]));
}

/**
 * The event joins the list after its first night, and the other nine follow by themselves.
 * @param {Page} page
 */
async function clubNights(page) {
  await createClub(page, { name: "Tuesday Keizer", members: MEMBERS.map(rated) });
  const games = [];
  for (let night = 0; night < 10; night++) {
    const day = new Date(Date.UTC(2025, 8, 16 + 7 * night)).toISOString().slice(0, 10);
    const away = MEMBERS.filter((_, at) => (at + night) % (3 + (night % 3)) === 0);
    const here = MEMBERS.filter((name) => !away.includes(name));
    const [notice, club] = [away.slice(0, 1), away.slice(1, 2)];
    const visitors = night === 3 ? [rated(VISITOR)] : [];
    const lines = await playNight(page, { day, here, notice, club, visitors });
    games.push(...gamesOf("nights", day, lines));
    if (night === 0) {
      const address = page.url();
      await addToList(page);
      await page.goto(address);
    }
  }
  return games;
}

/** @param {Page} page */
async function league(page) {
  await createTeams(page, "League", { Boards: "2" }, ["Ashby", "Brent"]);
  await makeFixtures(page, "2025-12-01");
  await openCard(page, "Ashby v Brent");
  await typeBoards(page, [
    `${rated("Abel")}/${rated("Birk")}/1`,
    `${rated("Cole")}/${rated("Dunn")}/5`,
  ]);
  await scoreIs(page, "Ashby 1½–½ Brent");
  await addToList(page);
  return gamesOf("league", "2025-12-01", ["Abel 1–0 Birk", "Cole ½–½ Dunn"]);
}

/** @param {Page} page */
async function congressRunHere(page) {
  const texts = { "Name of the event": "Winter Congress", "First day": "2026-01-10", Rounds: "3" };
  await create(page, 8, {}, texts);
  await openTab(page, "Pairings");
  const games = [];
  for (const round of [1, 2, 3]) {
    await pair(page, round);
    await enterResults(page, "1501");
    games.push(...gamesOf("congress", "2026-01-10", await boards(page)));
  }
  return games;
}

/** @param {Page} page */
async function congressFromAFile(page) {
  const sections = {
    Open: ["Abel 0–1 Dunn", "Birk ½–½ Cole", "Dunn 1–0 Birk", "Cole 0–1 Abel"],
    Minor: ["Egan 1–0 Hale", "Finn 0–1 Gray", "Gray ½–½ Egan", "Hale 1–0 Finn"],
  };
  const rows = Object.entries(sections).flatMap(([section, lines]) =>
    lines.map(
      (line, at) => `Easter Congress,${section},2026-04-04,${1 + (at >> 1)},${line.split(" ")}`,
    ),
  );
  await visit(page, "#/events");
  await choose(
    page,
    "easter.csv",
    ["event,section,date,round,white,result,black", ...rows].join("\n"),
  );
  await visit(page, "#/events");
  await page
    .getByRole("link", { name: /Easter Congress/ })
    .first()
    .click();
  await addToList(page);
  return gamesOf("congress", "2026-04-04", Object.values(sections).flat());
}

appTest(
  "club nights, a league and two congresses make a list, a Grand Prix and a site",
  async (page) => {
    let downloads = 0;
    page.on("download", () => downloads++);
    const list = await beginList(page, "Dunmere");
    const games = [
      ...(await clubNights(page)),
      ...(await league(page)),
      ...(await congressRunHere(page)),
    ];
    const lastRound = page.url();
    await addToList(page);
    games.push(...(await congressFromAFile(page)));
    const congresses = () => games.filter(({ event }) => event === "congress");

    await openTab(page, "Events");
    await page.getByText(`5 events, with ${games.length} games`).waitFor();
    assert.deepEqual(await ratings(page), elo(games));
    await newSeries(page, "Congress Cup");
    await tickEvent(page, /Tuesday Keizer/, false);
    await tickEvent(page, /County League/, false);
    assert.deepEqual(await grandPrix(page), points(congresses()));
    const series = page.url();

    // The top board of the winter congress's last round was entered backwards.
    await page.goto(lastRound);
    await page.locator("tr:first-child .entry").press("0");
    congresses()[8].score = 0;
    await page.getByRole("link", { name: "Update the rating list “Dunmere”" }).waitFor();
    await page.goto(series);
    await press(page, "Review and accept…");
    assert.ok((await accept(page)).length >= 2);
    assert.deepEqual(await grandPrix(page), points(congresses()));
    await page.goto(list);
    await page.reload();
    assert.deepEqual(await ratings(page), elo(games));

    await page.getByRole("navigation", { name: "Main" }).getByText("Publish").click();
    await page.frameLocator("iframe").getByText("Congress Cup").first().waitFor();
    assert.equal(downloads, 0);
    const zip = unzipSync(readFileSync(await saved(page, "Download the site")));
    const files = new Map(Object.entries(zip).map(([path, bytes]) => [path, Buffer.from(bytes)]));
    const text = (/** @type {RegExp} */ path) =>
      String([...files].find(([it]) => path.test(it))?.[1]);
    assert.deepEqual(brokenLinks(files), []);
    assert.deepEqual(await invalidMarkup(files), []);
    for (const [name, rating] of Object.entries(elo(games))) {
      assert.match(text(/^players\.csv/), new RegExp(`^${name},[^,]*,${rating},`, "m"));
    }
    for (const [name, total] of Object.entries(points(congresses()))) {
      assert.match(text(/congress-cup.*\.csv/), new RegExp(`^\\d+,${name},${total},2,`, "m"));
    }
    const played = (/** @type {string} */ name) =>
      games.filter(({ white, black }) => name === white || name === black).length;
    const most = Math.max(...MEMBERS.map(played));
    assert.match(text(/^records\/2025-26\.csv/), new RegExp(`Most games,1,\\w+,${most}\\b`));
    assert.match(text(/tuesday-keizer\/index\.html/), /Keizer/);
  },
);
