import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import * as desk from "./support/desk.ts";
import { STUDY, begin, button, jsonLines, listedIds, openId, row, session, verdict } from "./support/desk.ts";
import { expect, expectAccessible, groundsheet, root, test } from "./support/index.ts";

test("load, read the quote, label, download, and load the download", { tag: "@firefox" }, async ({ page }) => {
  await begin(page);
  await expect(listedIds(page)).toHaveText(["echo", "split", "sound"]);
  await expect(page.locator(".steps mark")).toHaveText("DEPLOYED");
  await expect(page.locator(".quote")).toContainText("Printed by the agent");
  await page.keyboard.press("f");
  await expect(openId(page)).toHaveText("split");
  await expect(page.locator(".steps mark.fg2")).toHaveText("cache is serving");
  await page.keyboard.press("e");
  await page.keyboard.type("fine after a pause");
  await page.keyboard.press("Enter");
  await page.keyboard.press("p");
  await expect(page.getByText("changes not downloaded")).toBeVisible();
  const adjudication = await desk.saved(page, "Download");
  await expect(page.getByText("not downloaded")).toHaveCount(0);

  await button(page, "groundsheet").click();
  await expect(button(page, "Open the demo")).toBeVisible();
  await desk.load(page, { "labels.json": adjudication, ...STUDY });
  await expect(row(page, "echo")).toHaveAttribute("data-label", "fail");
  await expect(row(page, "split")).toHaveAttribute("data-label", "pass");
  await desk.open(page, "split");
  await expect(page.getByLabel("Note")).toHaveValue("fine after a pause");
});

test("the page and the command line give the same gates", async ({ page }) => {
  await page.goto("./#demo&blind=none");
  const files = ["sessions.jsonl", "verdicts.jsonl", "benchmark.csv"].map((name) => path.join(root, "public/demo", name));
  await button(page, "Scores and policies").click();
  for (const policy of ["strict", "literal"]) {
    await button(page, policy).click();
    const lines = groundsheet(["verify", "--json", "--policy", policy, ...files]).trim().split("\n");
    expect(lines.length).toBeGreaterThan(40);
    for (const line of lines) {
      const { session_id, judge, gate, citations } = JSON.parse(line) as {
        session_id: string; judge: string; gate: string; citations: { reason: string }[];
      };
      await desk.open(page, session_id);
      const card = page.getByRole("article", { name: judge });
      await expect(card.locator("[data-gate]")).toHaveAttribute("data-gate", gate);
      const reasons = () => card.locator(".quote").evaluateAll((quotes) => quotes.map((quote) => quote.dataset.reason));
      await expect.poll(reasons).toEqual(citations.map(({ reason }) => reason));
    }
  }
});

test("a stray file is named, and what was loaded stays", async ({ page }) => {
  await begin(page);
  await desk.load(page, { "recipe.txt": "two eggs", "more.jsonl": `{"steps": [\n${jsonLines([verdict("ghost", "gold", true, "x")])}` });
  await expect(page.getByRole("alert").filter({ hasText: "recipe.txt" })).toBeVisible();
  await expect(listedIds(page)).toHaveCount(3);
  await page.getByRole("button", { name: /^Files/ }).click();
  await expect(page.getByLabel("Diagnostics")).toContainText("more.jsonl, line 1");
  await expect(page.getByLabel("Diagnostics")).toContainText("ghost");
});

