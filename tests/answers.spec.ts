import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { begin, button, downloadedEvents, jsonLines, listedIds, load, onDisk, open, openId, row, saved, stored } from "./support/desk.ts";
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
  "large.jsonl": jsonLines([{ id: "mixed", judge: "large", verdict: "WRONG", rationale: "It ends at Kiel." }]),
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

test("the page and the command line agree, and export one residue", async ({ page }) => {
  await begin(page, ANSWERS);
  const [answers, residue] = [await onDisk(ANSWERS), test.info().outputPath("residue.jsonl")];
  for (const line of groundsheet(["grade", ...answers, "--json", "--residue", residue]).trim().split("\n")) {
    const { id, verdict, rationale } = JSON.parse(line) as { id: string; verdict: string; rationale: string };
    await open(page, id);
    await expect(page.locator(".ruling")).toContainText(verdict + rationale);
  }
  expect(await saved(page, "Export residue")).toEqual(await readFile(residue));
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
  expect(compared).toMatchObject({ compared: 2, agreed: 1 });
});

test("a label stops counting when its record changes", async ({ page }) => {
  await begin(page, { "answers.jsonl": jsonLines([record("only", "In 1895.")]) });
  await page.keyboard.press("1");
  await expect(row(page, "only")).toHaveAttribute("data-label", "CORRECT_GROUNDED");
  const buffer = Buffer.from(jsonLines([record("only", "It was 1895.")]));
  await page.locator("input[type=file]").setInputFiles({ name: "answers.jsonl", mimeType: "text/plain", buffer });
  await expect(row(page, "only")).not.toHaveAttribute("data-label");
  await button(page, "They still hold").click();
  await expect(row(page, "only")).toHaveAttribute("data-label", "CORRECT_GROUNDED");
});

test("another judge's verdicts load back, and disagreements show both rationales", async ({ page }) => {
  await begin(page, ANSWERS);
  await load(page, LARGE);
  await expect(page.getByText("It ends at Kiel.")).toBeVisible();
  await page.keyboard.press("j");
  await button(page, "Disagreements").click();
  await expect(page.locator(".example")).toContainText(/lacks “Hamburg”.*It ends at Kiel/);
  await expectAccessible(page);
  await button(page, "mixed").click();
  await expect(openId(page)).toHaveText("mixed");
});

test("a blind rater sees a verdict only after labelling", async ({ page }) => {
  await begin(page, { ...ANSWERS, ...LARGE });
  await page.getByRole("checkbox", { name: "Blind" }).check();
  await expect(listedIds(page)).toHaveText(["right", "wrong", "mixed", "declined"]);
  await open(page, "mixed");
  await expect(page.locator(".judge, mark")).toHaveCount(0);
  await expect(button(page, "Disagreements")).toBeDisabled();
  await page.keyboard.press("2");
  await open(page, "mixed");
  await expect(page.locator(".judge")).toHaveCount(2);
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
  await page.keyboard.press("1");
  await open(page, "right");
  await page.keyboard.press("1");
  await expect(openId(page)).toHaveText("wrong");
  await page.keyboard.press("1");
  await page.keyboard.press("u");
  await expect(page.getByText("will be recorded as sighted")).toBeVisible();
  await page.keyboard.press("2");
  expect(await blindness(page)).toEqual([["right", true], ["wrong", true], ["wrong", false]]);
});
