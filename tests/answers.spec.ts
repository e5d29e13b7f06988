import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { STUDY, begin, button, downloadedEvents, jsonLines, listedIds, load, onDisk, open, openId, row, saved, stored } from "./support/desk.ts";
import { expect, expectAccessible, groundsheet, test } from "./support/index.ts";

const gold = "Kiel Canal\nThe canal opened in 1895. It links the North Sea with the Baltic. <b onclick=x>Ships</b> pay a toll.";
const record = (id: string, answer: string) => ({ id, question: "When did the Kiel Canal open?", answer, gold });
const ANSWERS = {
  "answers.jsonl": jsonLines([
    record("right", "In 1895."),
    record("wrong", "<img src=x onerror=alert(1)> In 1914."),
    record("mixed", "It opened in 1895. It links the North Sea with the Baltic at Hamburg."),
    record("declined", "I don't know."),
  ]),
};
const LARGE = {
  "large.jsonl": jsonLines([
    { id: "mixed", judge: "large", verdict: "WRONG", rationale: "It ends at Kiel." },
    { id: "wrong", judge: "large", verdict: "CORRECT_GROUNDED", rationale: "It was widened then." },
  ]),
};

test("the residue comes first, with its rule and highlights", async ({ page }) => {
  await begin(page, ANSWERS);
  await expect(listedIds(page)).toHaveText(["mixed", "wrong", "right", "declined"]);
  await expect(page.locator(".ruling")).toContainText(/Undecided · JUDGE_ERROR.*Hamburg.*Rule hybrid\. No model was used/);
  await expect(page.locator("mark.unsourced")).toHaveText("Hamburg");
  await expect(page.getByRole("region", { name: "Source" }).locator("mark").first()).toHaveText("opened in 1895");
  await expectAccessible(page);

  await page.keyboard.press("j");
  await expect(page.locator(".marked").first()).toContainText("<img src=x onerror=alert(1)>");
  await expect(page.locator(".marked img, .marked b")).toHaveCount(0);
  await page.getByRole("button", { name: "Abstained 1" }).click();
  await expect(listedIds(page)).toHaveText(["declined"]);
});

test("the page and the command line agree, and export the same files", async ({ page }) => {
  await begin(page, ANSWERS);
  const answers = await onDisk(ANSWERS);
  const [residue, verdicts] = [test.info().outputPath("residue.jsonl"), test.info().outputPath("verdicts.csv")];
  for (const line of groundsheet(["grade", ...answers, "--json", "--residue", residue, "--verdicts", verdicts]).trim().split("\n")) {
    const { id, verdict, rationale } = JSON.parse(line) as { id: string; verdict: string; rationale: string };
    await open(page, id);
    await expect(page.locator(".ruling")).toContainText(verdict + rationale);
  }
  expect(await saved(page, "Export residue")).toEqual(await readFile(residue));
  expect(await saved(page, "Export verdicts")).toEqual(await readFile(verdicts));
});

test("a labelled answer leaves the residue, and nothing empty is offered", async ({ page }) => {
  await begin(page, ANSWERS);
  await button(page, "Export…").click();
  await expect(page.locator(".exports button")).toHaveText(["Final verdicts CSV"]);
  await page.keyboard.press("Escape");
  await expect(button(page, "Undecided 1")).toBeVisible();
  await page.keyboard.press("2");
  await expect(row(page, "mixed")).toContainText("Wrong, by a");
  await expect(page.getByText("1 of 4 labelled")).toBeVisible();
  await expect(button(page, "Wrong 2")).toBeVisible();
  await expect(button(page, "Export residue")).toBeHidden();
  expect((await saved(page, "Export verdicts")).toString()).toContain("mixed,WRONG,human,a,JUDGE_ERROR,hybrid");
  await button(page, "Disagreements").click();
  await expect(page.getByText("No answer is decided by both")).toBeVisible();
});

test("raters who differ on an answer settle it under Disputes", async ({ page }) => {
  await begin(page, ANSWERS);
  await page.keyboard.press("2");
  await load(page, { "labels.csv": "session_id,rater,label\nmixed,b,CORRECT_GROUNDED\n" });
  await expect(button(page, "Undecided 1")).toBeVisible();
  await button(page, "Disputes 1").click();
  await button(page, "Settle as Fabricated").click();
  await button(page, "mixed").click();
  await expect(openId(page)).toHaveText("mixed");
  await expect(row(page, "mixed")).toContainText("Fabricated, by a");
});

test("sessions and answers of one study each keep their tab", async ({ page }) => {
  await begin(page, { ...STUDY, ...ANSWERS });
  await expect(listedIds(page)).toHaveCount(3);
  await button(page, "Answers").click();
  await expect(listedIds(page)).toHaveCount(4);
  await page.keyboard.press("j");
  await expect(openId(page)).toHaveText("wrong");
  await stored(page);
  await page.reload();
  await expect(openId(page)).toHaveText("wrong");
  await page.goBack();
  await page.goBack();
  await expect(openId(page)).toHaveText("echo");
});