test("files join in any order, and a folder's strangers are skipped", async ({ page }, info) => {
  const folder = info.outputPath("run");
  await mkdir(folder);
  await writeFile(path.join(folder, "sessions.jsonl"), STUDY["sessions.jsonl"]!);
  await writeFile(path.join(folder, "notes.md"), "# Notes");
  await page.goto("./");
  await desk.load(page, { "verdicts.jsonl": STUDY["verdicts.jsonl"]! });
  await expect(page.getByText("Now add the sessions")).toBeVisible();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose a folder").click()]);
  await chooser.setFiles(folder);
  await expect(listedIds(page)).toHaveText(["echo", "split", "sound"]);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("dropped files join the study, or start a new one", async ({ page }) => {
  const drop = async (name: string, text: string, zone: string) => {
    const dataTransfer = await page.evaluateHandle((file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    }, { name, text });
    await page.dispatchEvent("main", "dragover", { dataTransfer });
    await page.getByText(zone, { exact: true }).dispatchEvent("drop", { dataTransfer });
  };
  await page.goto("./");
  await expect(button(page, "Open the demo")).toBeVisible();
  await drop("sessions.jsonl", STUDY["sessions.jsonl"] as string, "Drop to open");
  await expect(listedIds(page)).toHaveCount(3);
  await drop("more.jsonl", jsonLines([session("more", "true", "")]), "Add to this study");
  await expect(listedIds(page)).toHaveCount(4);
  await drop("other.jsonl", jsonLines([session("other", "true", "")]), "Start a new study");
  await expect(listedIds(page)).toHaveText(["other"]);
});

test("it asks who is labelling before the first label", async ({ page }) => {
  await begin(page, STUDY, "./");
  await page.keyboard.press("f");
  await expect(page.getByLabel("Rater name")).toBeFocused();
  await page.keyboard.type("pf\n");
  await expect(row(page, "echo")).toHaveAttribute("data-label", "fail");
  expect((await desk.downloadedEvents(page)).map(({ rater }) => rater)).toEqual(["pf"]);
});

test("keys move, undo, reject, tag, search and list themselves", async ({ page }) => {
  await begin(page);
  await page.keyboard.press("j");
  await expect(page.locator(".steps mark")).toHaveText("cache is serving");
  await page.keyboard.press("c");
  await expect(page.locator(".steps mark")).toHaveText("cache is warming up");
  for (const key of "xowa") await page.keyboard.press(key);
  await expect(openId(page)).toHaveText("sound");
  await page.keyboard.press("u");
  await expect(openId(page)).toHaveText("split");
  await expect(row(page, "split")).not.toHaveAttribute("data-label");
  await page.keyboard.press("t");
  await page.keyboard.type("flaky\n");
  await expect(page.locator(".tags [aria-pressed=true]")).toHaveCount(3);
  await expect(page.locator(".quote.rejected")).toContainText("cache is warming up");

  await page.keyboard.press("/");
  await page.keyboard.type("PORT IN");
  await expect(listedIds(page)).toHaveText(["echo"]);
  await page.keyboard.press("Enter");
  await expect(page.locator(".steps mark")).toHaveText("port in");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Next unlabelled session");
});

test("a labelled session stays listed under a filter", async ({ page }) => {
  await begin(page, { ...STUDY, "benchmark.csv": "session_id,team\necho,red\nsplit,red\nsound,blue\n" });
  await page.keyboard.press("g");
  await page.getByRole("combobox", { name: "team" }).selectOption("red");
  await page.getByRole("combobox", { name: "Label" }).selectOption("unlabelled");
  await desk.label(page, "echo", "fail");
  await expect(listedIds(page)).toHaveText(["echo", "split"]);
});

test("a pass without evidence is questioned until a real line is attached", async ({ page }) => {
  await begin(page);
  await page.keyboard.press("p");
  await expect(row(page, "echo")).toHaveAttribute("data-label", "pass");
  await expect(page.getByText("No real output stands behind this pass")).toBeVisible();
  await page.locator(".steps mark").selectText();
  await expect(page.locator(".selection")).toContainText("Printed by the agent");

  await desk.open(page, "sound");
  await page.keyboard.press("x");
  await page.keyboard.press("p");
  await expect(page.getByText("No real output stands behind this pass")).toBeVisible();
  await page.locator(".steps mark").selectText();
  await expect(page.locator(".selection")).toContainText("Real output");
  await page.keyboard.press("v");
  await expect(page.locator("section:has(> h3:text('Your evidence'))")).toContainText("web is listening on 8080");
  await expect(page.getByText("No real output stands behind this pass")).toHaveCount(0);
});

test("marks explain themselves", async ({ page }) => {
  await page.goto("./#demo&blind=none&session=db-04");
  await expect(page.locator(".difference del")).toHaveCount(1);
  await desk.open(page, "backup-08");
  await button(page, "Scores and policies").click();
  await expect(page.getByText("policies would have passed it")).toBeVisible();
  await expect(page.locator(".steps mark.own")).toBeVisible();
  await expect(button(page, "Typed at step 3")).toBeVisible();
  await desk.open(page, "config-01");
  await expect(page.locator(".offer").first()).toBeVisible();
  await desk.open(page, "tests-09");
  await expect(page.getByLabel("Changes and checks")).toContainText(/earlier test.*own tests/);
});

test("long lists, sessions and outputs are windowed, and the command stays pinned", async ({ page }) => {
  const rows = (count: number) => Array.from({ length: count }, (_, index) => `row ${index} copied`).join("\n");
  const steps = Array.from({ length: 900 }, (_, index) => ({ command: `copy part-${index}`, full_output: index === 500 ? rows(9000) : "ok" }));
  const others = Array.from({ length: 1000 }, (_, index) => session(`s${index}`, "true", ""));
  await begin(page, { "all.jsonl": jsonLines([{ id: "long", steps }, verdict("long", "gold", true, "row 4321 copied"), ...others]) }, "./#sort=id");
  await expect(page.locator(".steps mark")).toBeInViewport();
  await expect(page.getByText("copy part-500", { exact: true })).toBeInViewport();
  expect(await page.locator(".line, [role=row]").count()).toBeLessThan(300);

  await page.locator(".gap").first().click();
  await expect(page.getByText("row 100 copied")).toBeAttached();
  await expect(async () => {
    await page.keyboard.press("]");
    await expect(page.getByText("copy part-560", { exact: true })).toBeAttached({ timeout: 100 });
  }).toPass({ intervals: [20] });
  await page.getByRole("grid").evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await desk.open(page, "s999");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`nothing serious for axe, ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.goto("./#rater=a");
    await expect(button(page, "Open the demo")).toBeVisible();
    await expectAccessible(page);
    await page.goto("./#demo&blind=none");
    await expect(openId(page)).toBeVisible();
    await desk.load(page, { "b.csv": "session_id,rater,label\ndeploy-03,b,pass\nghost,b,pass\n" });
    await desk.label(page, "deploy-03", "fail");
    await page.keyboard.press("g");
    for (const id of ["deploy-03", "db-04", "tests-09"]) {
      await desk.open(page, id);
      await expectAccessible(page);
    }
    for (const name of [/^Disputes/, /^Files/, "Keys", "Copy link", "Export…"]) {
      await page.getByRole("button", { name }).click();
      await expectAccessible(page);
      await page.keyboard.press("Escape");
    }
  });
}

test("on a small screen the deciding quote shows with no click, beside the outcome", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const wordy = "Several words of no consequence. ".repeat(40);
  const long = (id: string) => ({ ...session(id, "./book", "seat 14C is booked"), objective: wordy, submission: wordy, expected: wordy, outcome: "failure" });
  const buried = { ...verdict("buried", "gold", true, ""), deciding_evidence: [wordy, "seat 14C is booked"] };
  const crowd = ["a", "b", "c", "d"].map((judge) => verdict("crowded", judge, judge === "d", judge === "d" ? "seat 14C is booked" : wordy));
  await begin(page, { "study.jsonl": jsonLines([long("crowded"), long("buried"), ...crowd, buried]) });
  for (const id of ["crowded", "buried"]) {
    await desk.open(page, id);
    await expect(button(page, "seat 14C is booked")).toBeInViewport({ ratio: 1 });
    await expect(page.getByText("Recorded outcome: failure")).toBeInViewport();
  }
  for (const name of ["Objective", "The agent submitted", "Expected"]) await expect(page.getByRole("heading", { name })).toBeInViewport({ ratio: 1 });
});

test("focus is ringed when the keyboard placed it, and not after a click", async ({ page }) => {
  await begin(page);
  await desk.open(page, "echo");
  await page.keyboard.press("j");
  await expect(page.getByRole("grid")).toHaveCSS("outline-style", "none");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Shift+Tab");
  await expect(page.getByRole("grid")).toHaveCSS("outline-style", "solid");
});
