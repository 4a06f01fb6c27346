import assert from "node:assert/strict";
import {
  appTest,
  assertAccessible,
  assertFits,
  choose,
  PHONE,
  press,
  visit,
} from "./support/app.js";
import {
  detail,
  downloadSubmission,
  fillDetails,
  OFFICERS,
  offered,
  openSubmission,
  refusedSubmission,
  sendTo,
  submitTo,
} from "./support/submitting.js";

const CONGRESS = `event,section,place,time control,round,date,white,white ECF code,white FIDE ID,black,black ECF code,black FIDE ID,result
Wells,Open,Wells,90+30,1,2026-11-07,"Archer, Ann",123456A,400001,"Bäker, Ben",000001C,400002,1-0
Wells,Open,Wells,90+30,2,2026-11-08,"Bäker, Ben",000001C,400002,"Archer, Ann",123456A,400001,0-1
Wells,Minor,Wells,90+30,1,2026-11-08,"Cole, Cy",000002E,400003,"Dale, Di",000003G,,0-1
`;

/**
 * @param {import("playwright-core").Page} page
 * @param {string} games
 */
async function openForm(page, games, name = "Wells") {
  await visit(page);
  await choose(page, "games.csv", games);
  await visit(page, "#/events");
  await page.getByRole("main").getByRole("link", { name }).first().click();
  await openSubmission(page);
}

appTest("one congress gives the ECF’s file and FIDE’s, each with its own ids", async (page) => {
  await openForm(page, CONGRESS);
  await offered(page, "Time control", "90+30");
  await assertAccessible(page);
  const ecf = await submitTo(page, "The ECF", { "Event code": "W1", ...OFFICERS });
  assert.match(ecf.files["wells.txt"], /#MINUTES FOR GAME=90\r\n#SECONDS PER MOVE=30/);
  assert.match(ecf.files["wells.txt"], /#ECF CODE=123456A#NAME=Archer, Ann#FIDE NO=400001/);
  assert.equal(ecf.files["wells.txt"].match(/#SECTION RESULTS/g)?.length, 2);
  assert.match(ecf.said, /Bäker, Ben → Baker, Ben/);

  await sendTo(page, "FIDE");
  const arbiter = { "Chief arbiter": "Ann Marlow", "Chief arbiter’s FIDE ID": "412345" };
  await fillDetails(page, { ...arbiter, Federation: "ENG", Minor: true });
  assert.match(await refusedSubmission(page), /no FIDE ID:\s+Dale, Di\s+FIDE needs one/);
  await fillDetails(page, { Minor: false });
  const fide = await downloadSubmission(page);
  assert.match(fide.files["wells-open.trf"], /^102 Ann Marlow \(412345\)/m);
  assert.match(fide.files["wells-open.trf"], /^001 .*Archer, Ann +400001 /m);
  assert.match(fide.said, /not sent to FIDE:\s+Minor/);
  await assertAccessible(page);
});

appTest("the details and the number are remembered, and only a change raises it", async (page) => {
  await openForm(page, CONGRESS);
  await fillDetails(page, { "Event code": "W1" });
  assert.match(await refusedSubmission(page), /“Treasurer” is missing/);
  await fillDetails(page, OFFICERS);
  await page.getByRole("button", { name: "Check and download" }).dblclick();
  await page.getByText("Nothing has changed since submission 1").waitFor();

  await page.reload();
  await openSubmission(page);
  await offered(page, "Event code", "W1");
  assert.match((await downloadSubmission(page)).files["wells.txt"], /INDEX=1\r/);
  await fillDetails(page, { Treasurer: "Cy Tennant" });
  await offered(page, "Submission number", "2");
  assert.match((await downloadSubmission(page)).files["wells.txt"], /INDEX=2\r/);

  await openForm(page, CONGRESS.replaceAll("Wells", "Yeovil").replaceAll("2026", "2025"), "Yeovil");
  await offered(page, "Treasurer", "Cy Tennant");
  assert.equal(await detail(page, "Event code").inputValue(), "");
  assert.equal(await detail(page, "Submission number").inputValue(), "1");
});

appTest(
  "sections with different time controls have a file and a code each",
  async (page) => {
    await openForm(page, CONGRESS.replace("Minor,Wells,90+30", "Minor,Wells,60 min"));
    await fillDetails(page, { "Event code (Open)": "W1", ...OFFICERS });
    assert.match(await refusedSubmission(page), /“Event code \(Minor\)” is missing\. Sections/);
    await assertFits(page);
    await fillDetails(page, { "Event code (Minor)": "W2" });
    const { files } = await downloadSubmission(page, 2);
    assert.match(files["wells-open.txt"], /CODE=W1.*FOR GAME=90/s);
    assert.match(files["wells-minor.txt"], /CODE=W2.*FOR GAME=60/s);
  },
  PHONE,
);

appTest(
  "a rating list remembers a submission, and its county codes are not FIDE’s",
  async (page) => {
    await visit(page, "#/ratings/sample-county/events?show=event:2026-10-10-wessex-congress-2026");
    await page.getByText("Send it to a federation").click();
    await sendTo(page, "FIDE");
    const faults = await refusedSubmission(page);
    assert.match(faults, /These players have no FIDE ID/);
    assert.doesNotMatch(faults, /--set|codes=/);

    const details = {
      "Event code": "WX1",
      "Time control": "90",
      "Club code for new players": "4XYZ",
    };
    await submitTo(page, "The ECF", { ...details, ...OFFICERS });
    await page.getByText("The details of the ECF submission are saved").waitFor();
    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await page.getByText("Send it to a federation").click();
    await offered(page, "Event code", "WX1");
    await press(page, "Check and download");
    await page.getByText("“wessex-congress-2026.txt” is in your downloads.").waitFor();
  },
);
