import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import * as desk from "./support/desk.ts";
import { STUDY, begin, button, jsonLines, listedIds, openId, row, session } from "./support/desk.ts";
import { expect, groundsheet, test } from "./support/index.ts";

test("a link opens in a fresh profile, checked afresh and without its sender", async ({ page, browser }) => {
  await begin(page);
  await desk.label(page, "echo", "fail");
  await button(page, "Copy link").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await expect(page.getByRole("dialog")).toContainText(`3 whole sessions, 4 verdicts, 1 label, and is ${link.length} characters long`);

  const recipient = await browser.newPage();
  await recipient.goto(link);
  await desk.open(recipient, "echo");
  await expect(recipient.locator(".quote")).toContainText("Printed by the agent");
  await expect(recipient.locator(".ratings")).toContainText("fail");
  await expect(button(recipient, "No rater yet")).toBeVisible();
  await recipient.goto(link.slice(0, -40));
  await expect(recipient.getByRole("alert")).toContainText("cut off");
  await recipient.close();
});

test("a link that is not blind opens with the sender's marks and policy", async ({ page, browser }) => {
  const benchmark = "session_id,stratum\necho,adversarial\nsplit,representative\nsound,representative\n";
  await begin(page, { ...STUDY, "benchmark.csv": benchmark }, "./#rater=a&policy=literal");
  await button(page, "Copy link").click();
  const recipient = await browser.newPage();
  await recipient.goto(await page.getByLabel("Link", { exact: true }).inputValue());
  await expect(listedIds(recipient)).toHaveCount(3);
  await expect(recipient.getByRole("grid")).not.toContainText("Blind");
  await expect(recipient).toHaveURL(/policy=literal/);
  await recipient.close();
});

test("a key is masked in what leaves the page, and the page says so", async ({ page }) => {
  const token = `ghp_${"q7".repeat(18)}`;
  await begin(page, { ...STUDY, "login.jsonl": jsonLines([session("login", "forge login", `logged in with ${token}`)]) });
  await button(page, "Copy link").click();
  await expect(page.getByRole("dialog")).toContainText("(1 key masked)");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  const carried = gunzipSync(Buffer.from(link.split(".").pop()!, "base64url")).toString();
  expect(carried).toContain("logged in with MASKED_KEY_");
  expect(carried).not.toContain(token);
  await desk.saved(page, "Save as one file");
  await expect(page.getByText("Saved worksheet.html, with 1 key masked.")).toBeVisible();
});

test("a blind link holds no verdicts, and opens blind", async ({ page, browser }) => {
  await begin(page);
  await button(page, "Copy link").click();
  await page.getByRole("dialog").getByRole("checkbox").check();
  await expect(page.getByRole("dialog")).toContainText("holds 3 whole sessions, and");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  expect(gunzipSync(Buffer.from(link.split(".").pop()!, "base64url")).toString()).not.toMatch(/gold|local|deciding/);

  const recipient = await browser.newPage();
  await recipient.goto(`${link}&rater=b`);
  await desk.label(recipient, "echo", "fail");
  await expect(openId(recipient)).not.toHaveText("echo");
  expect((await desk.downloadedEvents(recipient))[0]!.action).toEqual({ label: { label: "fail", round: 1, blind: true } });
  await recipient.close();

  await page.keyboard.press("Escape");
  await page.goto(link);
  await expect(row(page, "echo")).toContainText("Blind");
  await desk.open(page, "echo");
  await expect(page.getByText("will be recorded as sighted")).toBeVisible();
});

test("a study too long for a link is offered as a file, which asks for nothing", async ({ page, browser }) => {
  const large = jsonLines([session("noise", "head /dev/urandom", randomBytes(120_000).toString("base64"))]);
  await begin(page, { ...STUDY, "large.jsonl": large });
  await button(page, "Copy link").click();
  await expect(page.getByRole("dialog")).toContainText("Too long for a link");
  const [file] = await desk.onDisk({ "packed.html": await desk.saved(page, "Save as one file") });

  const offline = await browser.newPage({ offline: true });
  const requests: string[] = [];
  offline.on("request", (request) => requests.push(request.url()));
  await offline.goto(`${pathToFileURL(file!).href}#rater=b`);
  await expect(listedIds(offline)).toHaveCount(4);
  await desk.label(offline, "echo", "fail");
  await desk.stored(offline);
  await offline.reload();
  await expect(row(offline, "echo")).toHaveAttribute("data-label", "fail");
  expect(requests.filter((url) => !url.startsWith("blob:") && !url.startsWith(pathToFileURL(file!).href))).toEqual([]);

  await button(offline, "Export…").click();
  const [again] = await desk.onDisk({ "again.html": await desk.saved(offline, "Save as one file") });
  await offline.goto(pathToFileURL(again!).href);
  await expect(row(offline, "echo")).toHaveAttribute("data-label", "fail");
  await offline.close();
});

test("hosted files keep the session and the filters in the address, and Back works", async ({ page, site, browser }) => {
  const sources = Object.entries(STUDY).map(([name, body]) => `src=${site.host(name, body)}`);
  await page.goto(`./#${sources.join("&")}&rater=a&sort=id&judge=gold`);
  await expect(listedIds(page)).toHaveText(["sound", "split"]);
  await page.keyboard.press("j");
  await expect(page).toHaveURL(/session=split/);
  expect(page.url()).not.toContain("rater");

  const recipient = await browser.newPage();
  await recipient.goto(page.url());
  await expect(openId(recipient)).toHaveText("split");
  await expect(listedIds(recipient)).toHaveText(["sound", "split"]);
  await recipient.close();
  await page.goBack();
  await expect(openId(page)).toHaveText("sound");
});

test("a hosted file is fetched once", async ({ page, site }) => {
  await page.goto(`./#src=${site.host("run.jsonl", STUDY["sessions.jsonl"]!)}`);
  await expect(listedIds(page)).toHaveCount(3);
  expect(site.requests.filter((path) => path.endsWith("run.jsonl"))).toHaveLength(1);
});

test("a refused fetch is named, and the other files open", async ({ page, site }) => {
  site.host("sessions.jsonl", STUDY["sessions.jsonl"]!);
  await page.goto("./#src=missing.jsonl&src=sessions.jsonl");
  await expect(page.getByRole("alert")).toContainText(/missing.jsonl could not be fetched.*404/);
  await expect(listedIds(page)).toHaveCount(3);
});

test("each download has the bytes of the command line's export", async ({ page }, info) => {
  const study = { ...STUDY, "benchmark.csv": "session_id,team\necho,red\n" };
  await begin(page, study);
  await page.getByLabel("Note").fill("printed, not deployed");
  await desk.label(page, "echo", "fail");
  const adjudication = await desk.saved(page, "Download");
  const files = await desk.onDisk({ ...study, "labels.json": adjudication });
  const exported = (kind: string) => {
    groundsheet(["export", kind, ...files, "-o", info.outputPath(kind)]);
    return readFile(info.outputPath(kind));
  };
  expect(adjudication).toEqual(await exported("adjudication"));
  await button(page, "Export…").click();
  for (const [name, kind] of Object.entries({ "Labels CSV": "labels", "Benchmark CSV": "benchmark", "Markdown worksheets": "worksheets" })) {
    expect(await desk.saved(page, name)).toEqual(await exported(kind));
  }
});
