import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  appTest,
  chromiumTest,
  done,
  openEvent,
  openTab,
  PHONE,
  press,
  rowsOf,
  visit,
} from "./support/app.js";
import { boards, create, leaders, openPlayer, pair, saveAs } from "./support/arbiter.js";
import { wallchart } from "./support/command.js";
import { generated, OPEN } from "./support/events.js";

/** @typedef {import("playwright-core").Page} Page */

for (const [system, title] of Object.entries({ crouch: "Crouch", dutch: "FIDE Dutch" })) {
  appTest(
    `five rounds of 13 under ${title}, with all that can happen, pass the check`,
    async (page) => {
      await create(page, 12, { "Pairing system": system });
      await (await openPlayer(page, "Cole")).getByLabel("Round 3").selectOption("Half-point bye");
      await page.keyboard.press("Escape");
      await openTab(page, "Pairings");
      await pair(page, 1);
      await page.keyboard.type("1051w0");
      assert.equal(
        (await boards(page)).map((board) => board.split(" ")[1]).join(),
        "1–0,0–1,½–½,1–0,1F–0F,0–1",
      );

      await openTab(page, "Players");
      await page.getByLabel("Name", { exact: true }).fill("Late");
      await page.getByLabel("Rating", { exact: true }).fill("1990");
      await page.keyboard.press("Enter");
      await done(page, "Late is entered");
      assert.equal((await rowsOf(page))[3].Name, "Late");
      await openTab(page, "Pairings");
      await pair(page, 2);
      await page.keyboard.type("110510");
      await page.keyboard.press("Home");
      await page.keyboard.type("0");
      await done(page, "It was 1–0");

      await pair(page, 3);
      await page.keyboard.type("151");
      const before = await boards(page);
      assert.match(await page.locator(".desk .facts").innerText(), /Half-point bye\s+Cole/);
      await page.reload();
      assert.deepEqual(await boards(page), before);
      await page.locator(".entry[tabindex='0']").focus();
      await page.keyboard.type("015");
      await pair(page, 4);
      await page.keyboard.type("510110");
      await pair(page, 5);
      await page.keyboard.type("105101");

      const file = await saveAs(page, "TRF 2026");
      assert.match(
        wallchart("check", file),
        new RegExp(`${title} .* gives the same pairings in every round: 30 boards`),
      );
      assert.match(readFileSync(file, "utf8"), /0000 - H/);
      const { standings } = JSON.parse(wallchart("standings", file, "--format", "json"));
      const names = standings.map((/** @type {{ name: string }} */ player) => player.name);
      assert.deepEqual(await leaders(page), names.slice(0, 12));
      await page.getByRole("link", { name: "See the final standings" }).click();
      await page.locator(".lead", { hasText: `${names[0]} wins` }).waitFor();
    },
  );
}

appTest(
  "the balanced Swiss pairs and explains a round, and is said to be unapproved",
  async (page) => {
    await create(page, 8, { "Pairing system": "balanced" });
    await openTab(page, "Pairings");
    await pair(page, 1);
    await page.keyboard.type("1051");
    await pair(page, 2);
    await page.locator("a.why").first().click();
    const reasons = page.getByRole("dialog");
    await reasons
      .getByText(/so far average/)
      .first()
      .waitFor();
    await reasons.getByText("No federation has approved it").waitFor();

    await visit(page, "#/new");
    await page.getByLabel("Pairing system").selectOption("balanced");
    await page.getByRole("status").getByText("No federation has approved it").waitFor();
  },
);

