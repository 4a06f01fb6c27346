// An event that belongs to a rating list: one result, whichever screen it is changed on.

import assert from "node:assert/strict";
import {
  appTest,
  assertAccessible,
  assertFits,
  choose,
  done,
  openTab,
  PHONE,
  press,
  rowsOf,
  unfold,
  visit,
} from "./support/app.js";
import { boards, create, pair } from "./support/arbiter.js";
import { cardOf, createTeams, makeFixtures, openCard, typeBoards } from "./support/controller.js";
import { accept, addToList, beginList, ratings } from "./support/grader.js";

/** @typedef {import("playwright-core").Page} Page */

const GAMES =
  "date,white,white_rating,black,black_rating,result\n" +
  "2025-10-07,Ann Able,1600,Ben Baker,1600,1-0\n2025-10-07,Cy Cole,1600,Di Dunn,1600,1-0\n";

/**
 * Runs round 1 of an event that is in the list Dunmere, and gives the address of its boards.
 * @param {Page} page
 */
async function firstRound(page) {
  await beginList(page, "Dunmere");
  await create(page, 6, {}, { "First day": "2025-10-04" });
  await openTab(page, "Pairings");
  await pair(page, 1);
  await page.keyboard.type("111");
  const address = page.url();
  await addToList(page);
  return address;
}

