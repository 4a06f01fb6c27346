// Namesakes, and finding a name from an English keyboard.

import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { appTest, assertFits, openEvent, PHONE, rowsOf } from "./support/app.js";
import { wallchart } from "./support/command.js";

const SEARCHES = [
  ["luczak soren", "Søren Łuczak"],
  ["soeren", "Søren Łuczak"],
  ["jorg weiss", "Weiß, Jörg"],
  ["o'neil", "O’Neil, Seán"],
  ["sean oneil", "O’Neil, Seán"],
];

const GAMES = `Date,White,White club,Black,Black club,Result
2025-09-16,David Jones,Ashcombe,Søren Łuczak,Wells,1-0
2025-09-23,David Jones,Brayford,"Weiß, Jörg",Wells,0-1
2025-09-30,"O’Neil, Seán",Wells,"Jones, David",Ashcombe,0-1
${Array.from({ length: 25 }, (_, at) => `2025-10-07,Home ${at},,Away ${at},,½-½\n`).join("")}`;

appTest(
  "namesakes are shown with their clubs, and every search finds accents in either order",
  async (page) => {
    await openEvent(page, "league.csv", GAMES);
    await page.getByRole("link", { name: "David Jones (Ashcombe)" }).first().waitFor();
    const names = (await rowsOf(page)).map((row) => row.Name);
    assert.deepEqual(
      names.filter((name) => name.includes("Jones")),
      ["David Jones (Ashcombe)", "David Jones (Brayford)"],
    );
    await assertFits(page);
    for (const name of await page.getByRole("rowheader", { name: "Jones" }).all()) {
      assert.ok(await name.evaluate((cell) => cell.scrollWidth <= cell.clientWidth), "cut short");
    }

    for (const [typed, name] of SEARCHES) {
      await page.getByRole("searchbox").first().fill(typed);
      await page.getByRole("link", { name: "Home 1", exact: true }).waitFor({ state: "detached" });
      await page.getByRole("table").getByRole("link", { name }).waitFor();
    }
    await page.getByRole("button", { name: /^Find/ }).click();
    const dialog = page.getByRole("dialog");
    for (const [typed, name] of [...SEARCHES, ["jones bray", "David Jones (Brayford)"]]) {
      await dialog.getByRole("searchbox").fill(typed);
      await dialog.getByRole("link", { name }).waitFor();
      await dialog.getByText("1 found.").waitFor();
    }
  },
  PHONE,
);

appTest("a published site's search finds them too", async (page) => {
  const folder = mkdtempSync(join(tmpdir(), "wallchart-"));
  writeFileSync(join(folder, "league.csv"), GAMES);
  wallchart("publish", join(folder, "league.csv"), "--out", join(folder, "site"));
  await page.goto(pathToFileURL(join(folder, "site", "players.html")).href);
  for (const [typed, name] of [...SEARCHES, ["jones bray", "David Jones (Brayford)"]]) {
    await page.getByRole("searchbox").fill(typed);
    assert.deepEqual(await page.locator("tbody tr:visible th").allInnerTexts(), [name]);
  }
});
