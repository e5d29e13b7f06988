import { readFileSync } from "node:fs";
import path from "node:path";
import type { Locator, Page } from "@playwright/test";
import { begin, button, onDisk, jsonLines, label, listedIds, openId, saved, session, stored, verdict, type Files } from "./support/desk.ts";
import { expect, expectAccessible, groundsheet, root, test } from "./support/index.ts";

interface Manifest {
  blind_count: number;
  unvalidated_judge_admitted: boolean;
  sessions: { session_id: string; admitted: boolean; reason: string }[];
}

const answer = (page: Page): Locator => page.locator(".report-answer");
const finding = (page: Page): Locator => page.locator(".report-finding");
const setting = (page: Page, name: string): Locator => page.getByRole("complementary").getByLabel(name);
const table = (page: Page, name: string): Locator => page.getByRole("table", { name });

async function openReport(page: Page): Promise<void> {
  await button(page, "Report").click();
  await expect(answer(page)).toBeVisible();
}

async function unfold(page: Page, title: string): Promise<void> {
  await page.locator("summary").getByRole("heading", { name: title, exact: true }).click();
}

async function enter(page: Page, name: string, value: string): Promise<void> {
  await setting(page, name).fill(value);
  await page.keyboard.press("Enter");
}

async function savedCorpus(page: Page, title = "Sessions and manifest"): Promise<{ corpus: string; manifest: string }> {
  const files = ["corpus.jsonl", "corpus.manifest.json"].map(async (name) => {
    const download = await page.waitForEvent("download", (started) => started.suggestedFilename() === name);
    return readFileSync(await download.path(), "utf8");
  });
  await button(page, title).click();
  const [corpus = "", manifest = ""] = await Promise.all(files);
  return { corpus, manifest };
}

const idsIn = (corpus: string): string[] => corpus.split("\n").filter(Boolean).map((line) => (JSON.parse(line) as { id: string }).id);

test("from the demo, through labelling, to the report and the corpus", async ({ page }) => {
  await page.goto("./#demo&rater=a&blind=none");
  await openReport(page);
  await setting(page, "Reference").selectOption("human");
  await expect(finding(page)).toHaveText("No judge can be ranked: no session has a human label of pass or fail.");

  await button(page, "Worksheet").click();
  await page.locator("#search").fill("cron-07");
  await label(page, "cron-07", "pass");
  await page.locator("#search").fill("logs-01");
  await label(page, "logs-01", "fail");
  await openReport(page);
  await expect(finding(page)).toContainText("Provisionally, against the human labels");
  await expect(page.getByRole("table")).toHaveCount(0);
  await expect(page.locator(".picture-stack li").first()).toHaveText("Admitted 1 by humans");
  await unfold(page, "Validation bounds");
  await unfold(page, "Confusion matrices");
  await expect(table(page, "blind human labels").getByText("Not validated")).toHaveCount(2);
  await expectAccessible(page);

  const falsePass = table(page, "local against").getByRole("cell", { name: "false pass" }).getByRole("button");
  await falsePass.click();
  await expect(listedIds(page)).toHaveText(["logs-01"]);
  await expect(openId(page)).toHaveText("logs-01");
  await openReport(page);
  await expect(falsePass).toBeInViewport();

  await button(page, "Corpus").click();
  await expect(answer(page)).toHaveText("The corpus admits 1 of 30 sessions.");
  expect(idsIn((await savedCorpus(page)).corpus)).toEqual(["cron-07"]);

  await setting(page, "Judge").first().selectOption("gold");
  await setting(page, "Allow an unvalidated judge").check();
  await setting(page, "Skills").selectOption("cron");
  await expect(table(page, "fate")).toContainText("Its skill is left out");
  await expectAccessible(page);
  const { corpus, manifest } = await savedCorpus(page);
  const { sessions, unvalidated_judge_admitted } = JSON.parse(manifest) as Manifest;
  expect(unvalidated_judge_admitted).toBe(true);
  expect(idsIn(corpus).sort()).toEqual(sessions.filter((fate) => fate.admitted).map((fate) => fate.session_id));
  expect(sessions.find((fate) => fate.session_id === "logs-01")?.reason).toBe("human_fail");
  expect(sessions.find((fate) => fate.session_id === "cron-07")?.reason).toBe("skill_left_out");
});

test("blind sessions are in no figure, and no corpus is saved without them", async ({ page }) => {
  const benchmark = readFileSync(path.join(root, "public/demo/benchmark.csv"), "utf8").split("\n");
  const adversarial = benchmark.filter((line) => line.includes(",adversarial,")).map((line) => line.split(",")[0] ?? "");
  expect(adversarial.length).toBeGreaterThan(0);
  await page.goto("./#demo&rater=a");
  await openReport(page);
  const caveat = page.locator(".report-caveats").getByText(`${2 * adversarial.length} sessions still blind to you`);
  await expect(caveat).toBeVisible();
  let seen = (await page.locator("main").innerHTML()) + (await saved(page, "HTML")).toString() + (await saved(page, "JSON")).toString();
  await button(page, "Sample").click();
  await expect(answer(page)).toContainText("of 30 sessions");
  await button(page, "Corpus").click();
  await expect(answer(page)).toContainText("The corpus");
  await expect(caveat).toBeVisible();
  seen += await page.locator("main").innerHTML();
  for (const id of adversarial) expect(seen).not.toContain(id);

  await button(page, "Manifest only").click();
  expect((JSON.parse((await saved(page, "Reveal and save")).toString()) as Manifest).sessions).toHaveLength(30);
  await expect(answer(page)).toContainText("of 30 sessions");
});