/** @param {Page} page */
async function update(page) {
  await unfold(page);
  await page.getByRole("link", { name: /^Update the rating list/ }).click();
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function pointsOf(page, name) {
  await page.getByRole("columnheader", { name: "Points" }).first().waitFor();
  return (await rowsOf(page)).find((row) => row.Name === name)?.Points;
}

appTest(
  "new results reach the list by themselves, and Undo there spares the event",
  async (page) => {
    const event = await firstRound(page);
    await page.goto(event);
    await page.getByRole("link", { name: "In the rating list “Dunmere”" }).waitFor();
    await pair(page, 2);
    await page.keyboard.type("555");
    await update(page);
    await page.getByText("is updated, with 3 new games").waitFor();
    await openTab(page, "Events");
    await page.getByText("1 event, with 6 games").waitFor();

    await press(page, "Undo");
    await page.getByText("1 event, with 3 games").waitFor();
    await page.reload();
    await page.getByText("does not have the latest changes").waitFor();
    await press(page, "Add the changes");
    await page.getByText("1 event, with 6 games").waitFor();
  },
);

appTest(
  "a result that is corrected in the event waits for its preview, on the site too",
  async (page) => {
    const event = await firstRound(page);
    const before = await ratings(page);
    await page.goto(event);
    const [white, , black] = (await boards(page))[0].split(" ");
    await page.locator("tr:first-child .entry").focus();
    await page.keyboard.type("0");
    await update(page);
    await page.getByText(/A change is waiting.* was 1–0 and is 0–1/).waitFor();
    assert.deepEqual(await ratings(page), before);
    await assertFits(page);
    await assertAccessible(page);
    await press(page, "Review and accept…");
    await press(page, "Cancel");

    await unfold(page);
    await page.locator(".title").getByRole("link", { name: "Publish" }).click();
    await page.frameLocator("iframe").getByText("Winter Cup").first().waitFor();
    await press(page, "Review and accept…");
    assert.deepEqual(await accept(page), [`${white} −20`, `${black} +20`].sort());
    await page.locator(".waiting-change").waitFor({ state: "detached" });
    const leader = page.frameLocator("iframe").locator(".side .leaders li", { hasText: black });
    await leader.getByText(String(before[black] + 20)).waitFor();
  },
  PHONE,
);

appTest("a result that is corrected in the list reaches the event, and Undo does", async (page) => {
  const event = await firstRound(page);
  const list = page.url();
  // The event goes on in another tab meanwhile.
  const other = await page.context().newPage();
  await other.goto(event);
  const [first] = await boards(other);
  await pair(other, 2);
  await page.getByText("is updated").waitFor();

  await openTab(page, "Events");
  await page.getByRole("link", { name: "Winter Cup" }).click();
  await press(page, `Correct ${first}`);
  await press(page, "Preview the rating changes");
  await page.getByText("The same change is made under Events").waitFor();
  await accept(page);
  const [white] = first.split(" ");
  await press(page, "Standings and crosstable");
  await page.getByRole("link", { name: "In the rating list “Dunmere”" }).waitFor();
  assert.equal(await pointsOf(page, white), "0");

  await page.goto(list);
  await press(page, "Undo");
  await done(page, "Undone");
  await page.goto(event.replace(/[^/]*$/, "standings"));
  assert.equal(await pointsOf(page, white), "1");
  await visit(page, "#/events");
  assert.equal(await page.getByRole("link", { name: "Winter Cup" }).count(), 1);
});

appTest("a file that went straight into a list can be edited from its standings", async (page) => {
  await beginList(page, "Dunmere");
  await choose(page, "autumn.csv", GAMES);
  await done(page, "Added");
  await openTab(page, "Events");
  await page.getByRole("link", { name: "autumn" }).click();
  await press(page, "Standings and crosstable");
  await page.getByRole("link", { name: "In the rating list “Dunmere”" }).waitFor();
  await openTab(page, "Games");
  await page.locator("tr:first-child .entry").focus();
  await page.keyboard.type("5");
  await update(page);
  await press(page, "Review and accept…");
  assert.deepEqual(await accept(page), ["Cy Cole −10", "Di Dunn +10"]);
});

appTest("with no list yet, an event goes into the one that is begun for it", async (page) => {
  await visit(page);
  await choose(page, "autumn.csv", GAMES);
  await page.getByRole("link", { name: "Add to a rating list…" }).click();
  await page.getByText("Create a rating list below").waitFor();
  await page.getByLabel("Your county or club").fill("Dunmere");
  await press(page, "Create the rating list");
  await done(page, "2 games");
  await page.reload();
  assert.equal((await ratings(page))["Ann Able"], 1610);
  await openTab(page, "Events");
  await page.getByText("1 event, with 2 games").waitFor();
});

appTest("the day that the list asks for reaches the event", async (page) => {
  await beginList(page, "Dunmere");
  await visit(page, "#/events");
  await choose(page, "undated.csv", "white,black,result\nAnn Able,Ben Baker,1-0\n");
  await page.getByRole("link", { name: /^Add to the rating list/ }).waitFor();
  const event = page.url();
  await page.getByRole("link", { name: /^Add to the rating list/ }).click();
  await page.getByLabel("First day of the event").fill("2025-10-07");
  await press(page, "Add it");
  await done(page, "Added");
  await page.goto(event);
  await page.locator(".title").getByText("7 October 2025").first().waitFor();
  await page.getByRole("link", { name: "In the rating list “Dunmere”" }).waitFor();

  // The list's site is the usual one now, and that of the events alone can still be chosen.
  await page.getByRole("navigation", { name: "Main" }).getByText("Publish").click();
  await page.waitForURL(/publish\?book=dunmere/);
  await page.getByLabel("Results", { exact: true }).selectOption("Your events");
  await page.getByText("1 of 1 event").waitFor();
});

appTest("a name withheld on the list's site is withheld on its event's own", async (page) => {
  await visit(page, "#/events");
  await choose(page, "autumn.csv", GAMES);
  await page.getByRole("link", { name: "Add to a rating list…" }).waitFor();
  const event = page.url();
  await beginList(page, "Dunmere");
  await page.goto(event);
  await addToList(page);
  await page.getByRole("navigation", { name: "Main" }).getByText("Publish").click();
  await page.waitForURL(/publish\?book=dunmere/);
  const preview = page.frameLocator("iframe");
  await page.getByLabel("Names to withhold").fill("Ann Able");
  await page.getByLabel("Names to withhold").blur();
  await preview.getByText("Name withheld 1").first().waitFor();
  await page.getByLabel("Results", { exact: true }).selectOption("Your events");
  await page.getByText("is withheld here too").waitFor();
  await preview.getByText("Cy Cole").first().waitFor();
  assert.doesNotMatch(await preview.locator("body").innerText(), /Able/);
});

appTest("a league's card offers those who are on its rating list", async (page) => {
  await beginList(page, "Dunmere");
  await choose(page, "autumn.csv", GAMES);
  await done(page, "Added");
  const rating = (await ratings(page))["Ann Able"];
  await createTeams(page, "League", { Boards: "2" }, ["Ashby", "Brent"]);
  await makeFixtures(page, "2025-11-03");
  await openCard(page, "Ashby v Brent");
  await typeBoards(page, ["Eva Lind/Tom Reed/1"]);
  const card = page.url();
  await addToList(page);
  await page.goto(card);

  const home = page.getByLabel("Board 2, Ashby");
  await home.fill("able");
  await page.getByRole("option", { name: /Ann Able.*on the rating list/ }).waitFor();
  await home.fill("Able, Ann");
  await home.press("Enter");
  await page.locator(".match-card .rating", { hasText: String(rating) }).waitFor();
  assert.equal((await cardOf(page))[1], "Ann Able |  | ");
});
