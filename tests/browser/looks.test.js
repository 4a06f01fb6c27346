import assert from "node:assert/strict";
import { appTest, assertAccessible, assertFits, download, PHONE, visit } from "./support/app.js";

/** Every view, with something that shows only when it is complete. */
const VIEWS = [
  ["#/events", ".empty"],
  ["#/events/sample-open/standings", "table"],
  ["#/events/sample-open/standings?show=player:3", "dialog table"],
  ["#/events/sample-championship/crosstable", ".blocked"],
  ["#/events/sample-open/rounds", "a.why"],
  ["#/events/sample-open/rounds?view=side-by-side", ".marked"],
  ["#/events/sample-yeovil/ratings", "table"],
  ["#/events/sample-open/fairness?replays=200", "text=Done:"],
  ["#/events/sample-open/prizes", "textarea"],
  ["#/events/sample-open/rounds?view=by-name", "table"],
  ["#/events/sample-open/statistics", ".chart"],
  ["#/events/sample-open/boards", ".leading"],
  ["#/events/sample-open/boards?round=5&open=80", "dialog select"],
  ["#/events/sample-open/boards?round=5&open=pairings", "dialog select"],
  ["#/events/sample-open/players", "table"],
  ["#/events/sample-open/players?open=3", "dialog form"],
  ["#/events/sample-open/players?open=paste", "dialog textarea"],
  ["#/events/sample-open/settings", "form"],
  ["#/events/sample-league/standings", "table"],
  ["#/events/sample-league/standings?tiebreaks=BC&show=team-place:3", "dialog table"],
  ["#/events/sample-league/standings?show=team:3", "dialog table"],
  ["#/events/sample-league/crosstable", ".blocked"],
  ["#/events/sample-league/rounds?show=match:14", "dialog table"],
  ["#/events/sample-league/rounds?view=cards", "table"],
  ["#/events/sample-league/prizes", "table"],
  ["#/events/sample-league/chances", "table"],
  ["#/new", "textarea"],
  ["#/publish", ".empty"],
  ["#/publish?events=sample-open", "iframe"],
  ["#/ratings", "form"],
  ["#/ratings/sample-county/list", "table"],
  ["#/ratings/sample-county/list?show=person:ashby-dev", "dialog .chart"],
  ["#/ratings/sample-county/events?show=event:2026-10-10-wessex-congress-2026", "dialog .entries"],
  ["#/ratings/sample-county/people", ".pairs li"],
  ["#/ratings/sample-county/checks", "table"],
  ["#/ratings/sample-county/rules", "option[value=dwz] >> xpath=.."],
  ["#/ratings/sample-county/prediction", "table"],
  ["#/events/sample-open/players?open=book", "dialog .ticks"],
  ["#/calculator?rating=1720&beat=1650&system=fide", "table"],
  ["#/compare", ".questions"],
  ["#/compare?event=sample-open&replays=50", "text=Done:"],
  ["#/compare?event=sample-open&aim=even&fund=£500&replays=50", "text=Done:"],
  ["#/", ".jobs"],
  ["#/help", "article h1"],
  ["#/help/first-congress", "img"],
  ["#/nowhere", ".empty"],
];

/** @type {Record<string, import("playwright-core").BrowserContextOptions>} */
const DEVICES = {
  "a light desktop": { viewport: { width: 1400, height: 900 }, colorScheme: "light" },
  "a dark desktop": { viewport: { width: 1400, height: 900 }, colorScheme: "dark" },
  "a dark phone": { ...PHONE, colorScheme: "dark" },
};

for (const [name, device] of Object.entries(DEVICES)) {
  appTest(
    `every view fits ${name}, with no serious finding of axe`,
    async (page) => {
      for (const [address, complete] of VIEWS) {
        await visit(page, address);
        await page.locator(complete).first().waitFor();
        await page.locator(".waiting").waitFor({ state: "detached" });
        await assertFits(page);
        await assertAccessible(page);
      }
    },
    device,
  );

  appTest(
    `a downloaded crosstable stands alone on ${name}`,
    async (page) => {
      await visit(page, "#/events/sample-open/crosstable");
      const { text } = await download(page, "html");
      const alone = await page.context().newPage();
      alone.on("request", (request) => assert.fail(`it asked for ${request.url()}`));
      await alone.setContent(text);
      await assertFits(alone);
      await assertAccessible(alone);

      const links = await alone.locator("td a").evaluateAll((links) =>
        links.map((link) => {
          const row = document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
          return [link.textContent, row?.firstElementChild?.textContent].map((it) =>
            parseInt(it ?? "", 10),
          );
        }),
      );
      assert.equal(links.length, 190);
      for (const [opponent, row] of links) assert.equal(row, opponent);
    },
    device,
  );
}

appTest("each sample is one click from a finished result", async (page) => {
  for (const sample of [0, 1, 2, 3, 4, 5, 6]) {
    await visit(page);
    await page.locator(".sample, .samples a").nth(sample).click();
    await page.locator(".report > figure, .workshop iframe").first().waitFor();
    assert.equal(await page.getByRole("alert").count(), 0);
  }
});