test("labels by keyboard can be undone, survive a reload and reach the command line", async ({ page }) => {
  await begin(page, ANSWERS);
  await page.keyboard.press("3");
  await expect(openId(page)).toHaveText("wrong");
  await page.keyboard.press("1");
  await expect(row(page, "wrong")).toHaveAttribute("data-label", "CORRECT_GROUNDED");
  await page.keyboard.press("u");
  await expect(openId(page)).toHaveText("wrong");
  await page.keyboard.press("2");
  await stored(page);
  await page.reload();
  await expect(row(page, "mixed")).toHaveAttribute("data-label", "FABRICATED");
  await expect(row(page, "wrong")).toHaveAttribute("data-label", "WRONG");

  const files = await onDisk({ ...ANSWERS, "labels.json": await saved(page, "Download") });
  const compared = JSON.parse(groundsheet(["grade", ...files, "--reference", "human", "--json"])) as object;
  expect(compared).toMatchObject({ compared: 1, agreed: 1, undecided: 1 });
});

test("a label stops counting when its record changes", async ({ page }) => {
  await begin(page, { "answers.jsonl": jsonLines([record("only", "In 1895.")]) });
  await page.keyboard.press("1");
  await expect(row(page, "only")).toHaveAttribute("data-label", "CORRECT_GROUNDED");
  const buffer = Buffer.from(jsonLines([record("only", "It was 1895.")]));
  await page.locator("input[type=file]").setInputFiles({ name: "answers.jsonl", mimeType: "text/plain", buffer });
  await expect(row(page, "only")).not.toHaveAttribute("data-label");
  await expect(page.getByText("1 answer changed after being labelled")).toBeVisible();
  await button(page, "They still hold").click();
  await expect(row(page, "only")).toHaveAttribute("data-label", "CORRECT_GROUNDED");
});

test("another judge's verdicts load back, and disagreements show both rationales", async ({ page }) => {
  await begin(page, ANSWERS);
  await load(page, LARGE);
  await expect(page.getByText("It ends at Kiel.")).toBeVisible();
  await expect(row(page, "mixed")).toContainText("Wrong, by large");
  await button(page, "Disagreements").click();
  await expect(page.locator(".example")).toContainText(/is not in the source.*It was widened then/);
  await expectAccessible(page);
  await button(page, "1 answer: code judge Undecided, large Wrong").click();
  await expect(listedIds(page)).toHaveText(["mixed"]);
  await page.goBack();
  await button(page, "wrong").click();
  await expect(openId(page)).toHaveText("wrong");
  await expect(listedIds(page)).toHaveCount(4);
  await page.goBack();
  await expect(page.locator(".verdict-matrix")).toBeVisible();
});

test("a blind rater sees a verdict only after labelling", async ({ page }) => {
  await begin(page, { ...ANSWERS, ...LARGE });
  await page.getByRole("checkbox", { name: "Blind" }).check();
  await expect(page.locator(".row-status")).toHaveText(Array(4).fill("Blind"));
  await open(page, "mixed");
  await expect(page.locator(".judge, mark")).toHaveCount(0);
  await expect(button(page, "Export verdicts")).toBeHidden();
  await page.keyboard.press("2");
  await open(page, "mixed");
  await expect(page.locator(".judge")).toHaveCount(2);
  await button(page, "Disagreements").click();
  await expect(page.getByText("This leaves out 3 blind answers")).toBeVisible();
});

async function blindness(page: Page): Promise<[string, boolean][]> {
  const labels = (await downloadedEvents(page)).filter(({ action }) => action.label);
  return labels.map(({ session_id, action }) => [session_id, (action.label as { blind: boolean }).blind]);
}

test("once the list has shown the verdicts, no label is blind, even after a reload", async ({ page }) => {
  await begin(page, ANSWERS);
  await page.getByRole("checkbox", { name: "Blind" }).check();
  await expect(page.getByText("will be recorded as sighted")).toBeVisible();
  await page.keyboard.press("2");
  await stored(page);
  await page.reload();
  await open(page, "wrong");
  await page.keyboard.press("2");
  expect(await blindness(page)).toEqual([["mixed", false], ["wrong", false]]);
});

test("a label is blind until its verdict has been revealed, and a repeat does not change that", async ({ page }) => {
  await begin(page, ANSWERS, "./#rater=a&blind=all");
  for (const id of ["right", "right"]) {
    await open(page, id);
    await page.keyboard.press("1");
    await expect(openId(page)).not.toHaveText(id);
  }
  await open(page, "wrong");
  await page.keyboard.press("1");
  await page.keyboard.press("u");
  await expect(page.getByText("will be recorded as sighted")).toBeVisible();
  await page.keyboard.press("2");
  expect(await blindness(page)).toEqual([["right", true], ["wrong", true], ["wrong", false]]);
});

test("version 1’s mark that the list was seen still makes a label sighted", async ({ page }) => {
  await begin(page, ANSWERS, "./#rater=a&blind=all");
  await stored(page);
  const study = decodeURIComponent(/stored=([^&]+)/.exec(page.url())![1]!);
  await page.evaluate(async (work) => {
    const opening = indexedDB.open("groundsheet");
    await new Promise((done) => (opening.onsuccess = done));
    const records = opening.result.transaction("records", "readwrite").objectStore("records");
    records.put([JSON.stringify([work, false])], ["work", "", JSON.stringify(work)]);
  }, { seen: { rater: "a", content_hash: `answers of ${study}` } });
  await stored(page);
  await page.reload();
  await expect(page.getByText("will be recorded as sighted")).toBeVisible();
});