appTest("a swap names the rule that it breaks, and can be undone and redone", async (page) => {
  await create(page, 4, { "Top seed’s colour in round 1": "White" }, { Rounds: "3" });
  await openTab(page, "Pairings");
  await pair(page, 1);
  await page.keyboard.type("10");
  await pair(page, 2);
  const paired = await boards(page);
  assert.deepEqual(paired, ["Birk v Abel", "Cole v Dunn"]);
  await page.locator("a.why").first().click();
  await page.getByRole("dialog").getByText(/due/).first().waitFor();
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "Change the pairings…" }).click();
  await page.getByLabel("This player").selectOption("Birk");
  await page.getByLabel("With", { exact: true }).selectOption("Cole");
  await press(page, "Swap");
  await page.locator(".breaches").getByText("Abel and Cole met in round 1").waitFor();
  await page.keyboard.press("Control+z");
  await done(page, "Undone");
  assert.deepEqual(await boards(page), paired);
  await press(page, "Redo");
  assert.deepEqual(await boards(page), ["Cole v Abel", "Birk v Dunn"]);

  // Firefox would wait for its print dialog to be closed.
  await page.evaluate(() => Object.assign(window, { print() {} }));
  await page.getByRole("link", { name: "Print by name" }).click();
  await page.getByRole("columnheader", { name: "Opponent" }).waitFor();
  assert.deepEqual(Object.values((await rowsOf(page.locator(".wall")))[0]), [
    "Abel",
    "1",
    "Black",
    "Cole",
    "1",
  ]);
  await page.goBack();
  await press(page, "Unpair round 2");
  assert.deepEqual(await boards(page), ["Abel 1–0 Cole", "Dunn 0–1 Birk"]);
  await press(page, "Undo");
  await page.locator(".entry:empty").first().waitFor();
  assert.deepEqual(await boards(page), ["Cole v Abel", "Birk v Dunn"]);
});

appTest("an all-play-all is paired at once, and a postponed game is no loss", async (page) => {
  await create(page, 5, { "Kind of event": "all-play-all" });
  await openTab(page, "Pairings");
  await press(page, "Pair every round");
  await done(page, "Every round is paired");
  for (const round of [1, 2, 3, 4, 5]) {
    await page
      .getByRole("navigation", { name: "Round" })
      .getByText(`${round}`, { exact: true })
      .click();
    await page.locator(`.segments [aria-current]:text-is("${round}")`).waitFor();
    await page.locator(".entry").first().focus();
    await page.keyboard.type(round === 2 ? "1" : "15");
  }
  assert.match(wallchart("check", await saveAs(page, "TRF 2026")), /Berger.* the same pairings/);
  await openTab(page, "Crosstable");
  await page.locator(".blocked").first().waitFor();
  assert.match(await page.locator("h1 ~ p").first().innerText(), /1 result to come/);
});

chromiumTest(
  "a match has as many games as were asked for",
  async (page) => {
    await create(page, 2, { "Kind of event": "match" }, { Games: "3" });
    await openTab(page, "Pairings");
    for (const round of [1, 2, 3]) {
      await page.getByRole("button", { name: `Pair round ${round}` }).tap();
      await done(page, `Round ${round} is paired`);
      await page.getByTitle("White won").tap();
    }
    await page.getByRole("link", { name: "See the final standings" }).click();
    await page.getByText("Abel wins with 2 points").waitFor();
  },
  PHONE,
);

appTest("a knockout waits for a play-off, and ends in a bracket", async (page) => {
  await create(page, 6, { "Kind of event": "knockout", "Top seed’s colour in round 1": "White" });
  await openTab(page, "Pairings");
  await pair(page, 1);
  await page.keyboard.type("51");
  await press(page, "Pair round 2");
  await page.getByRole("alert").getByText("Dunn and Egan is level").waitFor();
  await page.locator(".entry").first().click();
  await press(page, "Add a play-off");
  await page.locator(".entry:empty").press("1");
  assert.deepEqual((await boards(page)).slice(0, 2), ["Dunn ½–½ Egan", "Egan 1–0 Dunn"]);
  await pair(page, 2);
  assert.match((await boards(page))[0], /Abel v Egan|Egan v Abel/);
  await page.keyboard.type("10");
  await pair(page, 3);
  await page.keyboard.type("1");
  const [winner, , loser] = (await boards(page))[0].split(" ");
  assert.deepEqual((await leaders(page)).slice(0, 2), [winner, loser]);
  await openTab(page, "Crosstable");
  await page.locator(".chart").getByText("Semi-finals").first().waitFor();
});

