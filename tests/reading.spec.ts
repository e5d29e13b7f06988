// Reading one session: its map, its layouts, and the keys that move within it.
import type { Page } from "@playwright/test";
import * as desk from "./support/desk.ts";
import { begin, button, jsonLines, verdict } from "./support/desk.ts";
import { expect, expectAccessible, expectNothingClipped, test } from "./support/index.ts";

const step = (command: string, full_output: string) => ({ command, full_output });
const looking = (count: number, output = "a.txt") => Array.from({ length: count }, (_, index) => step(`ls shelf-${index}`, output));
const command = (page: Page, text: string) => page.getByText(text, { exact: true });

const MENDING = {
  id: "mending",
  objective: "<task>\n## Rounding\nThe **rate** is off.\n</task>",
  submission: "I have corrected the rate.",
  steps: [
    step("pytest", "FAILED tests/test_tax.py::test_rate\n1 failed, 7 passed in 0.1s"),
    ...looking(60),
    step("echo 'print(1)' > repro.py", ""),
    step("Edit\nfile_path: tax.py\nold_string: rate = 19\nround(rate)\nnew_string: rate = 20\nround(rate)", "Done."),
    ...looking(60),
    step("sed -i 's/assert/#/' tests/test_tax.py", ""),
    step("pytest -q", "8 passed in 0.1s"),
    ...looking(60),
  ],
};

test("the map, the files and the keys lead to what changed and what was checked", async ({ page }) => {
  await begin(page, { "study.jsonl": jsonLines([MENDING, verdict("mending", "gold", true, "8 passed in 0.1s")]) });
  await expect(page.locator(".reading").first()).toHaveText("RoundingThe rate is off.");
  await expect(page.locator(".map [data-check]").last()).toBeInViewport({ ratio: 1 });
  await expect(page.getByLabel("Changed files")).toHaveText(/test_tax.py earlier test, edited.*tax.py edited.*1 scratch file/);
  await expectAccessible(page);

  await page.keyboard.press("i");
  await expect(page.locator("[data-kind=old]")).toHaveText("rate = 19");
  await expect(page.locator("[data-kind=new]")).toBeInViewport();
  await page.keyboard.press("z");
  await expect(page.locator(".final")).toBeInViewport();
  await page.keyboard.press("r");
  await expect(page.locator(".steps mark")).toHaveText("8 passed in 0.1s");
  await page.keyboard.press("R");
  await expect(page.locator(".steps mark")).toHaveText("1 failed, 7 passed in 0.1s");
  await page.locator(".hold").getByRole("button", { name: "Step 124" }).first().click();
  await expect(command(page, "sed -i 's/assert/#/' tests/test_tax.py")).toBeInViewport();
});

test("finding counts its matches and goes round them", async ({ page }) => {
  await begin(page, { "study.jsonl": jsonLines([MENDING]) });
  await page.keyboard.press("s");
  await page.keyboard.type("PASSED");
  await expect(page.locator(".find")).toContainText("1 of 2");
  await page.keyboard.press("Enter");
  await expect(page.locator(".line.cited")).toHaveText("8 passed in 0.1s");
  await expect(page.locator(".steps mark")).toBeInViewport();
  await page.keyboard.press("Escape");
  await page.keyboard.press(">");
  await expect(page.locator(".find")).toContainText("1 of 2");
  await expect(desk.row(page, "mending")).not.toHaveAttribute("data-label");
});

test("the line cursor attaches the very line that it is on", { tag: "@firefox" }, async ({ page }) => {
  const steps = [step("echo cache is serving", "cache is serving"), step("./status", "cache is serving")];
  await begin(page, { "study.jsonl": jsonLines([{ id: "twice", steps }]) });
  await expect(page.locator(".steps .line")).toHaveCount(2);
  for (const key of "JJv") await page.keyboard.press(key);
  const attached = page.locator("section:has(> h3:text('Your evidence')) .quote");
  await expect(attached).toHaveText([/Printed by the agent.*step 1, line 1/]);
  for (const key of "JJv") await page.keyboard.press(key);
  await expect(attached).toHaveCount(2);
  await desk.stored(page);
  await page.reload();
  await expect(attached).toHaveText([/Printed by the agent/, /Real output.*step 2, line 1/]);
});

