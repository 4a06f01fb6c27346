import assert from "node:assert/strict";
import { test } from "node:test";
import { firstVisit } from "./support/downloads.js";
import { OPEN } from "./support/events.js";
import { launchBrowser } from "./support/site.js";

const skip = process.env.WALLCHART_QUICK_BUILD && "a quick build is not made to be small";

test("the first standings cost at most 1,200 KB, and the app 4,000", { skip }, async (context) => {
  const browser = await launchBrowser();
  context.after(() => browser.close());
  // On a line this slow, an offline copy that did not wait would come before the readers.
  const { kilobytes, beforeTheOfflineCopy } = await firstVisit(browser, OPEN, 8e6);
  assert.ok(beforeTheOfflineCopy.some((path) => path.endsWith("/split_read.bin")));
  assert.ok(kilobytes.standings <= 1200, `the first standings cost ${kilobytes.standings} KB`);
  assert.ok(kilobytes.all <= 4000, `the whole app costs ${kilobytes.all} KB`);
});