appTest("on a ladder the winner takes the rung, and a correction gives it back", async (page) => {
  await create(page, 5, { "Kind of event": "ladder" }, { "How many places up": "2" });
  await openTab(page, "Games");
  for (const [white, black] of [
    ["Dunn", "Birk"],
    ["Egan", "Abel"],
  ]) {
    await page.getByLabel("White", { exact: true }).selectOption(white);
    await page.getByLabel("Black", { exact: true }).selectOption(black);
    await page.getByLabel("Result", { exact: true }).selectOption("1–0: White won");
    await press(page, "Add the game");
  }
  await done(page, "4 places apart");
  assert.deepEqual(await leaders(page), ["Egan", "Abel", "Dunn", "Birk", "Cole"]);
  await page.locator(".entry").first().press("5");
  await page.reload();
  await openTab(page, "Standings");
  await page.getByText("Places are positions on the ladder").waitFor();
  assert.deepEqual(
    (await rowsOf(page)).map((row) => row.Name),
    ["Abel", "Dunn", "Birk", "Cole", "Egan"],
  );
});

appTest("sections are cut by rating, and a player can change section or withdraw", async (page) => {
  await create(page, 8, {}, { Sections: "Open\nMajor: U1950" });
  assert.equal((await rowsOf(page)).length, 4);
  await (await openPlayer(page, "Dunn")).getByRole("button", { name: "Major" }).click();
  await page.getByRole("navigation", { name: "Sections" }).getByText("Major").click();
  await (await openPlayer(page, "Hale")).getByRole("button", { name: "Withdraw" }).click();
  await page.keyboard.press("Escape");
  const rows = await rowsOf(page);
  assert.deepEqual([rows[0].Name, rows.length, rows[4].Away], ["Dunn", 5, "Out from round 1"]);
});

appTest("players come from a book, or a list that names its bad lines", async (page) => {
  await create(page, 2);
  const here = new URL(page.url()).hash;
  await visit(page, "#/ratings/sample-county/list");
  const [top] = await rowsOf(page);
  await visit(page, here);
  await page.getByRole("link", { name: "From a rating list…" }).click();
  await page.getByLabel("Name or club").fill(top.Name);
  await page.getByRole("checkbox").first().check();
  await press(page, "Enter 1 player");
  assert.equal((await rowsOf(page)).find((row) => row.Name === top.Name)?.Rating, top.Rating);

  await page.getByRole("link", { name: "Paste a list…" }).click();
  await page
    .getByRole("dialog")
    .getByLabel(/^Players/)
    .fill("Ann New\nBob 1500 Yeovil");
  await press(page, "Enter them");
  assert.match(await page.getByRole("alert").innerText(), /Line 2.*Bob 1500 Yeovil/);
});

appTest("an imported event is mended, and goes on from where its file ends", async (page) => {
  await openEvent(page, OPEN);
  await openTab(page, "Prizes");
  await page.getByLabel("Prize list").fill("Places: 100");
  await done(page, "prize list");
  await openTab(page, "Pairings");
  await press(page, "Undo");
  await done(page, "Undone: The prize list");
  await openTab(page, "Settings");
  await page.getByLabel("Rounds").fill("6");
  await press(page, "Save the settings");
  await openTab(page, "Pairings");
  await pair(page, 6);
  const pairings = wallchart("pair", OPEN, "--rounds", "6", "--format", "csv");
  const first = pairings
    .split("\n")[1]
    .match(/"([^"]*)"/g)
    ?.map((name) => name.slice(1, -1).split(" ")[0]);
  assert.equal((await boards(page))[0], first?.join(" v "));
});

appTest("keys that come faster than the page is drawn are all kept", async (page) => {
  await create(page, 12);
  await openTab(page, "Pairings");
  await pair(page, 1);
  await page.evaluate(() => {
    for (const key of "150150") {
      document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }
  });
  await page.locator("tr:last-child .entry:not(:empty)").waitFor();
  assert.equal(await page.locator(".entry:empty").count(), 0);
});

appTest("so is the last result, when one of those keys is too many", async (page) => {
  await create(page, 4, {}, { Rounds: "3" });
  await openTab(page, "Pairings");
  await pair(page, 1);
  await page.evaluate(() => {
    for (const key of "150") {
      document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }
  });
  await page.getByRole("alert").getByText("more results than").waitFor();
  assert.deepEqual(await page.locator(".entry").allTextContents(), ["1–0", "½–½"]);
});

