import assert from "node:assert/strict";
import { test } from "node:test";
import {
  appTest,
  done,
  download,
  openEvent,
  openTab,
  press,
  rowsOf,
  visit,
} from "./support/app.js";
import { boards, create, pair, saveAs } from "./support/arbiter.js";
import { wallchart } from "./support/command.js";
import { OPEN } from "./support/events.js";
import { LATER_BUILD, openSite, replaced, withLaterBuild } from "./support/site.js";

/** @param {import("playwright-core").Page} page */
async function untilInstalled(page) {
  await visit(page);
  await page.evaluate(async () => {
    while (!navigator.serviceWorker.controller) await new Promise((go) => setTimeout(go, 50));
  });
}

appTest(
  "after one visit an event is run, saved and published offline",
  async (page) => {
    await untilInstalled(page);
    const devtools = await page.context().newCDPSession(page);
    const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
    // Every profile of these tests is a private one.
    assert.deepEqual(
      installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
      [],
    );

    await page.context().setOffline(true);
    await replaced({ "*": "" }, async () => {
      await page.reload();
      await create(page, 6, { "Pairing system": "dubov" });
      await openTab(page, "Pairings");
      await pair(page, 1);
      await page.keyboard.type("105");
      await page.reload();
      assert.equal((await boards(page)).length, 3);
      assert.match(
        wallchart("check", await saveAs(page, "TRF 2026")),
        /Dubov .* the same pairings/,
      );
      await visit(page, "#/publish");
      await page.frameLocator("iframe").getByText("Winter Cup").first().waitFor();
    });
  },
  { serviceWorkers: "allow" },
);

appTest(
  "a new version waits until the work in hand is closed",
  async (page) => {
    await untilInstalled(page);
    const worker = await (await page.request.get("offline.js")).text();
    const later = {
      "offline.js": worker.replace(/VERSION = "/, "$&later"),
      "": '<title>Later</title><link rel="icon" href="data:,">',
    };
    await replaced(later, async () => {
      await page.evaluate(async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        while (!registration.waiting) await new Promise((go) => setTimeout(go, 50));
      });
      await page.reload();
      await visit(page, "#/events/sample-open/ratings");
      assert.equal((await rowsOf(page)).length, 40);

      const [address, context] = [page.url(), page.context()];
      const activated = context.serviceWorkers().at(0)?.waitForEvent("close");
      await page.close();
      await activated;
      const next = await context.newPage();
      await next.goto(address);
      assert.equal(await next.title(), "Later");
    });
  },
  { serviceWorkers: "allow" },
);

/** @param {import("playwright-core").Page} page */
const buildOf = async (page) => (await page.locator("#start").getAttribute("src"))?.split("/")[0];

appTest(
  "a new version says that it is ready, and is taken without losing work",
  async (page) => {
    await untilInstalled(page);
    await create(page, 4);
    await openTab(page, "Pairings");
    await pair(page, 1);
    const behind = await page.context().newPage();
    await visit(behind);
    const notice = "A new version of Wallchart is ready";
    assert.equal(await page.getByText(notice).isVisible(), false);

    await withLaterBuild(async () => {
      await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
      await page.getByText(notice).waitFor();
      await page.locator(".entry").first().press("1");
      await Promise.all([page.waitForEvent("load"), press(page, "Use the new version")]);
      assert.equal(await buildOf(page), LATER_BUILD);
      assert.match((await boards(page))[0], /1–0/);
      assert.equal(await page.getByText(notice).isVisible(), false);

      // The other tab has fetched no worker yet, and the server has none of its build.
      await behind.getByText(notice).waitFor();
      await visit(behind, "#/events/sample-open/ratings");
      assert.equal((await rowsOf(behind)).length, 40);
      assert.notEqual(await buildOf(behind), LATER_BUILD);
    });
  },
  { serviceWorkers: "allow" },
);