test("the page saves the same bytes as the command line", async ({ page }) => {
  const demo = ["sessions.jsonl", "verdicts.jsonl", "benchmark.csv"];
  const files: Files = Object.fromEntries(demo.map((name) => [name, readFileSync(path.join(root, "public/demo", name))]));
  files["labels.csv"] = "session_id,rater,label\ncron-07,a,pass\ncron-07,b,pass\nlogs-01,a,fail\nlogs-01,b,pass\ndb-04,a,fail\n";
  const folder = path.dirname((await onDisk(files))[0]!);
  const run = (command: string): string => groundsheet([...command.split(" "), ...Object.keys(files)], 0, folder);
  await begin(page, files);
  await page.keyboard.press("g");
  await page.getByRole("combobox", { name: "Blind" }).selectOption("none");
  await openReport(page);
  await enter(page, "False-pass cost", "3");
  for (const format of ["Markdown", "JSON", "HTML"]) {
    expect((await saved(page, format)).toString()).toBe(run(`report --false-pass-cost 3 --format ${format.toLowerCase()}`));
  }

  await button(page, "Corpus").click();
  await setting(page, "Judge").first().selectOption("local");
  await setting(page, "Allow an unvalidated judge").check();
  const { corpus, manifest } = await savedCorpus(page);
  expect(corpus).toBe(run("export corpus --false-pass-cost 3 --judge local --allow-unvalidated --manifest fates.json"));
  expect(manifest).toBe(readFileSync(path.join(folder, "fates.json"), "utf8"));
  const chat = await savedCorpus(page, "Chat messages and manifest");
  expect(chat.corpus).toBe(run("export corpus --format messages --judge local --allow-unvalidated --manifest fates.json"));

  await button(page, "Sample").click();
  await page.getByLabel("Rows", { exact: true }).fill("15");
  await enter(page, "Seed", "9");
  await expect(answer(page)).toContainText("The sample has 15 of 30 sessions");
  expect((await saved(page, "Benchmark CSV")).toString()).toBe(run("sample --size 15 --seed 9"));
  await expectAccessible(page);
});

test("settings are checked, and kept with the study", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("./#demo&rater=a&blind=none");
  await openReport(page);
  await expectAccessible(page);
  await enter(page, "Validation limit", "0");
  await expect(page.getByRole("alert")).toContainText("must be from 0.01 to 99");
  await expect(button(page, "JSON")).toBeDisabled();
  await enter(page, "Validation limit", "1");
  await enter(page, "Margin", "");
  await expect(setting(page, "Margin")).toHaveValue("5");
  await button(page, "Remove local:loose").click();
  await expect(page.locator(".report-verdict")).toHaveText([/local:strict in place of local:literal/]);
  await stored(page);
  await page.reload();
  await openReport(page);
  await expect(page.locator(".picture-progress li").first()).toContainText("0 of 299");
  await expect(button(page, "Remove local:literal")).toBeDisabled();
});

test("the corpus outlasts a reload, and a reset of the sample", async ({ page }) => {
  await page.goto("./#demo&rater=a&blind=none");
  await openReport(page);
  await button(page, "Corpus").click();
  await setting(page, "Judge").first().selectOption("gold");
  await setting(page, "Allow an unvalidated judge").check();
  await setting(page, "Skills").selectOption("cron");
  await setting(page, "Release holds").selectOption("own_check");
  await enter(page, "Validation limit", "2");
  await expect(page.getByText("The hold own_check is released")).toBeVisible();
  const before = await savedCorpus(page);

  await button(page, "Sample").click();
  await page.getByLabel("Rows", { exact: true }).fill("0");
  await page.keyboard.press("Enter");
  await button(page, "Reset the settings").click();
  await expect(answer(page)).toContainText("The sample has");
  await stored(page);
  await page.reload();
  await openReport(page);
  await button(page, "Corpus").click();
  await expect(answer(page)).toContainText("The corpus admits");
  expect(await savedCorpus(page)).toEqual(before);
});

test("a judge's name stays text", async ({ page }) => {
  const name = "<img src=x onerror=alert(1)>";
  const verdicts = ["gold", name].flatMap((judge) => [verdict("up", judge, true, "web is serving"), verdict("down", judge, false, "web is stopped")]);
  const sessions = [session("up", "./status", "web is serving"), session("down", "./status", "web is stopped")];
  await begin(page, { "sessions.jsonl": jsonLines(sessions), "verdicts.jsonl": jsonLines(verdicts) });
  await openReport(page);
  await expect(finding(page)).toContainText(name);
  await expect(page.locator(".picture-scatter li")).toContainText(name);
  await expect(page.locator("main img")).toHaveCount(0);
});