appTest(
  "a result that is typed in full is understood, or else leaves its board empty",
  async (page) => {
    await create(page, 8);
    await openTab(page, "Pairings");
    await pair(page, 1);
    await page.keyboard.type("1/2-1/20:10-0");
    await page.getByRole("alert").getByText("its board is left empty").waitFor();
    const entries = page.locator(".entry");
    assert.deepEqual(await entries.allTextContents(), ["½–½", "0–1", "", ""]);
    await entries.nth(2).focus();
    await page.keyboard.type("1-00,5");
    await entries.nth(3).getByText("½–½").waitFor();
    assert.deepEqual(await entries.allTextContents(), ["½–½", "0–1", "1–0", "½–½"]);
    await page.keyboard.press("ArrowUp");
    await page.keyboard.type("/");
    await page.getByRole("alert").getByText("Check the result that you have").waitFor();
    assert.equal(await page.getByRole("dialog").count(), 0);
  },
);

appTest("a missing result's effect on the pairing is told before it is made", async (page) => {
  await create(page, 8);
  await openTab(page, "Pairings");
  await pair(page, 1);
  await page.keyboard.type("151");
  const caution = page.getByText("1 result to come. If you pair now, the pairing takes a missing");
  await caution.waitFor();
  await page.keyboard.type("0");
  await caution.waitFor({ state: "detached" });
});

appTest("a key too many changes no result, until the last is deleted", async (page) => {
  await create(page, 4, {}, { Rounds: "3" });
  await openTab(page, "Pairings");
  await pair(page, 1);
  await page.keyboard.type("1500");
  await page.getByRole("alert").getByText("more results than there are boards").waitFor();
  assert.deepEqual(await page.locator(".entry").allTextContents(), ["1–0", "½–½"]);
  await page.keyboard.press("Delete");
  await page.keyboard.type("0-1");
  assert.deepEqual(await page.locator(".entry").allTextContents(), ["1–0", "0–1"]);
  assert.equal(await page.getByRole("dialog").count(), 0);
});

appTest("a result redraws no row but its own", async (page) => {
  await openEvent(page, "big.trf", generated({ players: 200, rounds: 3 }));
  await openTab(page, "Pairings");
  await page.locator(".entry").nth(40).focus();
  await page.evaluate(() => {
    const note = (/** @type {MutationRecord} */ { target }) =>
      (target instanceof Element ? target : target.parentElement)
        ?.closest("tr")
        ?.classList.add("redrawn");
    const body = /** @type {Element} */ (document.querySelector(".entry-table tbody"));
    const what = {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ["tabindex", "aria-label"],
    };
    new MutationObserver((changes) => changes.forEach(note)).observe(body, what);
  });
  await page.keyboard.type("w");
  await done(page, "1F–0F");
  assert.equal(await page.locator(".redrawn").count(), 1);
});

/** @param {Page} page */
async function inTwoTabs(page) {
  await create(page, 6);
  await openTab(page, "Pairings");
  await pair(page, 1);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await boards(other);
  return other;
}

appTest("a second tab follows the first, and a killed tab loses nothing", async (page) => {
  const other = await inTwoTabs(page);
  await page.locator(".entry").first().press("1");
  await other.locator(".entry", { hasText: "1–0" }).waitFor();
  await other.locator(".entry").nth(1).press("5");
  await page.locator(".entry", { hasText: "½–½" }).waitFor();
  const [address, before] = [page.url(), await boards(page)];
  await Promise.all([page.close(), other.close()]);
  const again = await page.context().newPage();
  await again.goto(address);
  assert.deepEqual(await boards(again), before);
});

appTest("a result that storage has not yet taken outlives a reload", async (page) => {
  await create(page, 4);
  await openTab(page, "Pairings");
  await pair(page, 1);
  await page.evaluate(async () => {
    const opening = indexedDB.open("wallchart");
    await new Promise((go) => opening.addEventListener("success", go));
    const store = opening.result.transaction("events", "readwrite").objectStore("events");
    const holdUp = () => store.count().addEventListener("success", holdUp);
    holdUp();
  });
  await page.keyboard.type("15");
  await page.locator(".entry", { hasText: "½–½" }).waitFor();
  const before = await boards(page);
  await page.reload();
  assert.deepEqual(await boards(page), before);
  await page.waitForFunction(() => localStorage.length === 0);
  await page.reload();
  assert.deepEqual(await boards(page), before);
});
