// Measures the app as it is shipped: `cargo xtask bench-app`. It prints Markdown tables.
// Name some to run them alone: `cargo xtask bench-app books`.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { wallchart } from "./support/command.js";
import { firstVisit } from "./support/downloads.js";
import { generated, OPEN } from "./support/events.js";
import { openSite } from "./support/site.js";

const RUNS = 3;
const FIRST_FILES = { "a TRF": OPEN, "a workbook": "tests/fixtures/formats/autumn-games.xls" };
const site = await openSite();
const scratch = mkdtempSync(join(tmpdir(), "wallchart-"));

/**
 * Runs the steps in a new profile, on a computer that seems to have this many cores.
 * @template T
 * @param {(page: import("playwright-core").Page) => Promise<T>} steps
 */
async function inProfile(steps, cores = 1) {
  const page = await site.browser.newPage({
    viewport: { width: 1400, height: 900 },
    serviceWorkers: "block",
  });
  page.setDefaultTimeout(120_000);
  await page.addInitScript((value) => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value });
  }, cores);
  const result = await steps(page);
  await page.close();
  return result;
}

/** @param {(string | number)[][]} rows the headings first */
function print([headings, ...rows]) {
  const lines = [headings, headings.map(() => "---"), ...rows];
  console.log(`${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}

async function sizes() {
  const rows = [];
  for (const [kind, file] of Object.entries(FIRST_FILES)) {
    const { seconds, kilobytes } = await firstVisit(site.browser, file, 1.6e6);
    const times = [seconds.firstScreen, seconds.standings].map((time) => time.toFixed(1));
    rows.push([kind, ...times, kilobytes.standings, kilobytes.all]);
  }
  const headings = ["first screen, s", "standings, s", "standings, KB", "the whole app, KB"];
  print([["at 1.6 Mbit/s", ...headings], ...rows]);
}

/**
 * Milliseconds from asking to the first figures, and to the last.
 * @param {Record<string, string>} settings
 * @param {number} cores
 * @param {number} choosing how long the page is open first, in which time one worker can start
 */
function comparedInBrowser(settings, cores, choosing = 0) {
  return inProfile(async (page) => {
    await page.goto(`${site.url}#/compare`);
    await page.locator(".questions").waitFor();
    await page.waitForTimeout(choosing);
    return page.evaluate(async (query) => {
      const start = performance.now();
      const until = async (/** @type {string} */ selector) => {
        while (!document.querySelector(selector)) await new Promise((go) => setTimeout(go, 10));
        return performance.now() - start;
      };
      location.hash = `#/compare?${query}`;
      return { first: await until(".chart"), all: await until(".progress [role]:not(:empty)") };
    }, new URLSearchParams(settings).toString());
  }, cores);
}

async function replays() {
  const studies = [
    { field: "even:players=40", rounds: "5", replays: "40000" },
    { field: "bell:players=200", rounds: "9", replays: "4000" },
  ];
  const rows = [];
  for (const settings of studies) {
    const words = Object.entries(settings).map(([key, text]) => `--${key}=${text}`);
    let [thread, worker, pair, first, later] = Array(5).fill(Infinity);
    for (let run = 0; run < RUNS; run++) {
      const start = performance.now();
      wallchart("compare", ...words, "--threads=1");
      thread = Math.min(thread, performance.now() - start);
      worker = Math.min(worker, (await comparedInBrowser(settings, 1)).all);
      const two = await comparedInBrowser(settings, 2);
      [pair, first] = [Math.min(pair, two.all), Math.min(first, two.first)];
      later = Math.min(later, (await comparedInBrowser(settings, 2, 2000)).first);
    }
    const [ratio, times] = [(worker / thread).toFixed(2), [thread, worker, pair, first, later]];
    rows.push([words.join(" "), ...times.map(Math.round), ratio]);
  }
  const headings = [
    "a thread",
    "a worker",
    "two workers",
    "first figures",
    "the same, after 2 s on the page",
    "worker ÷ thread",
  ];
  print([[`Dutch, Dubov and Crouch: ms, best of ${RUNS}`, ...headings], ...rows]);
}

