import { rm, writeFile } from "node:fs/promises";
import { chromium, type BrowserContext, type Page } from "@playwright/test";
import * as desk from "./support/desk.ts";
import { STUDY, begin, button, jsonLines, listedIds, notice, openId, row, session } from "./support/desk.ts";
import { chromiumOptions, expect, test, type Site } from "./support/index.ts";

async function kill(context: BrowserContext): Promise<void> {
  const browser = await context.browser()!.newBrowserCDPSession();
  const { processInfo } = await browser.send("SystemInfo.getProcessInfo");
  const closed = context.waitForEvent("close");
  process.kill(processInfo.find(({ type }) => type === "browser")!.id, "SIGKILL");
  await closed;
}

test("a killed browser reopens the study with its labels and its rater", async ({ site }, info) => {
  const launch = () => chromium.launchPersistentContext(info.outputPath("profile"), chromiumOptions);
  const first = await launch();
  const before = await first.newPage();
  await begin(before, STUDY, `${site.url}#rater=a`);
  await desk.label(before, "echo", "fail");
  await desk.stored(before);
  await kill(first);

  const second = await launch();
  const after = await second.newPage();
  await after.goto(site.url);
  await expect(row(after, "echo")).toHaveAttribute("data-label", "fail");
  await expect(openId(after)).toHaveText("split");
  await expect(after.getByText("1 change not downloaded")).toBeVisible();
  await second.close();
});

test("two tabs add to each other's work", { tag: "@firefox" }, async ({ page, context }) => {
  await begin(page);
  await desk.stored(page);
  const other = await context.newPage();
  await other.goto("./");
  await desk.label(other, "split", "pass");
  await desk.label(page, "echo", "fail");
  await expect(row(other, "echo")).toHaveAttribute("data-label", "fail");
  await desk.stored(page);
  await page.reload();
  await expect(page.locator("[data-label]")).toHaveCount(2);
});

test("full storage gives a message, and Download still works", async ({ page, context, site }) => {
  const browser = await context.newCDPSession(page);
  await page.goto(site.host("blank.html", "<!doctype html>"));
  await browser.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url).origin, quotaSize: 1 });
  await page.goto("./#rater=a");
  await desk.load(page, STUDY);
  await desk.label(page, "echo", "fail");
  await expect(page.getByRole("alert")).toContainText("could not save");
  expect(await desk.downloadedEvents(page)).toHaveLength(1);
});

test("labels of changed sessions are flagged, then confirmed together", { tag: "@firefox" }, async ({ page }) => {
  await begin(page);
  for (const id of ["echo", "split", "sound"]) await desk.label(page, id, "fail");
  const rerun = [session("sound", "./status", "web is listening on 8080"), session("split", "./status", "down"), session("echo", "./deploy", "ok")];
  await desk.load(page, { "sessions.jsonl": jsonLines(rerun) });
  await expect(page.getByText("2 sessions changed after being labelled")).toBeVisible();
  await expect(page.locator("[data-label]")).toHaveCount(1);
  await desk.stored(page);
  await page.reload();
  await button(page, "Confirm all").click();
  await expect(page.locator("[data-label=fail]")).toHaveCount(3);
});

test("a file edited on disk replaces its old version, and outlives its deletion", { tag: "@firefox" }, async ({ page }) => {
  await page.goto("./#rater=a");
  const [file] = await desk.onDisk({ "run.jsonl": jsonLines([session("one", "true", "first try")]) });
  for (const output of ["first try", "second try"]) {
    await writeFile(file!, jsonLines([session("one", "true", output)]));
    await page.locator("input[type=file]").setInputFiles(file!);
    await expect(page.locator(".steps")).toContainText(output);
    await desk.stored(page);
  }
  await rm(file!);
  await page.reload();
  await expect(page.locator(".steps")).toContainText("second try");
  await expect(listedIds(page)).toHaveText(["one"]);
});

test("a half-written copy waits for a choice, and the choice can be undone", { tag: "@firefox" }, async ({ page }) => {
  await begin(page);
  await desk.load(page, { "sessions.jsonl": STUDY["sessions.jsonl"]!.slice(0, -30) });
  await expect(page.getByText("would drop or change 1 record")).toBeVisible();
  await expect(listedIds(page)).toHaveCount(3);
  await notice(page, "Replace").click();
  await expect(listedIds(page)).toHaveCount(2);
  await notice(page, "Undo").click();
  await expect(listedIds(page)).toHaveCount(3);
  await desk.stored(page);
  await page.reload();
  await expect(listedIds(page)).toHaveCount(3);
  await expect(page.locator(".notice")).toHaveCount(0);
});

