import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import {
  appTest,
  assertAccessible,
  assertFits,
  choose,
  PHONE,
  saved,
  visit,
} from "./support/app.js";
import { wallchart } from "./support/command.js";
import { CHAMPIONSHIP, OPEN, YEOVIL } from "./support/events.js";
import { brokenLinks, filesOf, invalidMarkup, kindsOf } from "./support/pages.js";
import { inProject } from "./support/site.js";

const EVENTS = [OPEN, CHAMPIONSHIP, YEOVIL];
const BOOK = "www/samples/county.json";
const CREST = "www/icons/192.png";

/**
 * The folder that the command makes. It works on copies, since it keeps its settings beside them.
 * @param {string[]} sources
 * @param {string[]} words
 */
function published(sources, ...words) {
  const folder = mkdtempSync(join(tmpdir(), "wallchart-"));
  const copies = sources.map((source) => join(folder, basename(source)));
  for (const [at, source] of sources.entries()) copyFileSync(inProject(source), copies[at]);
  wallchart("publish", ...copies, "--out", join(folder, "site"), ...words);
  return join(folder, "site");
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} folder
 */
async function assertZipIs(page, folder) {
  await page.locator('.workshop[aria-busy="false"] iframe').waitFor();
  const zip = unzipSync(readFileSync(await saved(page, "Download the site")));
  const files = filesOf(folder);
  assert.deepEqual(Object.keys(zip).sort(), [...files.keys()].sort());
  assert.deepEqual(
    [...files].filter(([path, bytes]) => !bytes.equals(zip[path])).map(([path]) => path),
    [],
  );
}

appTest("the app's zip of some events is the command's folder, byte for byte", async (page) => {
  await visit(page, "#/publish");
  await page.locator(".empty").waitFor();
  for (const file of EVENTS) await choose(page, file);
  await page.getByLabel("Club’s name").fill("Old <Mill>");
  await page.getByLabel("Colour").fill("#7a1f2b");
  await page.getByLabel("Names to withhold").fill("Tarrant, Priya");
  await page.getByLabel("Names to withhold").blur();
  await page.getByLabel("Choose a crest").setInputFiles(inProject(CREST));
  await page.getByRole("button", { name: "Remove the crest" }).waitFor();
  await page.reload();
  const look = ["--name", "Old <Mill>", "--colour", "#7a1f2b", "--crest", CREST];
  await assertZipIs(page, published(EVENTS, ...look, "--hide", "Tarrant, Priya"));

  const preview = page.frameLocator("iframe");
  await preview.getByRole("link", { name: "Name withheld 1" }).first().click();
  await preview.getByRole("heading", { name: "Name withheld 1" }).waitFor();
  await page.goBack();
  await preview.getByRole("heading", { name: "Latest results" }).waitFor();
});

appTest("so is that of a book, and a page and a table come with it", async (page) => {
  await visit(page, "#/ratings/sample-county/list");
  await page.locator(".title").getByRole("link", { name: "Publish" }).click();
  const extras = mkdtempSync(join(tmpdir(), "wallchart-"));
  const [single, table] = ["page.html", "table.md"].map((name) => join(extras, name));
  await assertZipIs(page, published([BOOK], "--page", single, "--table", table));

  await page.getByText("One page to send").click();
  await page.getByLabel("Event", { exact: true }).selectOption("Every event");
  await page.getByLabel("Format", { exact: true }).selectOption("Markdown");
  assert.equal(
    readFileSync(await saved(page, "Download one page"), "utf8"),
    readFileSync(single, "utf8"),
  );
  assert.equal(
    await page.getByLabel("The table, to paste").inputValue(),
    readFileSync(table, "utf8"),
  );
});

for (const [name, sources] of Object.entries({ "some events": EVENTS, "a book": [BOOK] })) {
  appTest(`the site of ${name} is valid, whole and accessible`, async (page) => {
    const folder = published(sources, "--colour", "#e8c200");
    const files = filesOf(folder);
    assert.deepEqual([brokenLinks(files), await invalidMarkup(files)], [[], []]);
    assert.ok(kindsOf(files).length >= 14);
    for (const path of kindsOf(files)) {
      await page.goto(pathToFileURL(join(folder, path)).href);
      for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize({ width: colorScheme === "light" ? 1400 : 360, height: 800 });
        await assertFits(page);
        await assertAccessible(page);
      }
    }
  });
}

appTest(
  "with scripts off, each opponent's number leads to that opponent",
  async (page) => {
    const folder = published(EVENTS);
    const files = filesOf(folder);
    for (const path of kindsOf(files)) {
      await page.goto(pathToFileURL(join(folder, path)).href);
      await assertFits(page);
      assert.ok((await page.locator("main").innerText()).length > 50, path);
    }
    let checked = 0;
    for (const path of [...files.keys()].filter((path) => /crosstable.*html/.test(path))) {
      await page.goto(pathToFileURL(join(folder, path)).href);
      const links = await page.locator("td.result a").evaluateAll((links) =>
        links.map((link) => {
          const number = (/** @type {Element | null | undefined} */ element) =>
            parseInt(element?.textContent ?? "", 10);
          const [cell, own] = [
            /** @type {HTMLTableCellElement} */ (link.closest("td")),
            link.closest("tr"),
          ];
          const row = /** @type {HTMLTableRowElement} */ (
            document.querySelector(link.getAttribute("href") ?? "")
          );
          const answer = row.cells[cell.cellIndex].querySelector("a")?.getAttribute("href");
          return [number(link), number(row.cells[0]), `#${own?.id}`, answer];
        }),
      );
      for (const [opponent, row, own, answer] of links)
        assert.deepEqual([row, answer], [opponent, own], path);
      checked += links.length;
    }
    assert.ok(checked > 500);
  },
  { ...PHONE, javaScriptEnabled: false },
);

appTest("with scripts on, a table sorts and is searched", async (page) => {
  const folder = published([OPEN]);
  await page.goto(pathToFileURL(join(folder, "players.html")).href);
  await page.getByRole("button", { name: "Games" }).click();
  await page.getByRole("button", { name: "Games" }).click();
  assert.ok(Number(await page.locator("tbody td:last-child").first().innerText()) < 5);
  await page.getByRole("searchbox").fill("priya tarrant");
  assert.equal(await page.locator("tbody tr:visible").count(), 1);
});

appTest(
  "on a phone each event's table begins in the first half of the screen",
  async (page) => {
    const folder = published([BOOK]);
    const events = [...filesOf(folder).keys()].filter((path) => /^events\/.*index.html/.test(path));
    assert.ok(events.length >= 6);
    for (const path of events) {
      await page.goto(pathToFileURL(join(folder, path)).href);
      const top = (await page.locator("table").first().boundingBox())?.y ?? Infinity;
      assert.ok(top < PHONE.viewport.height / 2, `${path} begins at ${top} px`);
    }
  },
  PHONE,
);