async function advice() {
  const field = "even:players=40";
  /** @type {Record<string, string>[]} */
  const asked = [
    { field },
    { field, aim: "even" },
    { field, aim: "best-wins" },
    { field, aim: "even", legal: "any" },
  ];
  const best = asked.map(() => ({ first: Infinity, all: Infinity }));
  for (let run = 0; run < RUNS; run++) {
    for (const [at, settings] of asked.entries()) {
      const { first, all } = await comparedInBrowser(settings, 2);
      best[at] = { first: Math.min(first, best[at].first), all: Math.min(all, best[at].all) };
    }
  }
  const rows = best.map(({ first, all }, at) => [
    asked[at].aim ? `advice: ${asked[at].aim}, ${asked[at].legal ?? "fide"}` : "a comparison",
    Math.round(first),
    (first / best[0].first).toFixed(2),
    Math.round(all),
  ]);
  print([[`40 players: ms, best of ${RUNS}`, "first answer", "÷ a comparison's", "done"], ...rows]);
}

async function tables() {
  const rows = [];
  for (const players of [100, 1000]) {
    const times = await inProfile(async (page) => {
      await page.goto(site.url);
      await page.locator(".masthead nav").waitFor();
      const buffer = Buffer.from(generated({ players, rounds: 11 }));
      const file = { name: "event.trf", mimeType: "", buffer };
      await page.locator("[data-import]").last().setInputFiles(file);
      await page.getByRole("button", { name: /^Import/ }).click();
      await page.locator("table").first().waitFor();
      const times = [
        await page.evaluate(timeList),
        ...(await page.evaluate(timeTable)),
        ...(await page.evaluate(timeScrolling)),
      ];
      await page.getByRole("link", { name: "Pairings", exact: true }).click();
      await page.locator(".entry").first().focus();
      await page.waitForTimeout(2000);
      return [...times, ...(await page.evaluate(timeResults))];
    });
    rows.push([`${players} players × 11 rounds`, ...times.map(Math.round)]);
  }
  const headings = [
    "another list",
    "crosstable",
    "sort",
    "scrolling frame, median",
    "95th percentile",
    "a result",
    "rows that it redraws",
  ];
  print([["ms to the next paint", ...headings], ...rows]);
}

