import assert from "node:assert/strict";
import { appTest, openEvent, openTab, PHONE, rowsOf, unfold, visit } from "./support/app.js";
import { generated } from "./support/events.js";

const LARGE = generated({ players: 1000, rounds: 11 });

/** @param {import("playwright-core").Locator} element */
async function untilOnScreen(element) {
  await element.page().waitForFunction(
    (element) => {
      const box = element?.getBoundingClientRect();
      return box && box.top >= 0 && box.bottom <= innerHeight && box.left >= 0;
    },
    await element.elementHandle(),
  );
}

appTest("a heading sorts one way, the other, and back", async (page) => {
  await visit(page, "#/events/sample-open/standings");
  const ratings = async () => (await rowsOf(page)).map((row) => Number(row.Rating));
  const original = await ratings();
  const rising = original.toSorted((a, b) => a - b);
  for (const expected of [rising.toReversed(), rising, original]) {
    await page.getByRole("button", { name: "Rating", exact: true }).click();
    assert.deepEqual(await ratings(), expected);
  }
});

appTest("a long table draws few rows, reaches its last, and prints them all", async (page) => {
  await openEvent(page, "large.trf", LARGE);
  assert.ok((await rowsOf(page)).length < 100);
  await page
    .locator(".scroll")
    .first()
    .hover({ position: { x: 50, y: 90 } });
  await page.mouse.wheel(0, 100_000);
  await page.locator('[aria-rowindex="1001"]').waitFor();
  await untilOnScreen(page.locator("thead").first());

  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.locator("tbody tr").nth(999).waitFor();
});

appTest("a name is found among rows that are not drawn", async (page) => {
  await openEvent(page, "large.trf", LARGE);
  await page.getByRole("searchbox").first().fill("player 987");
  await page.getByText("1 row found").waitFor();
  assert.equal((await rowsOf(page))[0].Name, "Player 987");
});

for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  appTest(
    `on a ${device} an opponent's number leads to that opponent, however far`,
    async (page) => {
      await openEvent(page, "large.trf", LARGE);
      await openTab(page, "Crosstable");
      await unfold(page);
      await page.getByRole("link", { name: "Number" }).click();
      await page.locator(".segments [aria-current]", { hasText: "Number" }).waitFor();
      await page.getByRole("button", { name: /^511w/ }).first().click();
      const name = page.locator(".found").getByRole("rowheader");
      assert.equal(await name.innerText(), "Player 511");
      await untilOnScreen(name);
    },
    options,
  );
}
