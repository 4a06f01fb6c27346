import assert from "node:assert/strict";
import { appTest, download, openEvent, openTab, rowsOf, visit } from "./support/app.js";
import { wallchart } from "./support/command.js";
import { CHAMPIONSHIP, OPEN, textOf } from "./support/events.js";

appTest("the standings on the page are the command's", async (page) => {
  await openEvent(page, OPEN);
  const [headings, , ...rows] = wallchart("standings", OPEN, "--format", "md")
    .split("\n")
    .filter((line) => line.startsWith("|"))
    .map((line) => line.slice(2, -2).split(" | "));
  const expected = rows.map((row) => Object.fromEntries(row.map((it, at) => [headings[at], it])));
  assert.equal(expected.length, 40);
  assert.deepEqual(await rowsOf(page), expected);
});

appTest("every download has the text that the command prints", async (page) => {
  await openEvent(page, CHAMPIONSHIP);
  for (const [tab, command] of Object.entries({ Crosstable: "crosstable", Ratings: "rate" })) {
    await openTab(page, tab);
    for (const extension of ["html", "csv", "json", "md", "txt"]) {
      const format = extension === "txt" ? "text" : extension;
      const file = await download(page, extension);
      assert.match(file.name, new RegExp(`^old-mill-club-championship.*\\.${extension}$`));
      assert.equal(file.text, wallchart(command, CHAMPIONSHIP, "--format", format));
    }
  }
});

appTest("a workbook is made by the worker", async (page) => {
  await openEvent(page, OPEN);
  const { bytes } = await download(page, "xlsx");
  assert.ok(bytes.includes("xl/worksheets/sheet1.xml"));
});

appTest("a name opens the player's card at an address, and Escape closes it", async (page) => {
  await openEvent(page, OPEN);
  const name = page.getByRole("link", { name: "Pellow, Rafe" });
  await name.click();
  const card = page.getByRole("dialog", { name: "Pellow, Rafe" });
  assert.equal((await rowsOf(card)).length, 5);
  assert.match(page.url(), /show=player:8$/);
  await page.keyboard.press("Escape");
  await card.waitFor({ state: "detached" });
  assert.ok(await name.evaluate((link) => link === document.activeElement));
});

appTest("a new rating opens the games that add up to it", async (page) => {
  await visit(page, "#/events/sample-open/ratings");
  const row = page.getByRole("row", { name: "Merriott, Bea" });
  await row.getByRole("link", { name: "−11" }).click();
  const games = await rowsOf(page.getByRole("dialog"));
  const sum = games.reduce((sum, game) => sum + Number(game.Change.replace("−", "-")), 0);
  assert.deepEqual([games.length, Math.round(sum)], [5, -11]);
});

appTest("Back undoes a choice", async (page) => {
  await visit(page, "#/events/sample-open/crosstable");
  await page.getByLabel("After round").selectOption("2");
  await page.getByRole("columnheader").filter({ hasText: /3$/ }).waitFor({ state: "detached" });
  await page.goBack();
  await page.getByRole("columnheader").filter({ hasText: /5$/ }).waitFor();
  assert.equal(await page.getByLabel("After round").inputValue(), "");
});

appTest("a wrong option in the address is explained", async (page) => {
  await visit(page, "#/events/sample-open/standings?tiebreaks=BUCH");
  assert.match(await page.getByRole("alert").innerText(), /BUCH/);
});

appTest("markup in a name stays text", async (page) => {
  const name = "<img src=x> =1";
  await openEvent(page, "open.trf", textOf(OPEN).replace("Tarrant, Priya", name));
  assert.equal((await rowsOf(page))[0].Name, name);
  assert.ok((await page.locator(".lead").first().innerText()).includes(name));
  assert.equal(await page.locator("img").count(), 0);
});
