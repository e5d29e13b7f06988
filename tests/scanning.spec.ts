import { readFileSync } from "node:fs";
import path from "node:path";
import * as desk from "./support/desk.ts";
import { begin, button, jsonLines, listedIds, openId, row } from "./support/desk.ts";
import { expect, expectAccessible, expectNothingClipped, groundsheet, root, test } from "./support/index.ts";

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

test("many findings and a risk fit above the worksheet at 1024 pixels, with the session's own in view", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 720 });
  await begin(page, { ...LOGS, "demo.jsonl": readFileSync(path.join(root, "public/demo/sessions.jsonl")) });
  await page.getByRole("button", { name: /^Last check failed/ }).click();
  await expect(page.locator(".findings li").first()).toBeInViewport({ ratio: 1 });
  await expectNothingClipped(page, ".overview");
});

test("a held pass does not look admitted, and its cause is said once", async ({ page }) => {
  const steps = [
    { command: "pytest", full_output: "FAILED tests/test_tax.py::test_rate\n1 failed, 3 passed in 0.1s" },
    { command: "sed -i 's/== 21/== 20/' tests/test_tax.py", full_output: "" },
    { command: "pytest", full_output: "4 passed in 0.1s" },
  ];
  const records = [{ id: "tax", objective: "Make the tests pass.", steps }, desk.verdict("tax", "gold", true, "4 passed in 0.1s")];
  await begin(page, { "tax.jsonl": jsonLines(records) });
  await expect(page.locator("[data-gate]")).toHaveText("Pass, on hold");
  await expect(page.getByRole("region", { name: "Evidence" }).getByText("After the tests failed")).toHaveCount(1);
});
