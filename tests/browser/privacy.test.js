import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { appTest, choose, download, openEvent, press, saved, visit } from "./support/app.js";
import { CHAMPIONSHIP, OPEN } from "./support/events.js";
import { inProject } from "./support/site.js";

const BOOK = "#/publish?book=sample-county";

/** @param {import("playwright-core").Page} page */
const names = (page) => page.getByLabel("Names to withhold");

/** @param {import("playwright-core").Page} page */
const ready = (page) => page.locator('.workshop[aria-busy="false"] iframe').waitFor();

/**
 * Every path and byte of the site, after one click.
 * @param {import("playwright-core").Page} page
 */
async function site(page) {
  const zip = unzipSync(readFileSync(await saved(page, "Download the site")));
  const texts = Object.entries(zip).map(([path, bytes]) => `${path}\n${strFromU8(bytes)}`);
  return texts.join("\n").toLowerCase();
}

appTest("the first click after typing a name downloads a site without it", async (page) => {
  await openEvent(page, OPEN);
  await visit(page, "#/publish");
  assert.ok((await site(page)).includes("tarrant"));
  await page.getByText("no name withheld").waitFor();
  await names(page).fill("Priya Tarrant");
  assert.ok(!(await site(page)).includes("tarrant"));
  await page.getByText("1 name withheld").waitFor();

  await page.getByText("One page to send").click();
  await names(page).fill("Priya Tarrant\nRafe Pellow");
  const single = readFileSync(await saved(page, "Download one page"), "utf8");
  assert.ok(single.includes("Name withheld 2") && !single.includes("Pellow"));
  assert.equal(await page.getByText("site.zip is in your downloads").count(), 0);
});

appTest("a mistyped name stops the download that would have shown it", async (page) => {
  await openEvent(page, OPEN);
  await visit(page, "#/publish");
  let downloads = 0;
  page.on("download", () => downloads++);
  await names(page).fill("Priya Tarant");
  await press(page, "Download the site");
  await page.getByText("so nothing was published").waitFor();
  await names(page).fill("Priya Tarrant");
  assert.ok(!(await site(page)).includes("tarrant"));
  assert.equal(downloads, 1);
});

for (const [what, address, one, other] of [
  ["events", "#/publish", "Priya Tarrant", "Rafe Pellow"],
  ["a book", BOOK, "Cal Tennant", "Lucy Yeoman"],
]) {
  appTest(`a second tab that publishes ${what} keeps the names of the first`, async (page) => {
    await openEvent(page, OPEN);
    const second = await page.context().newPage();
    for (const tab of [page, second]) {
      await visit(tab, address);
      await ready(tab);
    }
    // The second tab is in the middle of typing when the first withholds a name.
    await names(second).fill(other);
    await names(page).fill(one);
    await site(page);
    await names(second).blur();
    await second.getByLabel("Club’s name").fill("Dunmere");
    await second.getByLabel("Club’s name").blur();
    for (const tab of [second, page]) {
      await tab
        .frameLocator("iframe")
        .getByRole("link", { name: "Dunmere", exact: true })
        .waitFor();
      await tab.waitForFunction(
        (both) => document.querySelector("textarea")?.value === both,
        `${one}\n${other}`,
      );
      const text = await site(tab);
      for (const name of [one, other]) assert.ok(!text.includes(name.split(" ")[1].toLowerCase()));
    }
  });
}

appTest("a sample or a simulated event is published only if it is ticked", async (page) => {
  await visit(page, "#/events/sample-open/standings");
  await page.locator(".report table").first().waitFor();
  await visit(page, "#/compare?event=sample-open&systems=dutch&replays=20");
  await press(page, "See one simulation");
  await press(page, "Open it");
  await page.getByRole("heading", { name: /^Simulated/ }).waitFor();
  await visit(page, "#/publish");
  await page.getByText("Nothing to publish yet").waitFor();

  await choose(page, CHAMPIONSHIP);
  await visit(page, "#/publish");
  const text = await site(page);
  assert.ok(text.includes("okafor") && !text.includes("harbour"));
  await page.getByText("1 of 3 events").click();
  await page.getByLabel("(a sample)").check();
  assert.ok((await site(page)).includes("harbour"));
});

appTest("results dated after today are not published", async (page) => {
  const text = readFileSync(inProject(OPEN), "utf8").replace(/^(0[45]2) 2026/gm, "$1 2062");
  await openEvent(page, "typo.trf", text);
  await visit(page, "#/publish");
  await page.getByText("after today, so nothing is published").waitFor();
  await press(page, "Download the site");
  await page.getByText("The site could not be made").waitFor();
});

appTest("a downloaded CSV tells Excel its character set", async (page) => {
  await openEvent(page, "tests/fixtures/formats/autumn-table.csv");
  const text = (await download(page, "csv")).bytes.toString();
  assert.ok(text.startsWith("\ufeffrank,") && text.includes("Müller"));
});
