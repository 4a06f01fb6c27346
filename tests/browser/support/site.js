// The built app on a local server, and a browser to open it in.

import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";
import sirv from "sirv";

/** Not the root, because the app must work under any path of a host. */
const PATH = "/some/club/";

/** @param {string} path from the project's root */
export const inProject = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** @param {string} name */
export function setting(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: run this through cargo xtask`);
  return value;
}

/** @type {Record<string, string>} */
let replacements = {};

/**
 * Runs some steps while the server has other content for some files. `*` is a server that is down.
 * @param {Record<string, string>} files
 * @param {() => Promise<void>} steps
 */
export async function replaced(files, steps) {
  replacements = files;
  await steps().finally(() => {
    replacements = {};
  });
}

/** The folder of the build's programs, and the name that it goes by during `withLaterBuild`. */
const ownBuild = () =>
  readdirSync(setting("WALLCHART_APP")).find((name) => /^build-/.test(name)) ?? "";
export const LATER_BUILD = "build-later";
let isLater = false;

/**
 * Runs some steps while the server has a later build of the app, and no longer has this one.
 * @param {() => Promise<void>} steps
 */
export async function withLaterBuild(steps) {
  const later = (/** @type {string} */ name) =>
    readFileSync(join(setting("WALLCHART_APP"), name), "utf8").replaceAll(
      ownBuild().replace("build-", ""),
      "later",
    );
  isLater = true;
  await replaced({ "": later("index.html"), "offline.js": later("offline.js") }, steps).finally(
    () => {
      isLater = false;
    },
  );
}

let downloads = "";

/** The folder in which Firefox saves files. */
export function firefoxDownloads() {
  downloads ||= mkdtempSync(join(tmpdir(), "wallchart-"));
  return downloads;
}

export const isFirefox = () => /firefox[^/\\]*$/i.test(setting("WALLCHART_BROWSER"));

/** An ordinary Firefox is driven by WebDriver BiDi, which Playwright calls `moz-firefox`. */
export function launchBrowser() {
  const executablePath = setting("WALLCHART_BROWSER");
  if (isFirefox()) {
    // Without a window it has no mouse, and the app would take it for a touch screen.
    const firefoxUserPrefs = { "ui.primaryPointerCapabilities": 6, "ui.allPointerCapabilities": 6 };
    const downloadsPath = firefoxDownloads();
    return firefox.launch({
      channel: "moz-firefox",
      executablePath,
      firefoxUserPrefs,
      downloadsPath,
    });
  }
  const args = ["--disable-gpu", "--disable-quic", "--disable-sync"];
  return chromium.launch({ executablePath, args });
}

export async function openSite() {
  const files = sirv(setting("WALLCHART_APP"), { etag: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(PATH)) return response.writeHead(404).end();
    const name = request.url.slice(PATH.length);
    if ("*" in replacements) return response.destroy();
    if (name in replacements) {
      const type = name.endsWith(".js") ? "text/javascript" : "text/html";
      return response.writeHead(200, { "content-type": type }).end(replacements[name]);
    }
    if (isLater && name.startsWith(ownBuild())) return response.writeHead(404).end();
    request.url = `/${name.replace(LATER_BUILD, ownBuild())}`;
    return files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const browser = await launchBrowser();
  return {
    url: `http://127.0.0.1:${port}${PATH}`,
    browser,
    async close() {
      await browser.close();
      server.close();
    },
  };
}
