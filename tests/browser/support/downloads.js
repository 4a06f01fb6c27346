// What a first visit costs, counted at the server: a page's own count would miss its workers.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as wait } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { inProject, setting } from "./site.js";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
const PIECE = 8000;

/**
 * A host that gzips, on one line that all downloads share.
 * @param {number} bitsASecond
 */
async function meteredHost(bitsASecond) {
  /** @type {{ path: string, bytes: number }[]} */
  const sent = [];
  let freeAt = 0;
  const server = createServer(async (request, response) => {
    const path = request.url === "/" ? "index.html" : (request.url ?? "").slice(1);
    // Nothing changes while this host lives.
    if (request.headers["if-none-match"]) return void response.writeHead(304).end();
    const body = gzipSync(readFileSync(join(setting("WALLCHART_APP"), path)));
    sent.push({ path, bytes: body.length });
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, "content-encoding": "gzip", etag: '"1"' });
    for (let at = 0; at < body.length; at += PIECE) {
      const piece = body.subarray(at, at + PIECE);
      freeAt = Math.max(freeAt, performance.now() - 5) + (8000 * piece.length) / bitsASecond;
      await wait(Math.max(0, freeAt - performance.now()));
      response.write(piece);
    }
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}/`, sent, close: () => server.close() };
}

/**
 * Opens the app in a new profile, imports a file as soon as it can, and waits for the offline copy.
 * @param {import("playwright-core").Browser} browser
 * @param {string} file from the project's root
 */
export async function firstVisit(browser, file, bitsASecond = Infinity) {
  const [host, page] = await Promise.all([meteredHost(bitsASecond), browser.newPage()]);
  page.setDefaultTimeout(120_000);
  const start = performance.now();
  await page.goto(host.url, { waitUntil: "commit" });
  await page.locator("[data-import]").first().waitFor({ state: "attached" });
  const firstScreen = performance.now() - start;
  await page.getByRole("navigation", { name: "Main" }).waitFor();
  await page.locator("[data-import]").first().setInputFiles(inProject(file));
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Import/ })
    .click();
  await page.locator(".tabs ~ .report table").first().waitFor();
  const [standings, before] = [performance.now() - start, [...host.sent]];
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.close();
  host.close();

  const kilobytes = (/** @type {typeof before} */ files) =>
    Math.round(files.reduce((sum, { bytes }) => sum + bytes, 0) / 1000);
  // A slow test may have idled for long enough to begin the offline copy.
  const offline = host.sent.findIndex(({ path }) => path.endsWith("updates.js"));
  return {
    seconds: { firstScreen: firstScreen / 1000, standings: standings / 1000 },
    kilobytes: { standings: kilobytes(before.slice(0, offline)), all: kilobytes(host.sent) },
    beforeTheOfflineCopy: host.sent.slice(0, offline).map(({ path }) => path),
  };
}
