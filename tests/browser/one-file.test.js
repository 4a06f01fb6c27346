// Wallchart.html, as it is used from a disk or a memory stick.

import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { appTest, choose, done, download, openTab, rowsOf, saved } from "./support/app.js";
import { wallchart } from "./support/command.js";
import { OPEN } from "./support/events.js";
import { setting } from "./support/site.js";

/**
 * Opens a copy that stands alone in its folder, with no network. Gives what else the page asks for.
 * @param {import("playwright-core").Page} page
 */
async function openFromDisk(page) {
  const copy = join(mkdtempSync(join(tmpdir(), "Club stick ")), "Wallchart.html");
  copyFileSync(setting("WALLCHART_FILE"), copy);
  const address = pathToFileURL(copy).href;
  /** @type {string[]} */
  const asked = [];
  page.context().on("request", (request) => {
    if (!/^(data|blob):/.test(request.url()) && !request.url().startsWith(address)) {
      asked.push(request.url());
    }
  });
  await page.context().setOffline(true);
  await page.goto(address);
  await page.getByRole("navigation", { name: "Main" }).waitFor();
  return asked;
}

appTest("from a disk it imports, compares systems, reloads and publishes", async (page) => {
  const asked = await openFromDisk(page);
  await choose(page, OPEN);
  assert.equal((await download(page, "csv")).text, wallchart("standings", OPEN, "--format", "csv"));

  await openTab(page, "Fairness");
  await page.getByRole("link", { name: "Compare systems" }).click();
  await page.waitForURL(/compare.*seed=1/);
  await page.getByText("Done: 1,000 simulations").waitFor();
  const systems = ["--systems", "dutch,dubov,crouch", "--seed", "1", "--format", "json"];
  assert.equal((await download(page, "json")).text, wallchart("compare", OPEN, ...systems));

  await page.reload();
  await page.getByRole("link", { name: "Publish", exact: true }).click();
  await page.locator('.workshop[aria-busy="false"] iframe').waitFor();
  const site = unzipSync(readFileSync(await saved(page, "Download the site")));
  assert.match(new TextDecoder().decode(site["index.html"]), /Tarrant, Priya/);
  assert.deepEqual(asked, []);
});

appTest("from a disk it has its samples and its help, and two tabs agree", async (page) => {
  const asked = await openFromDisk(page);
  await page.getByRole("link", { name: "Sample: a county’s list" }).click();
  await page.getByRole("link", { name: "Ashby, Dev" }).waitFor();
  await page.getByRole("link", { name: "Wallchart", exact: true }).click();
  await page.getByRole("link", { name: "Guide: a first congress" }).click();
  await page.waitForFunction(() => document.querySelector("img")?.naturalWidth);

  await choose(page, OPEN);
  await openTab(page, "Pairings");
  const second = await page.context().newPage();
  await second.goto(page.url().replace(/boards.*/, "standings"));
  assert.equal((await rowsOf(second))[0].Name, "Tarrant, Priya");
  const before = await second.locator("table").textContent();
  await page.bringToFront();
  await page.locator(".entry").first().press("w");
  await done(page, "1F–0F");
  await second.waitForFunction(
    (old) => document.querySelector("table")?.textContent !== old,
    before,
  );
  assert.deepEqual(asked, []);
});
