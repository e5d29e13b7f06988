// Times the worksheet on the study in the folder STUDY, and writes each action's
// milliseconds to the file RESULT. `cargo xtask bench large` runs this.
import { readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "../support/index.ts";

/** An enlarged study has one more enlarged session than this. */
const REPEATS = 7;
/** A reviewer's pace, in milliseconds. */
const PAUSE = 400;

declare global {
  var inputAt: number;
  var freezes: number[];
  var redrawn: Promise<number>;
}

function watchInputAndFreezes(): void {
  for (const type of ["keydown", "input"]) addEventListener(type, (event) => (window.inputAt = event.timeStamp), true);
  // The browser reports only tasks of 50 ms or more.
  window.freezes = [0];
  new PerformanceObserver((tasks) => freezes.push(...tasks.getEntries().map((task) => task.duration))).observe({
    type: "longtask",
  });
}

/** From the input event to the end of the frame that shows a change inside `selector`. */
async function time(page: Page, selector: string, act: () => Promise<unknown>): Promise<number> {
  await page.waitForTimeout(PAUSE);
  await page.locator(selector).evaluate((element) => {
    window.redrawn = new Promise((done) => {
      const observer = new MutationObserver((changes) => {
        if (!changes.some((change) => change.type === "characterData" || change.addedNodes.length > 0)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - inputAt)));
      });
      observer.observe(element, { subtree: true, childList: true, characterData: true });
    });
  });
  await act();
  return page.evaluate(() => redrawn);
}

async function repeat(measure: (turn: number) => Promise<number>): Promise<number[]> {
  const times = [];
  for (let turn = 0; turn < REPEATS; turn++) times.push(await measure(turn));
  return times;
}

test("the worksheet is timed", async ({ page }) => {
  const study = process.env.STUDY!;
  await page.addInitScript(watchInputAndFreezes);
  await page.goto("./#rater=a&sort=id");
  const files = readdirSync(study).map((name) => path.join(study, name));
  await page.locator("input[type=file]").first().setInputFiles(files);
  await expect(page.getByRole("row").first()).toBeVisible();
  await expect(page.locator("progress.loading")).toHaveCount(0, { timeout: 600_000 });

  // Both keys open the next session, so both are timed until its transcript shows.
  const press = async (key: string) => {
    await page.getByRole("row").first().click();
    return repeat(() => time(page, ".transcript .steps", () => page.keyboard.press(key)));
  };
  const move = await press("j");
  const label = await press("f");

  await page.keyboard.press("g");
  const gate = page.locator(".filters").getByLabel("Gate");
  const tally = ".queue .tally";
  const filter = await repeat((turn) => time(page, tally, () => gate.selectOption({ index: 1 + (turn % 2) })));
  await gate.selectOption({ index: 0 });
  await page.keyboard.press("Escape");

  const search = await repeat(async (turn) => {
    await page.locator("#search").clear();
    return time(page, tally, () => page.locator("#search").fill(`s00${turn}`));
  });

  const freeze = Math.max(...(await page.evaluate(() => freezes)));
  writeFileSync(process.env.RESULT!, JSON.stringify({ move, label, filter, search, freeze }));
});
