import { fileURLToPath, pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import * as desk from "./support/desk.ts";
import { begin, jsonLines, listedIds, openId, row, session, verdict } from "./support/desk.ts";
import { expect, expectAccessible, groundsheet, oneFileUrl, test } from "./support/index.ts";

const IDS = ["s1", "s2", "s3", "s4"];

/** Two adversarial rows and two decoys, so every session is blind. */
function study(passes: boolean): desk.Files {
  const outcome = passes ? "success" : "failure";
  const stratum = (index: number) => (index < 2 === passes ? "adversarial" : "representative");
  return {
    "sessions.jsonl": jsonLines(IDS.map((id) => session(id, "./check", "first line\nsecond line"))),
    "verdicts.jsonl": jsonLines(IDS.map((id) => verdict(id, "gold", passes, passes ? "first line" : "invented", `Reasons for ${outcome}.`))),
    "benchmark.csv": `session_id,stratum,outcome,hint\n${IDS.map((id, index) => `${id},${stratum(index)},${outcome},${passes ? "easy" : "hard"}\n`).join("")}`,
    "others.csv": `session_id,rater,label\ns1,b,${passes ? "pass" : "fail"}\ns1,c,pass\n`,
  };
}

async function everythingDrawn(page: Page): Promise<string[]> {
  await desk.stored(page);
  await page.keyboard.press("Escape");
  await page.keyboard.press("g");
  const drawn = [await page.locator(".filters").innerHTML()];
  for (const id of IDS) {
    await desk.open(page, id);
    drawn.push(await page.locator("body").innerHTML());
  }
  for (const name of [/^Report/, /^Disputes/]) {
    await page.getByRole("button", { name }).click();
    await expect(page.locator("main")).toContainText(/still blind/);
    drawn.push((await page.locator("main").innerText()).replace(/[0-9a-f]{64}/g, "hash"));
  }
  return drawn;
}

test("the page is the same whatever was said about blind sessions", async ({ page, browser, site }) => {
  await begin(page, study(true));
  const twin = await browser.newPage();
  await begin(twin, study(false), `${site.url}#rater=a`);
  expect(await everythingDrawn(twin)).toEqual(await everythingDrawn(page));
  await twin.close();
});

test("a label reveals its session, and is recorded as blind only once", async ({ page }) => {
  await begin(page, study(true));
  await desk.label(page, "s1", "fail");
  await expect(page.getByText("Reasons for success.")).toBeVisible();
  await expect(page.getByText("Recorded outcome: success")).toBeVisible();
  await expect(openId(page)).toHaveText("s1");
  await page.keyboard.press("f");
  await expect(openId(page)).not.toHaveText("s1");
  await desk.label(page, "s1", "pass");
  expect((await desk.downloadedEvents(page)).map(({ action }) => action)).toEqual([
    { label: { label: "pass", round: 1, blind: false } },
    { label: { label: "pass", round: 1, blind: false } },
    { label: { label: "fail", round: 1, blind: true } },
    { label: { label: "pass", round: 1, blind: false } },
  ]);
});

test("a peek is remembered, even after a reload", async ({ page }) => {
  await begin(page, study(true), "./#rater=a&sort=id");
  await page.keyboard.press("g");
  await page.getByRole("combobox", { name: "Blind" }).selectOption("none");
  await expect(page.getByText("Reasons for success.")).toBeVisible();
  await page.getByRole("combobox", { name: "Blind" }).selectOption("all");
  await desk.stored(page);
  await page.reload();
  await desk.open(page, "s3");
  await expect(page.getByText("will be recorded as sighted")).toBeVisible();
});

test("a relabel round hides the rater's own first labels", async ({ page }) => {
  await begin(page);
  await page.getByLabel("Note").fill("surely a fail");
  for (const id of ["echo", "split"]) await desk.label(page, id, "fail");
  await page.keyboard.press("g");
  await page.getByRole("combobox", { name: "Round" }).selectOption("100");
  await expect(listedIds(page)).toHaveCount(2);
  await desk.open(page, "echo");
  await expect(page.getByText("Label this one blind")).toBeVisible();
  await expect(row(page, "echo")).not.toHaveAttribute("data-label");
  await page.keyboard.type("efine");
  await page.keyboard.press("Escape");
  await expect(page.getByLabel("Note")).toHaveValue("");
  await expect(row(page, "echo")).not.toHaveAttribute("data-label");
  await desk.label(page, "echo", "ambiguous");
  expect((await desk.downloadedEvents(page)).map(({ action }) => action)).toContainEqual({
    label: { label: "ambiguous", round: 2, blind: true },
  });
});

test("a blind pack of a whole study lists its benchmark first, and can list it alone", async ({ page }) => {
  const files = await desk.onDisk({
    "sessions.jsonl": jsonLines(IDS.map((id) => session(id, "./check", "done"))),
    "benchmark.csv": "session_id,stratum\ns2,adversarial\ns4,representative\n",
  });
  const pack = test.info().outputPath("blind.html");
  groundsheet(["pack", ...files, "--blind", "--page", fileURLToPath(oneFileUrl), "-o", pack]);
  await page.goto(`${pathToFileURL(pack).href}#rater=a`);
  await expect(listedIds(page)).toHaveText([/s[24]/, /s[24]/, /s[13]/, /s[13]/]);
  await desk.label(page, "s4", "fail");
  await expect(page.getByText("Benchmark: 1 of 2 labelled")).toBeVisible();
  await page.keyboard.press("g");
  await page.getByRole("combobox", { name: "Benchmark" }).selectOption("yes");
  await expect(listedIds(page)).toHaveText([/s[24]/, /s[24]/]);
  await expect(page.locator("main")).not.toContainText(/adversarial|representative/);
});

test("a lead reveals the blind sessions from Disputes with one click", async ({ page }) => {
  await begin(page, study(false));
  await desk.button(page, "Disputes").click();
  await expect(page.getByRole("heading", { name: "0 open disputes, not counting" })).toBeVisible();
  await expectAccessible(page);
  await desk.button(page, "Reveal them").click();
  await expect(page.getByRole("heading", { name: "1 open dispute", exact: true })).toBeVisible();
});

test("a label is sighted once the worksheets were exported", async ({ page }) => {
  await begin(page, study(true));
  await desk.button(page, "Export…").click();
  await desk.saved(page, "Markdown worksheets");
  await page.keyboard.press("Escape");
  await desk.label(page, "s2", "fail");
  expect((await desk.downloadedEvents(page)).at(-1)!.action).toEqual({ label: { label: "fail", round: 1, blind: false } });
});

test("a relabel is sighted after a visit to the first round", async ({ page }) => {
  await begin(page);
  await desk.label(page, "echo", "fail");
  for (const round of ["100", "", "100"]) await desk.choose(page, "Round", round);
  await page.keyboard.press("u");
  await expect(page.getByText("Nothing to undo")).toBeVisible();
  await expect(page.getByText("will be recorded as sighted")).toBeVisible();
  await desk.label(page, "echo", "pass");
  expect((await desk.downloadedEvents(page)).at(-1)!.action).toEqual({ label: { label: "pass", round: 2, blind: false } });
});