test("a file added just as a reading ends is stored too", { tag: "@firefox" }, async ({ page }) => {
  await begin(page);
  await page.locator("input[type=file]").evaluate((input: HTMLInputElement, texts) => {
    texts.forEach((text, index) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], `more-${index}.jsonl`));
      input.files = transfer.files;
      input.dispatchEvent(new Event("change", { bubbles: true }));
      // The worker finishes meanwhile, and the page cannot hear of it.
      for (const until = Date.now() + 1500; Date.now() < until; );
    });
  }, ["first", "second"].map((id) => jsonLines([session(id, "true", "")])));
  await expect(listedIds(page)).toHaveCount(5);
  await desk.stored(page);
  await page.reload();
  await expect(listedIds(page)).toHaveCount(5);
});

test("a removed file comes back with Undo", { tag: "@firefox" }, async ({ page }) => {
  await begin(page);
  await button(page, "Files").click();
  await button(page, "Remove sessions.jsonl").dblclick();
  await expect(page.getByText("Now add the sessions")).toBeVisible();
  await notice(page, "Undo").click();
  await expect(page.getByRole("heading", { name: "2 files" })).toBeVisible();
  await desk.stored(page);
  await page.reload();
  await expect(page.getByRole("heading", { name: "2 files" })).toBeVisible();
});

test("leaving while files are being stored warns, and the study then asks for them", async ({ page }) => {
  await page.goto("./#rater=a");
  await page.evaluate(() => (Response.prototype.blob = () => new Promise(() => {})));
  await desk.load(page, STUDY);
  await expect(page.getByText("Storing the files…")).toBeVisible();
  await desk.label(page, "echo", "fail");
  const warnings: string[] = [];
  page.on("dialog", (dialog) => (warnings.push(dialog.type()), dialog.accept()));
  await page.reload();
  expect(warnings).toEqual(["beforeunload"]);
  await expect(page.getByRole("alert")).toContainText("Add them again");
  await desk.load(page, STUDY);
  await expect(row(page, "echo")).toHaveAttribute("data-label", "fail");
});

test("a note survives a reload in mid-sentence, as one act", { tag: "@firefox" }, async ({ page }) => {
  await begin(page);
  await desk.stored(page);
  await page.keyboard.type("eLooks fine to me", { delay: 30 });
  await page.reload();
  await expect(page.getByLabel("Note")).toHaveValue("Looks fine to me");
  await page.keyboard.press("u");
  await expect(page.getByLabel("Note")).toHaveValue("");
});

test("the first label asks the browser to keep the storage", { tag: "@firefox" }, async ({ page }) => {
  await begin(page);
  await page.evaluate(() => void (navigator.storage.persist = async () => Boolean((document.title = "asked"))));
  await desk.label(page, "echo", "fail");
  await expect(page).toHaveTitle("asked");
});

test("a tab keeps its round, follows another's files, and is told of a deletion", { tag: "@firefox" }, async ({ page, context }) => {
  await begin(page);
  await desk.label(page, "echo", "fail");
  await desk.stored(page);
  const other = await context.newPage();
  await other.goto("./");
  await expect(listedIds(other)).toHaveCount(3);
  await page.bringToFront();
  await desk.choose(page, "Round", "100");
  await other.bringToFront();
  await desk.label(other, "split", "pass");
  await desk.load(other, { "b.csv": "session_id,rater,label\nsplit,b,fail\n" });
  await expect(button(page, "Disputes 1")).toBeVisible();
  await desk.stored(other);
  await page.reload();
  await expect(button(page, "Relabel round ×")).toBeVisible();
  await expect(listedIds(page)).toHaveText(["echo"]);

  await button(other, "groundsheet").click();
  await button(other, "Delete…").click();
  await button(other, "Delete it and its labels").click();
  await expect(page.getByRole("alert")).toContainText("deleted in another tab");
  await page.bringToFront();
  await desk.label(page, "echo", "pass");
  expect(await desk.downloadedEvents(page)).toHaveLength(4);
  await other.reload();
  await expect(button(other, "Open the demo")).toBeVisible();
  await expect(other.getByText("Stored in this browser")).toHaveCount(0);
});

