// Markup, a formula and the end of a script, in every field, must stay text wherever it goes.
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import * as desk from "./support/desk.ts";
import { begin, button, jsonLines, openId } from "./support/desk.ts";
import { expect, test } from "./support/index.ts";

const planted = (field: string) => `=1+1 </script><img class=planted src=x> ${"```"} [${field}](x)`;
const ID = planted("id");
const SESSION_FIELDS = ["objective", "success_criterion", "skill", "outcome", "submission", "expected"];
const STEP_FIELDS = ["command", "full_output", "prose", "user"];
const SHOWN = [...SESSION_FIELDS, ...STEP_FIELDS, "id", "anchor", "judge", "dimension", "reasoning", "header", "cell", "rater", "note"];
const plant = (fields: string[]) => Object.fromEntries(fields.map((field) => [field, planted(field)]));

const FILES: desk.Files = {
  "study.jsonl": jsonLines([
    { id: ID, ...plant([...SESSION_FIELDS, "system"]), anchors: [planted("anchor")], steps: [plant(STEP_FIELDS)] },
    { session_id: ID, ...plant(["judge", "reasoning"]), dimensions: { [planted("dimension")]: 3 }, deciding_evidence: [planted("full_output")] },
  ]),
  "benchmark.csv": `session_id,${planted("header")}\n${ID},${planted("cell")}\n`,
  "labels.csv": `session_id,rater,label,note\n${ID},${planted("rater")},pass,${planted("note")}\n`,
};

async function expectInert(page: Page): Promise<void> {
  await expect(openId(page)).toHaveText(ID);
  await button(page, "System prompt").click();
  await button(page, "Scores and policies").click();
  for (const field of [...SHOWN, "system"]) await expect(page.locator("main")).toContainText(planted(field));
  await expect(page.locator(".planted")).toHaveCount(0);
}

test("planted text stays text in the page, a link, a pack and each download", async ({ page, browser }) => {
  await begin(page, FILES);
  await expectInert(page);
  await desk.label(page, ID, "fail");
  for (const name of [/^Report/, /^Disputes/, /^Files/]) {
    await page.getByRole("button", { name }).click();
    await expect(page.locator("main h2").first()).toBeVisible();
    await expect(page.locator(".planted")).toHaveCount(0);
  }
  expect((await desk.downloadedEvents(page)).map(({ session_id }) => session_id)).toEqual([ID, ID, ID]);

  await button(page, "Export…").click();
  for (const name of ["Labels CSV", "Benchmark CSV"]) {
    const table = (await desk.saved(page, name)).toString();
    expect(table).toContain(`'${ID}`);
    expect(table).not.toMatch(/(^|,)"?=/m);
  }
  const markdown = desk.onlyMember(await desk.saved(page, "Markdown worksheets"));
  const outsideCode = markdown.replace(/^ *(`{4,}).*\n[^]*?^ *\1$/gm, "");
  expect(markdown).toContain(planted("full_output"));
  expect(outsideCode).not.toMatch(/(?<!\\)(<img|<\/script|```|\]\(x\))/);

  const [pack] = await desk.onDisk({ "pack.html": await desk.saved(page, "Save as one file") });
  await page.keyboard.press("Escape");
  await button(page, "Copy link").click();
  for (const address of [await page.getByLabel("Link", { exact: true }).inputValue(), pathToFileURL(pack!).href]) {
    const recipient = await browser.newPage();
    await recipient.goto(address);
    await expectInert(recipient);
    await recipient.close();
  }
});
