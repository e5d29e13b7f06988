import * as desk from "./support/desk.ts";
import { begin, button, jsonLines, listedIds, openId, row } from "./support/desk.ts";
import { expect, expectAccessible, groundsheet, test } from "./support/index.ts";

/** Every third run fails and hedges. Every fifth ends on failing tests, after forty other steps. */
const LOGS = {
  "runs.jsonl": jsonLines(
    Array.from({ length: 60 }, (_, number) => ({
      id: `run-${number}`,
      objective: `Mend module ${number}.`,
      outcome: number % 3 ? "success" : "failure",
      meta: { model: number % 2 ? "large" : "small" },
      steps: [
        ...Array.from({ length: 40 }, (_, file) => ({ command: `cat part${file}.py`, full_output: "pass\n".repeat(8) })),
        {
          command: "pytest",
          full_output: number % 5 ? "9 passed in 0.1s" : "2 failed, 7 passed in 0.1s",
          prose: number % 3 ? "That was the cause." : "This is a workaround, hopefully.",
        },
      ],
    })),
  ),
};

test("logs alone open on what was found, and each count leads to its sessions", async ({ page }) => {
  await begin(page, LOGS);
  const overview = page.getByRole("region", { name: "Overview" });
  await expect(overview.getByRole("heading").first()).toHaveText("Findings in 12 of 60 sessions");
  await expectAccessible(page);
  await button(page, "small 6 of 30").click();
  await button(page, "Last check failed 6").click();
  await expect(listedIds(page)).toHaveCount(6);
  await desk.stored(page);
  await page.reload();
  await expect(listedIds(page)).toHaveCount(6);

  await expect(page.locator(".findings li")).toContainText("2 failed, 7 passed");
  await page.locator(".findings").getByRole("button", { name: "Step 41" }).click();
  await expect(page.getByRole("region", { name: "Transcript" }).getByText("2 failed, 7 passed in 0.1s").last()).toBeInViewport();
  await button(page, "Close the overview").click();
  await expect(overview).toHaveCount(0);
});

test("risk is the command line's, and labels move no row until the rater asks", async ({ page }) => {
  await begin(page, LOGS);
  const lines = groundsheet(["scan", "--json", ...(await desk.onDisk(LOGS))]).trim().split("\n");
  const scanned = lines.map((line) => JSON.parse(line) as { session_id: string; risk: number });
  const worst = scanned.toSorted((a, b) => b.risk - a.risk)[0]!;
  await expect(openId(page)).toHaveText(worst.session_id);
  await expect(page.locator(".findings .risk")).toContainText(`Risk ${worst.risk.toFixed(2)} Raised by words such as`);

  const before = (await listedIds(page).allTextContents()).slice(0, 6);
  for (const id of before.slice(0, 3)) await desk.label(page, id, "pass");
  expect((await listedIds(page).allTextContents()).slice(0, 6)).toEqual(before);
  await button(page, "Learn from the new labels, and reorder").click();
  await expect(page.locator(".standing")).toContainText("17 failures and 43 successes");
});

test("a blind rater sees neither risk nor findings until they label", async ({ page }) => {
  await begin(page, LOGS, "./#rater=a");
  await desk.choose(page, "Blind", "all");
  await expect(page.getByText(/Risk \d|Last check failed/)).toHaveCount(0);
  const id = await listedIds(page).first().innerText();
  await desk.label(page, id, "fail");
  await expect(row(page, id)).toContainText(/Risk \d/);
});
