// A slip of the hand does nothing twice, and loses nothing that was typed.

import assert from "node:assert/strict";
import {
  appTest,
  choose,
  done,
  keep,
  openEvent,
  openTab,
  PHONE,
  pick,
  press,
  rowsOf,
  visit,
} from "./support/app.js";
import { boards, create, openPlayer, pair } from "./support/arbiter.js";
import { CHAMPIONSHIP, OPEN, YEOVIL } from "./support/events.js";
import { clickOutside, doubleClick } from "./support/slips.js";

/** @typedef {import("playwright-core").Page} Page */

const TWO_IN_DOUBT = "No,Name,R1\n1,Ada,2w1\n2,Ben,1b1\n3,Ann,4w1\n4,Bob,3b1\n";
const TWO_LIKE_PAIRS = `date,white,black,result
2026-01-05,Robert Smith,William Jones,1-0
2026-01-12,Bob Smith,Bill Jones,0-1
`;

/** @param {Page} page */
async function threeEvents(page) {
  await visit(page);
  for (const file of [OPEN, CHAMPIONSHIP, YEOVIL]) await choose(page, file);
  await page.getByRole("link", { name: "Events", exact: true }).click();
  const buttons = page.getByRole("button", { name: /^Remove / });
  await buttons.nth(2).waitFor();
  return buttons;
}

/** @param {Page} page */
async function gamesInDoubt(page) {
  await visit(page);
  await pick(page, "club.csv", TWO_IN_DOUBT);
  await page.getByRole("checkbox", { name: /mark the games in doubt/ }).check();
  await keep(page);
  await page.getByRole("link", { name: "2 games in doubt" }).click();
  return page.getByRole("button", { name: "Confirm the result" });
}

/** @param {Page} page */
async function threeRounds(page) {
  await create(page, 8);
  await openTab(page, "Pairings");
  for (const round of [1, 2, 3]) {
    await pair(page, round);
    await page.keyboard.type("1510");
  }
}

for (const gap of [0, 400]) {
  const slip = `a double click ${gap > 0 ? "with" : "without"} a pause`;

  appTest(`${slip} on Remove removes one event`, async (page) => {
    const buttons = await threeEvents(page);
    await doubleClick(buttons.first(), gap);
    await buttons.nth(2).waitFor({ state: "detached" });
    assert.equal(await buttons.count(), 2);
  });

  appTest(`${slip} on Unpair round takes back one`, async (page) => {
    await threeRounds(page);
    await doubleClick(page.getByRole("button", { name: "Unpair round 3" }), gap);
    await done(page, "is unpaired");
    assert.equal(await page.getByRole("button", { name: /^Unpair/ }).innerText(), "Unpair round 2");
  });

  appTest(`${slip} on Settle settles one game`, async (page) => {
    const buttons = await gamesInDoubt(page);
    await doubleClick(buttons.first(), gap);
    await done(page, "in doubt is confirmed");
    assert.equal(await buttons.count(), 1);
  });

  appTest(`${slip} on Same person joins one pair`, async (page) => {
    await visit(page, "#/ratings");
    await page.getByLabel("Your county or club").fill("Wessex");
    await press(page, "Create the rating list");
    await page.locator(".tabs").waitFor();
    await choose(page, "league.csv", TWO_LIKE_PAIRS);
    await page.locator(".tabs").getByRole("link", { name: "People" }).click();
    const buttons = page.getByRole("button", { name: "Same person" });
    await buttons.nth(1).waitFor();
    await doubleClick(buttons.first(), gap);
    await done(page, "are one person");
    assert.equal(await buttons.count(), 1);
  });
}

appTest(
  "a double tap that the screen does not count removes one event",
  async (page) => {
    const buttons = await threeEvents(page);
    await buttons.first().evaluate(async (button) => {
      const { x, y } = button.getBoundingClientRect();
      const at = { clientX: x + 5, clientY: y + 5, bubbles: true, cancelable: true, detail: 1 };
      const taps = [1, 2].map(
        () => new PointerEvent("pointerdown", { ...at, pointerType: "touch" }),
      );
      for (const tap of taps) {
        const target = document.querySelector("[aria-label^=Remove]");
        target?.dispatchEvent(tap);
        target?.dispatchEvent(new MouseEvent("click", at));
        await new Promise((go) => setTimeout(go));
      }
    });
    assert.equal(await buttons.count(), 2);
  },
  PHONE,
);

appTest("Enter held down takes back one round, and Undo can be clicked quickly", async (page) => {
  await threeRounds(page);
  const button = page.getByRole("button", { name: /^Unpair/ });
  await button.focus();
  for (const _ of [1, 2, 3]) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  assert.equal(await button.innerText(), "Unpair round 2");
  await doubleClick(page.getByRole("button", { name: "Undo", exact: true }), 0);
  await done(page, "Undone");
  assert.equal(await page.locator(".entry:empty").count(), 1);
});

appTest(
  "a double click leaves open the card that it opens, and sorts a column both ways",
  async (page) => {
    await openEvent(page, OPEN);
    await doubleClick(page.getByRole("link", { name: "Tarrant, Priya" }).first(), 400);
    await page.getByRole("dialog", { name: "Tarrant, Priya" }).getByLabel("Close").click();
    await doubleClick(page.getByRole("button", { name: "Name", exact: true }), 0);
    await page.locator("th[aria-sort=descending]", { hasText: "Name" }).waitFor();
  },
);