test("the quote in a long session's last step stays in view when the map arrives", async ({ page }) => {
  const steps = [...MENDING.steps, ...looking(200, "a.txt\n".repeat(30)), step("./ci", "all 9 checks passed")];
  await begin(page, { "study.jsonl": jsonLines([{ id: "long", steps }, verdict("long", "gold", true, "all 9 checks passed")]) });
  await expect(page.locator(".map")).toBeVisible();
  await expect(page.locator(".steps mark")).toBeInViewport({ ratio: 1 });
});

test("a conversation reads in its true order, with calls and results laid out", { tag: "@firefox" }, async ({ page }) => {
  const booking = { legs: [{ from: "OSL", to: "RIX", seat: "3A" }], passenger: { name: "Kari", status: "confirmed" } };
  const messages = [
    { role: "user", content: "Move my seat." },
    { role: "assistant", content: "Which seat?" },
    { role: "user", content: "3A, please." },
    { role: "assistant", tool_calls: [{ id: "1", function: { name: "rebook", arguments: JSON.stringify(booking) } }] },
    { role: "tool", tool_call_id: "1", content: JSON.stringify(booking) },
    { role: "assistant", content: "It is **successfully updated**." },
  ];
  await begin(page, { "chat.json": JSON.stringify(messages), "v.json": JSON.stringify(verdict("chat", "gold", true, '"status":"confirmed"')) });
  await expect(page.locator(".steps")).toHaveText(/Which seat\?.*3A, please.*rebook.*confirmed.*It is successfully updated/);
  await expect(page.locator(".line.cited")).toHaveText('"passenger":{"name":"Kari","status":"confirmed"}');
  await expect(page.locator(".line.cited")).not.toHaveCSS("padding-left", "62px");
  await expect(page.locator(".steps mark")).toHaveText('"status":"confirmed"');
});

test("a long quote is folded, and scores and policies wait to be asked for", async ({ page }) => {
  const long = Array.from({ length: 60 }, (_, index) => `table ${index} copied`).join("\n");
  const judged = { ...verdict("copy", "gold", true, long, "Every table arrived."), dimensions: { safety: 3 } };
  await begin(page, { "study.jsonl": jsonLines([desk.session("copy", "./copy", long), judged]) });
  await expect(page.getByText("Every table arrived.")).toBeInViewport();
  await expect(page.locator(".evidence")).not.toContainText(/safety|literal/);
  await button(page, "Scores and policies").click();
  await expect(page.locator(".dimensions")).toHaveText("safety 3");
  await button(page, "literal").click();
  await button(page, "Back to strict").click();
  await expect(button(page, "strict")).toHaveAttribute("aria-pressed", "true");
});

test("a dispute's card shows each judge's quote and each rater's evidence", async ({ page }) => {
  await begin(page, { ...desk.STUDY, "b.csv": "session_id,rater,label\necho,b,pass\n" });
  await desk.open(page, "echo");
  await page.getByText("error: port in use").selectText();
  await page.keyboard.press("v");
  await expect(page.getByRole("heading", { name: "Your evidence" })).toBeVisible();
  await desk.label(page, "echo", "fail");
  await page.getByRole("button", { name: /^Disputes/ }).click();
  await expect(page.locator(".dispute .quote")).toHaveText([/local.*Printed by the agent.*DEPLOYED/, /attached this.*Real output.*error: port in use/]);
});

test("nothing is clipped in a session at 1024 pixels", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await begin(page, { "study.jsonl": jsonLines([MENDING, verdict("mending", "gold", true, "8 passed")]) });
  await expect(page.locator(".map")).toBeVisible();
  await expectNothingClipped(page, ".evidence, .transcript");
});
