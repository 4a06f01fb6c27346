import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import jsQR from "jsqr";
import {
  appTest,
  assertAccessible,
  assertFits,
  choose,
  done,
  PHONE,
  press,
  rowsOf,
  saved,
  unfold,
  visit,
} from "./support/app.js";
import { wallchart } from "./support/command.js";
import { congressInPlay } from "./support/congress-in-play.js";
import { OPEN } from "./support/events.js";
import { brokenLinks, filesOf, invalidMarkup } from "./support/pages.js";

/** @typedef {import("playwright-core").Page} Page */

const PROJECTOR = { viewport: { width: 1280, height: 720 } };
/** In the Minor, whose boards are 31 to 36. */
const LATE_BOARD = /^Cardew, Finn Board 32 Black against Cora Jessop\. Minor · Round 2$/;

/** The command's site of the congress, with `page.html` beside it. */
function published() {
  const folder = mkdtempSync(join(tmpdir(), "wallchart-"));
  const [file, site, single] = ["wells.json", "site", "page.html"].map((it) => join(folder, it));
  writeFileSync(file, congressInPlay());
  wallchart("publish", file, "--out", site, "--page", single);
  const files = filesOf(site);
  const leading = [...files.keys()].filter((it) =>
    /^index|^congresses.*html|open.index.h/.test(it),
  );
  const addresses = [...leading.map((it) => join(site, it)), single];
  return { files, pages: addresses.map((it) => pathToFileURL(it).href) };
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function findBoard(page, name) {
  await page.getByLabel("Find my board").fill("");
  await page.getByLabel("Find my board").pressSequentially(name);
  return page.locator(".finder li:visible").allTextContents();
}

/**
 * Keeps the congress, and gives the address of the Open, without a view.
 * @param {Page} page
 */
async function openCongress(page) {
  await visit(page);
  await choose(page, "wells.json", congressInPlay());
  await visit(page, "#/events");
  const open = await page.getByRole("link", { name: /Open$/ }).first().getAttribute("href");
  return (open ?? "").split("/").slice(0, 3).join("/");
}

appTest(
  "on a phone, every leading page finds a board in any section",
  async (page) => {
    const { files, pages } = published();
    assert.deepEqual([brokenLinks(files), await invalidMarkup(files), pages.length], [[], [], 4]);
    for (const address of pages) {
      await page.goto(address);
      await page.getByText(/^This page was made at \d\d:\d\d on /).waitFor();
      assert.equal((await findBoard(page, "muller")).length, 4);
      assert.match((await findBoard(page, "finn card")).join(), LATE_BOARD);
      const answer = await page.locator(".finder li:visible").boundingBox();
      assert.ok(answer && answer.y + answer.height < PHONE.viewport.height, address);
      await assertFits(page);
      await assertAccessible(page);
    }
    await page.reload();
    assert.match((await page.locator(".finder li:visible").allTextContents()).join(), LATE_BOARD);
    assert.deepEqual(await findBoard(page, "zzz"), []);
    await page.getByText("Nobody here has that name.").waitFor();
  },
  PHONE,
);

appTest(
  "with scripts off, the lists have the hall's boards, the results and the byes",
  async (page) => {
    await page.goto(published().pages[0]);
    assert.equal(await page.locator(".finder").isVisible(), false);
    const major = page.locator(".round").nth(1);
    const boards = await rowsOf(major.locator("[id^=board-]"));
    assert.deepEqual(
      boards.slice(0, 2).map((row) => `${row.Board} ${row.Result}`),
      ["21 1–0", "22 "],
    );
    const names = await rowsOf(major.locator("[id^=name-]"));
    assert.equal(names.length, 21);
    assert.equal(names.filter((row) => row.Opponent === "Half-point bye").length, 1);
    await assertFits(page);
  },
  { ...PHONE, javaScriptEnabled: false },
);

/**
 * The picker gives a folder of the browser's own file system, which is like any other.
 * @param {Page} page
 */
async function withFolder(page) {
  await page.addInitScript(() => {
    const showDirectoryPicker = async () => {
      localStorage.picks = Number(localStorage.picks ?? 0) + 1;
      return (await navigator.storage.getDirectory()).getDirectoryHandle("www", { create: true });
    };
    Object.assign(window, { showDirectoryPicker });
  });
  return {
    /**
     * @param {string} name
     * @param {string} [text] with none, the file is removed
     */
    put: (name, text) =>
      page.evaluate(
        async ({ name, text }) => {
          const root = await navigator.storage.getDirectory();
          const folder = await root.getDirectoryHandle("www", { create: true });
          if (text === undefined) return folder.removeEntry(name);
          const draft = await (await folder.getFileHandle(name, { create: true })).createWritable();
          await draft.write(text);
          return draft.close();
        },
        { name, text },
      ),
    /** @returns {Promise<Record<string, { text: string, time: number }>>} */
    read: () =>
      page.evaluate(async () => {
        /** @type {Record<string, { text: string, time: number }>} */
        const files = {};
        const walk = async (/** @type {FileSystemDirectoryHandle} */ folder, path = "") => {
          for await (const [name, entry] of folder.entries()) {
            if (entry instanceof FileSystemDirectoryHandle) await walk(entry, `${path}${name}/`);
            if (!(entry instanceof FileSystemFileHandle)) continue;
            const file = await entry.getFile();
            files[path + name] = { text: await file.text(), time: file.lastModified };
          }
        };
        await walk(await (await navigator.storage.getDirectory()).getDirectoryHandle("www"));
        return files;
      }),
  };
}

/**
 * @param {Page} page
 * @param {string} label
 */
async function update(page, label = "Update the site") {
  await press(page, label);
  await page.getByText(/^The folder “www” was brought up to date at [^T]*$/).waitFor();
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function withhold(page, name) {
  await visit(page, "#/publish");
  await page.getByLabel("Names to withhold").fill(name);
  await page.getByLabel("Names to withhold").blur();
}

appTest(
  "one click brings the congress's folder up to date, and only its own files",
  async (page) => {
    const disk = await withFolder(page);
    const open = await openCongress(page);
    await visit(page, `${open}/boards`);
    await disk.put("index.html", "mine");
    await press(page, "Publish to a folder…");
    await page.getByText(/did not make, where the site needs its own: index\.html\./).waitFor();
    assert.deepEqual(Object.keys(await disk.read()), ["index.html"]);

    await disk.put("index.html");
    await disk.put("notes.txt", "mine");
    await update(page);
    const before = await disk.read();
    assert.deepEqual(Object.keys(before).sort(), [...published().files.keys(), "notes.txt"].sort());

    await page.reload();
    await page.locator(".entry").nth(1).focus();
    await page.keyboard.press("0");
    await done(page, "0–1");
    await update(page);
    const after = await disk.read();
    const paths = Object.keys(after);
    const written = paths.filter((path) => after[path].time !== before[path].time);
    assert.deepEqual(
      written,
      paths.filter((path) => after[path].text !== before[path].text),
    );
    assert.ok(written.includes("index.html") && written.length < paths.length / 2);

    await withhold(page, "Cardew, Finn");
    await visit(page, `${open}/boards`);
    await page.getByRole("navigation", { name: "Sections" }).getByText("Minor").click();
    await update(page);
    const hidden = await disk.read();
    assert.ok(!/finn-cardew|Cardew, Finn|Finn Cardew/.test(JSON.stringify(hidden)));
    assert.deepEqual(
      [hidden["notes.txt"].text, await page.evaluate("localStorage.picks")],
      ["mine", "1"],
    );
  },
);

appTest("another site, or a backup, in the folder stops the update", async (page) => {
  const disk = await withFolder(page);
  const open = await openCongress(page);
  await choose(page, OPEN);
  await withhold(page, "Cardew, Finn");
  await update(page, "Publish to a folder…");
  const before = await disk.read();

  await withhold(page, "");
  await visit(page, `${open}/boards`);
  await press(page, "Publish to a folder…");
  await page
    .getByText(/site withholds 1 name, and this one withholds none.*1 other event would be/)
    .waitFor();
  assert.deepEqual(await disk.read(), before);
  await update(page, "Replace that site");
  assert.ok(!(await disk.read())["players/priya-tarrant.html"]);

  await disk.put("wallchart-backup.json", "{}");
  await press(page, "Update the site");
  await page.getByText(/holds your backup/).waitFor();
});

appTest("other browsers get the zip, and one button gives it all as one page", async (page) => {
  await page.addInitScript(() => Object.assign(window, { showDirectoryPicker: undefined }));
  await visit(page, `${await openCongress(page)}/boards`);
  const zip = unzipSync(readFileSync(await saved(page, "Download the site")));
  assert.deepEqual(Object.keys(zip).sort(), [...published().files.keys()].sort());

  await unfold(page);
  await page.locator(".title").getByRole("link", { name: "Publish" }).click();
  const file = join(mkdtempSync(join(tmpdir(), "wallchart-")), "wells.html");
  copyFileSync(await saved(page, "Download it all as one page"), file);
  await page.goto(pathToFileURL(file).href);
  assert.match((await findBoard(page, "cardew f")).join(), LATE_BOARD);
  assert.equal(await page.getByText("Crosstable", { exact: true }).count(), 3);
});

/**
 * The heading and the rows on the projector, which must be large and within the screen.
 * @param {Page} page
 */
async function onScreen(page) {
  await page.locator(".projector table").first().waitFor();
  const { size, isWithin, ...shown } = await page.locator(".projector").evaluate((screen) => {
    const rows = [...screen.querySelectorAll("tbody tr")];
    const isWithin = rows.every((row) => {
      const { left, right, bottom } = row.getBoundingClientRect();
      return left >= 0 && right <= innerWidth && bottom <= innerHeight;
    });
    return {
      heading: screen.querySelector("header")?.textContent?.replace("Paused", "") ?? "",
      rows: rows.map((row) => [...row.children].map((cell) => cell.textContent).join("|")),
      size: parseFloat(getComputedStyle(rows[0]).fontSize) / innerHeight,
      isWithin,
    };
  });
  assert.ok(isWithin && size > 1 / 40, `${shown.heading}: ${size}`);
  return shown;
}

appTest(
  "the projector shows everybody in large type, and turns its pages by itself",
  async (page) => {
    const open = await openCongress(page);
    await page.goto(`./${open}/projector?seconds=3600`);
    await onScreen(page);
    assert.equal(await page.locator(".masthead").isVisible(), false);
    for (const viewport of [PROJECTOR.viewport, { width: 1024, height: 768 }]) {
      await page.setViewportSize(viewport);
      await page.reload();
      /** @type {Map<string, string[]>} */
      const pages = new Map();
      for (let shown = await onScreen(page); !pages.has(shown.heading); ) {
        pages.set(shown.heading, shown.rows);
        await page.keyboard.press("ArrowRight");
        shown = await onScreen(page);
      }
      for (const subject of ["Round 2", "Standings"]) {
        const rows = [...pages].filter(([it]) => it.includes(subject)).flatMap(([, rows]) => rows);
        assert.equal(rows.length, 73);
      }
      assert.ok([...pages.values()].flat().some((row) => row.startsWith("Cardew, Finn|32|Black")));
    }
    await assertAccessible(page);

    await page.clock.install();
    await page.goto(`./${open}/projector?seconds=20&tables=standings&colours=dark`);
    await page.reload();
    const first = (await onScreen(page)).heading;
    await page.clock.fastForward(20_000);
    const second = (await onScreen(page)).heading;
    await page.keyboard.press("Space");
    await page.getByText("Paused").waitFor();
    await page.clock.fastForward(20_000);
    assert.deepEqual([second === first, (await onScreen(page)).heading], [false, second]);
    await page.keyboard.press("f");
    await page.waitForFunction(() => document.fullscreenElement);
  },
  PROJECTOR,
);

appTest(
  "the projector follows a result that is entered in another tab",
  async (page) => {
    const open = await openCongress(page);
    const projector = await page.context().newPage();
    await projector.goto(`./${open}/projector?tables=board&seconds=3600`);
    assert.match((await onScreen(projector)).rows[1], /^2\|[^|]+\|\|/);
    await visit(page, `${open}/boards`);
    await page.locator(".entry").nth(1).focus();
    await page.keyboard.press("0");
    await projector.locator("tbody tr").nth(1).getByText("0–1").waitFor();
  },
  PROJECTOR,
);

/**
 * What a decoder that is not ours reads in a screenshot of the code.
 * @param {Page} page
 */
async function scanned(page) {
  const picture = (await page.getByRole("img", { name: "QR code" }).screenshot()).toString(
    "base64",
  );
  const { pixels, width, height } = await page.evaluate(async (picture) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${picture}` });
    await image.decode();
    const { width, height } = image;
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas?.drawImage(image, 0, 0);
    return { pixels: [...(canvas?.getImageData(0, 0, width, height).data ?? [])], width, height };
  }, picture);
  return jsQR.default(Uint8ClampedArray.from(pixels), width, height)?.data;
}

appTest(
  "an address is set once for every section, and its QR code reads back",
  async (page) => {
    const address = "https://example.org/wells/é?a=1&b=<2>";
    const open = await openCongress(page);
    await visit(page, `${open}/notice`);
    await page.getByLabel("Web address").fill("our site");
    await press(page, "Save the address");
    await page.getByText("is not an address that a phone can open").waitFor();
    await page.getByLabel("Web address").fill(address.replace("https://", ""));
    await press(page, "Save the address");
    assert.equal(await scanned(page), address);
    await assertAccessible(page);

    await press(page, "Undo this");
    await page.getByRole("img", { name: "QR code" }).waitFor({ state: "detached" });
    await page.keyboard.press("Control+y");
    await done(page, "Redone");
    await visit(page, `${open}/boards`);
    await page.getByRole("navigation", { name: "Sections" }).getByText("Minor").click();
    await page.getByRole("heading", { name: "Wells Congress: Minor" }).first().waitFor();
    await page.goto(page.url().replace(/boards.*/, "projector?colours=dark"));
    await page.locator(".projector:not(.in-use)").waitFor();
    assert.equal(await scanned(page), address);
  },
  PROJECTOR,
);
