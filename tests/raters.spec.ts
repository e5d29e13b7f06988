import * as desk from "./support/desk.ts";
import { STUDY, begin, button, row } from "./support/desk.ts";
import { expect, expectAccessible, groundsheet, test } from "./support/index.ts";

test("two raters merge in any order, and settle their dispute", async ({ page, browser, site }) => {
  const colleague = await browser.newPage();
  await begin(colleague, STUDY, `${site.url}#rater=b`);
  await desk.label(colleague, "split", "fail");
  await desk.label(colleague, "sound", "pass");
  const theirs = await desk.saved(colleague, "Download");
  await begin(page);
  await desk.label(page, "split", "pass");
  const mine = await desk.saved(page, "Download");

  await desk.load(colleague, { "adjudication.json": mine });
  await desk.load(page, { "adjudication.json": theirs });
  await desk.load(page, { "again.json": theirs, "mine.json": mine });
  for (const rater of [page, colleague]) await expect(button(rater, "Disputes 1")).toBeVisible();
  expect(await desk.saved(page, "Download")).toEqual(await desk.saved(colleague, "Download"));
  await expect(row(page, "sound")).not.toHaveAttribute("data-label");
  await colleague.close();

  await button(page, "Disputes 1").click();
  await page.getByLabel("Why").fill("it only warmed up");
  await button(page, "Settle as fail").click();
  await expect(page.getByRole("heading", { name: "0 open disputes" })).toBeVisible();
  await button(page, "History").click();
  await expect(page.locator(".history li")).toContainText(["b labelled it fail", "a labelled it pass", "a settled it as fail"]);

  const files = await desk.onDisk({ ...STUDY, "final.json": await desk.saved(page, "Download") });
  const { judges } = JSON.parse(groundsheet(["report", "--json", "--reference", "human", ...files])) as { judges: object[] };
  expect(judges).toContainEqual(expect.objectContaining({ judge: "gold", policy: "strict", n: 2, false_passes: 1 }));
});

test("a labels CSV merges, and a colleague's doubt makes a session blind", async ({ page }) => {
  await begin(page);
  await desk.load(page, { "labels.csv": "session_id,rater,label,note\necho,a,FAIL,seen before\nsound,b,ambiguous,\n" });
  await expect(row(page, "echo")).toHaveAttribute("data-label", "fail");
  await expect(row(page, "sound")).toContainText("Blind");
});

test("a corrected labels CSV wins, also after a reload, and a merge can be taken back", async ({ page }) => {
  await begin(page);
  await desk.load(page, { "labels.csv": "session_id,rater,label\necho,a,pass\nsound,a,pass\n" });
  await expect(page.getByText("Merged labels.csv: 2 new labels by a.")).toBeVisible();
  await desk.load(page, { "labels.csv": "session_id,rater,label\necho,a,fail\n" });
  await expect(page.getByText("Those labels are withdrawn")).toBeVisible();
  await expectAccessible(page);
  await desk.stored(page);
  await page.reload();
  await expect(row(page, "echo")).toHaveAttribute("data-label", "fail");
  await expect(page.locator("[data-label]")).toHaveCount(1);

  await desk.load(page, { "wrong.csv": "session_id,rater,label\necho,b,pass\nelsewhere,b,fail\n" });
  await expect(button(page, "Disputes 1")).toBeVisible();
  await desk.notice(page, "Take back").click();
  await expect(button(page, "Disputes")).toBeVisible();
  expect(await desk.downloadedEvents(page)).toHaveLength(1);
});

test("a colleague of the same name is noticed and renamed", async ({ page, browser, site }) => {
  await begin(page, STUDY, "./#rater=Ann");
  await desk.label(page, "split", "fail");
  const colleague = await browser.newPage();
  await begin(colleague, STUDY, `${site.url}#rater=ann`);
  await desk.label(colleague, "split", "pass");
  await desk.load(page, { "adjudication.json": await desk.saved(colleague, "Download") });
  await colleague.close();
  await desk.notice(page, "Rename to “ann 2”").click();
  await expect(button(page, "Disputes 1")).toBeVisible();
  await button(page, "Files").click();
  await button(page, "Rename ann 2").click();
  await page.getByLabel("New name").fill("Annika");
  await expectAccessible(page);
  await button(page, "Rename").click();
  await desk.stored(page);
  await page.reload();
  await expect(button(page, "Disputes 1")).toBeVisible();
  expect((await desk.downloadedEvents(page)).map(({ rater }) => rater)).toEqual(["Ann", "Annika"]);
});

test("a rater renamed in a hosted file stays renamed", async ({ page, site }) => {
  const files = { ...STUDY, "labels.csv": "session_id,rater,label\necho,Ann,pass\n" };
  await page.goto(`./#rater=a&view=files&${Object.entries(files).map(([name, body]) => `src=${site.host(name, body)}`).join("&")}`);
  await button(page, "Rename Ann").click();
  await page.getByLabel("New name").fill("Annika");
  await button(page, "Rename").click();
  await expect(button(page, "Rename Annika")).toBeVisible();
  await desk.stored(page);
  await page.reload();
  await expect(button(page, "Rename Annika")).toBeVisible();
});
