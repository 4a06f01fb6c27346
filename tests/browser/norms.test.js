import assert from "node:assert/strict";
import {
  appTest,
  assertAccessible,
  assertFits,
  download,
  openEvent,
  openTab,
  PHONE,
  rowsOf,
  visit,
} from "./support/app.js";
import { wallchart } from "./support/command.js";
import { OPEN } from "./support/events.js";

const MASTERS = "tests/fixtures/norms/masters.trf";

/** Eight rounds, after which a draw against 2396 makes a GM norm. */
const GAMES = [
  "1900 ENG 1",
  "FM 2300 ENG 1",
  "GM 2520 GER =",
  "IM 2440 FRA 1",
  "GM 2580 ESP =",
  "IM 2421 ENG 1",
  "GM 2600 IND =",
  "GM 2445 NED =",
].join("\n");

appTest("the norms are the command's, and a figure opens its calculation", async (page) => {
  await openEvent(page, MASTERS);
  await openTab(page, "Norms");
  await page.getByText("Owen Tarrant meets the figures for the GM norm.").waitFor();
  assert.equal(
    (await download(page, "json")).text,
    wallchart("norms", MASTERS, "--format", "json"),
  );
  await assertAccessible(page);

  const { Performance } = (await rowsOf(page))[0];
  await page.getByRole("link", { name: Performance, exact: true }).first().click();
  await page.getByRole("dialog").getByText(`= ${Performance}`).waitFor();
  await page.reload();
  await page.getByRole("dialog").getByText("Opponents who are GM").waitFor();
});

appTest("before the last round each player's need is shown", async (page) => {
  await openEvent(page, MASTERS);
  await openTab(page, "Norms");
  await page.getByRole("combobox", { name: "After round" }).selectOption("8");
  await page.getByText(/can still make a norm/).waitFor();
  const tarrant = (await rowsOf(page)).find((row) => row.Name.includes("Tarrant"));
  assert.match(tarrant?.Status ?? "", /round 9 against Kiran Rao/);
});

appTest("a five-round weekender has no tab for norms", async (page) => {
  await openEvent(page, OPEN);
  await page.getByRole("link", { name: "Crosstable" }).waitFor();
  assert.equal(await page.getByRole("link", { name: "Norms" }).count(), 0);
});

appTest(
  "on a phone the calculator says what is needed, and then that it is met",
  async (page) => {
    await visit(page, "#/calculator");
    await page.getByRole("link", { name: "Title norm" }).click();
    await page.getByLabel("Norm", { exact: true }).selectOption("GM");
    await page.getByLabel("My federation").fill("eng");
    await page.getByLabel("My games").fill(GAMES);
    await page
      .getByText(/a draw against 2396 or more/)
      .first()
      .waitFor();

    await page.getByLabel("My games").fill(`${GAMES}\nIM 2396 England =`);
    await page.getByText(/^Round 9 .* is not a title/).waitFor();
    await page.getByLabel("My games").fill(`${GAMES}\nIM 2396 ENG =`);
    await page.getByText("2434 + 166 = 2600").waitFor();
    await page.reload();
    await page.getByText("2434 + 166 = 2600").waitFor();
    assert.equal(await page.getByLabel("My games").inputValue(), `${GAMES}\nIM 2396 ENG =`);
    await assertAccessible(page);
    await assertFits(page);
  },
  PHONE,
);