/** Runs in the page: the median time to change the tie-breaks, with their editor open. */
async function timeList() {
  const frame = () => new Promise(requestAnimationFrame);
  /** @type {HTMLElement} */ (document.querySelector(".ranking button")).click();
  while (!document.querySelector(".ranking select")) await frame();
  const lists = /** @type {HTMLSelectElement} */ (document.querySelector(".ranking select"));
  const heads = () => document.querySelector("thead")?.textContent;
  const times = [];
  for (let step = 0; step < 12; step++) {
    const [before, start] = [heads(), performance.now()];
    lists.value = ["uschess", "fide-rated", "morrell", ""][step % 4];
    lists.dispatchEvent(new Event("change", { bubbles: true }));
    do await frame();
    while (heads() === before);
    await new Promise((go) => setTimeout(go));
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[6];
}

/** Runs in the page: the median time from a key to its paint, and the most rows that one changed. */
async function timeResults() {
  const rows = new Set();
  const what = { subtree: true, childList: true, characterData: true, attributes: true };
  new MutationObserver((changes) => {
    for (const { target } of changes) rows.add(target.parentElement?.closest("tr"));
  }).observe(/** @type {Element} */ (document.querySelector(".entry-table tbody")), what);
  const times = [];
  let most = 0;
  for (let step = 0; step < 21; step++) {
    await new Promise((go) => setTimeout(go, 300));
    rows.clear();
    const start = performance.now();
    document.activeElement?.dispatchEvent(
      new KeyboardEvent("keydown", { key: "w", bubbles: true }),
    );
    await new Promise(requestAnimationFrame);
    await new Promise((go) => setTimeout(go));
    times.push(performance.now() - start);
    most = Math.max(most, rows.size);
  }
  return [times.sort((a, b) => a - b)[10], most];
}

/**
 * A book's file, made by the command from a season of leagues.
 * @param {number} people
 * @param {number} playing how many of them play, in leagues of 600
 * @param {number} games
 */
function bookOf(people, playing, games) {
  const [book, list, league] = ["book.json", "list.csv", "league.csv"].map((name) =>
    join(scratch, `${people}-${playing}-${name}`),
  );
  const letters = (/** @type {number} */ at) =>
    [...`${at}`]
      .map((digit) => "bar col dun fen gar hol kin lan mor pet".split(" ")[+digit])
      .join("");
  const name = (/** @type {number} */ at) =>
    `A${letters(at % 997)} Z${letters(Math.floor(at / 997) * 37 + 111)}`;
  const players = Array.from(
    { length: people },
    (_, at) => `${name(at)},${1200 + ((at * 37) % 1000)}`,
  );
  writeFileSync(list, `name,rating\n${players.join("\n")}`);
  const results = Array.from({ length: games }, (_, at) => {
    const [white, month] = [
      (at * 7) % 600,
      `${1 + Math.floor((at * 12) / games)}`.padStart(2, "0"),
    ];
    const first = 600 * (Math.floor(at / 600) % Math.floor(playing / 600));
    const pair = [white, (white + 1 + (at % 59)) % 600].map((player) => name(first + player));
    return `${pair},${["1-0", "0.5", "0-1"][at % 3]},2025-${month}-15,League ${first}`;
  });
  writeFileSync(league, `white,black,result,date,event\n${results.join("\n")}`);
  wallchart("book", "new", book, "--name", "Benchmark");
  wallchart("book", "start", book, list);
  wallchart("book", "add", book, league, "--separate", "--accept");
  return book;
}

async function books() {
  const rows = [];
  for (const [people, playing, games] of [
    [600, 600, 4000],
    [50_000, 600, 4000],
    [50_000, 49_800, 100_000],
  ]) {
    const book = bookOf(people, playing, games);
    const times = await inProfile(async (page) => {
      await page.goto(`${site.url}#/ratings`);
      await page.getByRole("button", { name: "Create the rating list" }).waitFor();
      const timed = async (
        /** @type {() => Promise<unknown>} */ act,
        /** @type {string} */ effect,
      ) => {
        const start = performance.now();
        await act();
        await page.waitForFunction((own) => document.querySelector(own), effect);
        return performance.now() - start;
      };
      const opening = await timed(
        () => page.locator("[data-book]").setInputFiles(book),
        "tbody tr",
      );
      const scrolling = await page.evaluate(timeScrolling);
      await page.getByRole("link", { name: "Rules" }).click();
      await page.getByLabel("K", { exact: true }).fill("32");
      await page.getByLabel("The new rules apply").selectOption("start");
      const changing = await timed(
        () => page.getByRole("button", { name: "Save the rules" }).click(),
        "dialog .report",
      );
      const saving = await timed(
        () => page.getByRole("button", { name: "Accept" }).click(),
        "body:not(:has(dialog .report)) .done button + button",
      );
      return [opening, changing, saving, ...scrolling];
    });
    rows.push([`${people} people, ${games} games among ${playing}`, ...times.map(Math.round)]);
  }
  print([
    [
      "a rating list, ms",
      "opening",
      "another K",
      "accepting it",
      "scrolling frame, median",
      "95th percentile",
    ],
    ...rows,
  ]);
}

/** Runs in the page. */
async function timeTable() {
  const frame = () => new Promise(requestAnimationFrame);
  const timed = async (/** @type {string} */ control, /** @type {string} */ effect) => {
    const start = performance.now();
    /** @type {HTMLElement} */ (document.querySelector(control)).click();
    do await frame();
    while (!document.querySelector(effect));
    await new Promise((go) => setTimeout(go));
    return performance.now() - start;
  };
  const open = await timed('.tabs [href$="crosstable"]', "td.result");
  const sort = await timed("th.name button", "[aria-sort]");
  return [open, sort];
}

/** Runs in the page. */
async function timeScrolling() {
  const frame = () => new Promise(requestAnimationFrame);
  const frames = [];
  for (let step = 0; step < 240; step++) {
    const start = performance.now();
    const distance = step < 120 ? 60 : -60;
    document.querySelector(".scroll")?.scrollBy(0, distance);
    scrollBy(0, distance);
    await frame();
    frames.push(performance.now() - start);
  }
  frames.sort((a, b) => a - b);
  return [frames[120], frames[228]];
}

const wanted = process.argv.slice(2);
for (const [name, table] of Object.entries({ sizes, tables, books, replays, advice })) {
  if (wanted.length === 0 || wanted.includes(name)) await table();
}
rmSync(scratch, { recursive: true });
await site.close();