appTest("New event keeps what it refuses, and the refusal goes with the mistake", async (page) => {
  await visit(page, "#/new");
  const typed = {
    "Name of the event": "Winter Cup",
    Rounds: "7",
    Players: "Ann 1600\nBob 1500 Yeovil",
  };
  const field = (/** @type {string} */ label) => page.getByLabel(new RegExp(`^${label}`));
  for (const [label, text] of Object.entries(typed)) await field(label).fill(text);
  await field("Top seed").selectOption("Black");
  await press(page, "Create the event");
  await page.getByRole("alert").getByText("Line 2").waitFor();
  for (const [label, text] of Object.entries({ ...typed, "Top seed": "Black" })) {
    assert.equal(await field(label).inputValue(), text);
  }
  await field("Players").fill("Ann 1600\nBob 1500");
  await page.getByRole("alert").waitFor({ state: "detached" });
  await press(page, "Create the event");
  await page.getByRole("link", { name: "Bob" }).waitFor();
});

appTest("a pasted list outlasts a refusal, a click outside and Escape", async (page) => {
  await create(page, 2);
  await page.getByLabel("Name", { exact: true }).fill("Half typed");
  await page.getByRole("link", { name: "Paste a list…" }).click();
  const [list, text] = [page.getByRole("dialog").getByLabel(/^Players/), "Ann\nBob 1500 Yeovil"];
  await list.fill(text);
  await press(page, "Enter them");
  await page.getByRole("alert").getByText("Line 2").waitFor();
  await clickOutside(page);
  for (const _ of [1, 2, 3]) await page.keyboard.press("Escape");
  assert.equal(await list.inputValue(), text);
  await press(page, "Close anyway");
  await list.waitFor({ state: "detached" });
  assert.equal(await page.getByLabel("Name", { exact: true }).inputValue(), "Half typed");
});

appTest("pasted results outlast a click outside, and an empty box closes", async (page) => {
  await visit(page, "#/events");
  await press(page, "Paste results");
  await page.getByRole("dialog").waitFor();
  await clickOutside(page);
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await press(page, "Paste results");
  await page.getByRole("textbox").fill("white,black,result\nAda,Ben,1-0");
  await clickOutside(page);
  await press(page, "Read");
  await page.getByRole("button", { name: /^Import/ }).waitFor();
  await clickOutside(page);
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await press(page, "Paste results");
  await press(page, "Read");
  await keep(page);
  await page.getByText("Ada is first").waitFor();
});

appTest("a detail that is emptied is cleared", async (page) => {
  await create(page, 2);
  const details = {
    Born: "2012-03-01",
    "ECF code": "123456A",
    Club: "Yeovil",
    Federation: "ENG",
    Rating: "1400",
  };
  for (const isEmptied of [false, true]) {
    const dialog = await openPlayer(page, "Birk");
    for (const [label, text] of Object.entries(details)) {
      const field = dialog.getByLabel(label, { exact: true });
      if (isEmptied) assert.equal(await field.inputValue(), text);
      await field.fill(isEmptied ? "" : text);
    }
    await press(page, "Save the details");
    await dialog.waitFor({ state: "detached" });
  }
  const dialog = await openPlayer(page, "Birk");
  for (const label of Object.keys(details))
    assert.equal(await dialog.getByLabel(label, { exact: true }).inputValue(), "");
});

appTest("after Ctrl+Z the next key goes to the board that was undone", async (page) => {
  await create(page, 8);
  await openTab(page, "Pairings");
  await pair(page, 1);
  const results = async () => (await boards(page)).map((board) => board.split(" ")[1]).join(" ");
  await page.keyboard.type("111");
  for (const key of ["Control+z", "Control+z", "Control+y", "5", "1", "Control+z", "0"]) {
    await page.keyboard.press(key);
  }
  assert.equal(await results(), "1–0 1–0 ½–½ 0–1");
});

appTest("a refusal goes when it has been put right, or the view is left", async (page) => {
  await create(page, 4, { "Kind of event": "all-play-all" });
  await openTab(page, "Pairings");
  await pair(page, 1);
  await page.keyboard.type("150");
  await page.getByRole("alert").getByText("more results than").waitFor();
  await page.keyboard.press("Delete");
  await page.getByRole("alert").waitFor({ state: "detached" });

  const dialog = await openPlayer(page, "Abel");
  await press(page, "Withdraw, and forfeit the remaining games");
  await dialog.getByRole("alert").getByText("Pair every round first").waitFor();
  await page.keyboard.press("Escape");
  await page.getByText("Pair every round first").first().waitFor({ state: "detached" });
  assert.equal((await rowsOf(page)).length, 4);
});

appTest("a warning on the file goes when its game is settled, or it is checked", async (page) => {
  await (await gamesInDoubt(page)).first().click();
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "1 thing to check in the file" }).click();
  assert.doesNotMatch(await page.getByRole("dialog").innerText(), /Ada/);
  await press(page, "I have checked these");
  await page.getByText("to check in the file").waitFor({ state: "detached" });
});
