import assert from "node:assert/strict";
import { appTest, download, openEvent, openTab, press, rowsOf, visit } from "./support/app.js";
import { wallchart } from "./support/command.js";
import { generated, OPEN, textOf } from "./support/events.js";

appTest("a round shows its boards, and each board its reasons", async (page) => {
  await visit(page, "#/events/sample-open/rounds?round=3");
  const [, , third] = await rowsOf(page);
  await page.locator("a.why").nth(2).click();
  await page.getByRole("dialog").locator(".lead").waitFor();
  const reasons = wallchart("pair", OPEN, "--round=3", `--explain=${third.White}`, "--format=md");
  assert.equal((await download(page, "md")).text, reasons);
});

appTest("the next round is paired as the command pairs it, by any system", async (page) => {
  await openEvent(page, "open.trf", textOf(OPEN).replace("142 5", "142 6"));
  await openTab(page, "Rounds");
  await page.getByRole("link", { name: "Next" }).click();
  await page.getByLabel("Pair with the system").selectOption("dubov");
  await page.locator(".on-paper", { hasText: "Dubov" }).waitFor({ state: "attached" });
  const boards = wallchart("pair", OPEN, "--rounds=6", "--system=dubov", "--format=csv");
  assert.equal((await download(page, "csv")).text, boards);
});

appTest("the check and the systems side by side are the command's", async (page) => {
  await visit(page, "#/events/sample-open/rounds?view=check");
  assert.equal((await download(page, "md")).text, wallchart("check", OPEN, "--format=md"));
  await page.getByRole("link", { name: "Side by side" }).click();
  await page.getByRole("columnheader", { name: "Actual" }).waitFor();
  const beside = wallchart("fairness", OPEN, "--round=5", "--format=md");
  assert.equal((await download(page, "md")).text, beside);
});

appTest("an event's fairness among its replays is the command's", async (page) => {
  await visit(page, "#/events/sample-open/fairness?replays=200");
  await page.getByText("Done: 200 simulations").waitFor();
  const words = ["fairness", OPEN, "--replays=200", "--format=html"];
  assert.equal((await download(page, "html")).text, wallchart(...words));

  await page.locator('a[href$="show=draw:8"]').first().click();
  await page.getByRole("dialog").locator(".lead").waitFor();
  assert.equal((await download(page, "html")).text, wallchart(...words, "--player=8"));
  await page.reload();
  await page.getByRole("dialog").locator(".lead").waitFor();
});

appTest("the planned rounds that a pairing asks for are kept with the event", async (page) => {
  await openEvent(page, "open.trf", textOf(OPEN).replace(/^142 5\s/m, ""));
  await openTab(page, "Rounds");
  await page.getByRole("link", { name: "Next" }).click();
  await page.getByLabel("Rounds planned").fill("7");
  await page.keyboard.press("Enter");
  await openTab(page, "Standings");
  assert.match(await page.locator("h1 ~ p").first().innerText(), /After round 5 of 7/);
});

appTest("so is the rating that fairness takes for the unrated", async (page) => {
  const partly = generated({ players: 12, rounds: 3 }).replace(" 1484 ", "      ");
  await openEvent(page, "minor.trf", partly);
  await openTab(page, "Fairness");
  await page.getByLabel("Rating for unrated players").fill("1200");
  await page.keyboard.press("Enter");
  await page.getByText("counted as 1200").waitFor();
  await press(page, "Undo this");
  await page.getByText("the lowest in the field").waitFor();
  await page.keyboard.press("Control+y");
  await openTab(page, "Standings");
  await openTab(page, "Fairness");
  await page.getByText("counted as 1200").waitFor();
});