appTest(
  "after Shift-reload a new page uses only the programs of its own build",
  async (page) => {
    await untilInstalled(page);
    await withLaterBuild(async () => {
      /** @type {string[]} */
      const programs = [];
      page.on("request", (request) => programs.push(request.url()));
      const devtools = await page.context().newCDPSession(page);
      const reloading = devtools.send("Page.reload", { ignoreCache: true });
      await Promise.all([page.waitForEvent("load"), reloading]);
      await visit(page, "#/events/sample-open/fairness");
      await page.locator(".report table:visible").first().waitFor();
      for (const name of ["split_compute.bin", "split_pages.bin"]) {
        const folders = programs.filter((url) => url.endsWith(name));
        assert.deepEqual([...new Set(folders.map((url) => url.split("/").at(-2)))], [LATER_BUILD]);
      }

      // An ordinary reload does not go back to the old build.
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      await page.reload();
      assert.equal(await buildOf(page), LATER_BUILD);
    });
  },
  { serviceWorkers: "allow" },
);

appTest("the security policy allows no other host and no inline script", async (page) => {
  await visit(page);
  const policy = await page.locator("[http-equiv=Content-Security-Policy]").getAttribute("content");
  assert.match(policy ?? "", /^default-src 'self'; script-src 'self' 'wasm-unsafe-eval';/);
  assert.doesNotMatch(policy ?? "", /http|\*/);
});

test("the security policy binds the workers too", async (context) => {
  const site = await openSite();
  context.after(() => site.close());
  const page = await site.browser.newPage({ baseURL: site.url, serviceWorkers: "block" });
  await visit(page, "#/events/sample-open/ratings");
  await page.locator("table").first().waitFor();
  // The test's own server under its other name is another host to the page.
  const elsewhere = site.url.replace("127.0.0.1", "localhost");
  assert.equal((await page.request.get(elsewhere)).ok(), true);
  const reaches = (/** @type {string} */ url) =>
    fetch(url, { mode: "no-cors" }).then(Boolean, () => false);
  const worker = page.workers().at(-1);
  assert.equal(await worker?.evaluate(reaches, site.url), true);
  assert.equal(await worker?.evaluate(reaches, elsewhere), false);
});

appTest("when the app stops, it says so and the events can be downloaded", async (page) => {
  await openEvent(page, OPEN);
  await page.reload();
  const { text } = await download(page, "csv");
  await page.evaluate(() => {
    dispatchEvent(new ErrorEvent("error", { error: new WebAssembly.RuntimeError("unreachable") }));
  });
  const notice = page.getByRole("alert").filter({ hasText: "Wallchart has stopped" });
  const arrival = page.waitForEvent("download");
  await notice.getByRole("link", { name: /\.json$/ }).click();
  assert.equal(wallchart("standings", await (await arrival).path(), "--format", "csv"), text);
});

appTest(
  "a change that could not be saved outlasts the arrival of the other pages",
  async (page) => {
    await page.addInitScript(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("The disk is full", "QuotaExceededError");
      };
    });
    await openEvent(page, OPEN);
    await page.getByText("could not be saved").waitFor();
    await openTab(page, "Pairings");
    await page.locator(".entry").first().press("w");
    await done(page, "1F–0F");
  },
);

appTest("a player is found from any page, by keyboard and without accents", async (page) => {
  await openEvent(page, "games.csv", "white,black,result\nZoë Köln,Ann Ashby,1-0\n");
  await visit(page, "#/ratings/sample-county/list");
  await page.getByRole("link", { name: "Ashby, Dev" }).waitFor();
  await page.keyboard.press("/");
  await page.keyboard.type("ashby");
  await page.getByRole("search").getByRole("link", { name: "rating list" }).first().waitFor();
  await page.getByRole("searchbox", { name: "Name", exact: true }).fill("koln zoe");
  await page.keyboard.press("Enter");
  await page.getByRole("dialog", { name: "Zoë Köln" }).waitFor();
  await page.goBack();
  await page.getByRole("button", { name: "Download the rating list’s file" }).waitFor();
});