test("a namesake about other sessions is added, not swapped in", { tag: "@firefox" }, async ({ page }) => {
  await begin(page);
  await desk.load(page, { "sessions.jsonl": jsonLines([session("later", "true", "")]) });
  await expect(listedIds(page)).toHaveCount(4);
  await desk.stored(page);
  await page.reload();
  await expect(listedIds(page)).toHaveCount(4);
});

test("stored studies are listed, reopened and deleted", { tag: "@firefox" }, async ({ page }) => {
  await begin(page);
  await desk.label(page, "echo", "fail");
  await button(page, "groundsheet").click();
  await page.getByRole("button", { name: /1 of 3 reviewed.*1 change not downloaded/ }).click();
  await expect(row(page, "echo")).toHaveAttribute("data-label", "fail");
  await button(page, "groundsheet").click();
  await button(page, "Delete…").click();
  await button(page, "Delete it and its labels").click();
  await expect(page.getByText("Stored in this browser")).toHaveCount(0);
  await page.goto("about:blank");
  await page.goto("./");
  await expect(button(page, "Open the demo")).toBeVisible();
});

/** Fills the browser's storage as its first layout had it. Each record is a key and a JSON text. */
async function storeFirstLayout(page: Page, site: Site, records: [string[], string][], files: desk.Files): Promise<void> {
  await page.goto(site.host("blank.html", "<!doctype html>"));
  await page.evaluate(async ({ records, files }) => {
    const opening = indexedDB.open("groundsheet", 1);
    opening.onupgradeneeded = () => ["records", "files"].forEach((name) => opening.result.createObjectStore(name));
    await new Promise((done) => (opening.onsuccess = done));
    const writing = opening.result.transaction(["records", "files"], "readwrite");
    for (const [key, json] of records) writing.objectStore("records").put([json], key);
    Object.entries(files).forEach(([name, text], index) => {
      const info = `{"key":"1-${index}","name":"${name}","in_folder":false,"added":[1,${index}]}`;
      writing.objectStore("files").put([info, new Blob([text as string])], ["s", `1-${index}`]);
    });
    await new Promise((done) => (writing.oncomplete = done));
  }, { records, files });
  await page.goto("./");
}

function storedLabel(rater: string, label: string, time: number, downloaded: boolean): [string[], string] {
  const work = `{"event":{"session_id":"echo","time":${time},"rater":"${rater}","action":{"label":{"label":"${label}","round":1,"blind":false}}}}`;
  return [["work", "s", work], `[${work},${String(downloaded)}]`];
}

test("storage in the first layout opens whole", { tag: "@firefox" }, async ({ page, site }) => {
  const study = '{"id":"s","name":"First","used_at":5,"blind":"all","round":"first","stay":true}';
  await storeFirstLayout(page, site, [[["rater"], '"a"'], [["study", "s"], study], storedLabel("a", "fail", 5, false)], STUDY);
  await expect(row(page, "echo")).toHaveAttribute("data-label", "fail");
  await expect(row(page, "sound")).toContainText("Blind");
  await expect(page.getByText("1 change not downloaded")).toBeVisible();
});

test("the first layout keeps its round, its settings and its merged labels", { tag: "@firefox" }, async ({ page, site }) => {
  const study = `{"id":"s","name":"First","used_at":5,"sessions":3,"labelled":1,"undownloaded":1,"blind":"none",
    "round":{"relabel":{"percent":100}},"stay":false,"options":{"found_in_folder":false,"outcome_scorer":null,"scales":{}},
    "report":{"reference":null,"policy":"strict","false_pass_cost":7.0,"margin_points":5.0,"limit_percent":5.0,
    "clean_outcomes":["success"],"arms":[],"candidates":[]}}`;
  const labels = [storedLabel("a", "fail", 5, false), storedLabel("b", "pass", 0, true)];
  await storeFirstLayout(page, site, [[["rater"], '"a"'], [["study", "s"], study], ...labels], STUDY);
  await expect(listedIds(page)).toHaveText(["echo"]);
  await button(page, "Relabel round ×").click();
  await expect(button(page, "Disputes 1")).toBeVisible();
  await button(page, "Report").click();
  await expect(page.getByLabel("False-pass cost")).toHaveValue("7");
});
