// A reviewer's moves on the worksheet, and a small study to make them on.
import { mkdir, mkdtemp, readFile, readdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { inflateRawSync } from "node:zlib";
import { expect, test, type Locator, type Page } from "@playwright/test";
import { firefoxDownloads } from "./browsers.ts";

export type Files = Record<string, string | Buffer>;

export const jsonLines = (records: object[]): string => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** A session in which `output` was returned for `command`. */
export function session(id: string, command: string, output: string): object {
  return { id, objective: `Bring up ${id}.`, steps: [{ command, full_output: output }] };
}

export function verdict(id: string, judge: string, passes: boolean, quote: string, reasoning = ""): object {
  return { session_id: id, judge, objective_achieved: passes, score: passes ? 3 : 0, deciding_evidence: [quote], reasoning };
}

/** Riskiest first, these are `echo`, `split` and `sound`. */
export const STUDY: Files = {
  "sessions.jsonl": jsonLines([
    session("sound", "./status", "web is listening on 8080"),
    session("split", "./status", "cache is warming up\n\u001b[32mcache is serving\u001b[0m"),
    session("echo", "./deploy || echo DEPLOYED", "error: port in use\nDEPLOYED"),
  ]),
  "verdicts.jsonl": jsonLines([
    verdict("sound", "gold", true, "web is listening on 8080"),
    verdict("split", "gold", true, "cache is serving"),
    verdict("split", "local", false, "cache is warming up"),
    verdict("echo", "local", true, "DEPLOYED"),
  ]),
};

/** Writes files into a new folder of the test's own, and returns their paths. */
export async function onDisk(files: Files): Promise<string[]> {
  const folder = await mkdtemp(test.info().outputPath("files-"));
  const written = Object.entries(files).map(async ([name, body]) => {
    await writeFile(path.join(folder, name), body);
    return path.join(folder, name);
  });
  return Promise.all(written);
}

export async function load(page: Page, files: Files): Promise<void> {
  await page.locator("input[type=file]").setInputFiles(await onDisk(files));
}

/** Loads a study, and waits for its first worksheet. */
export async function begin(page: Page, files: Files = STUDY, address = "./#rater=a"): Promise<void> {
  await page.goto(address);
  await load(page, files);
  await expect(openId(page)).toBeVisible();
}

export const openId = (page: Page): Locator => page.locator(".session-heading h2");
export const listedIds = (page: Page): Locator => page.getByRole("row").locator(".row-id");
export const button = (page: Page, name: string): Locator => page.getByRole("button", { name, exact: true });

/** A button on a notice. */
export const notice = (page: Page, name: string): Locator => page.locator(".notices").getByRole("button", { name, exact: true });

/** Chooses from one of the dropdowns under Filters. */
export async function choose(page: Page, name: string, value: string): Promise<void> {
  await button(page, "Filters").click();
  await page.getByRole("combobox", { name }).selectOption(value);
  await button(page, "Filters").click();
}

export function row(page: Page, id: string): Locator {
  return page.getByRole("row").filter({ has: page.getByText(id, { exact: true }) });
}

export async function open(page: Page, id: string): Promise<void> {
  await row(page, id).click();
  await expect(openId(page)).toHaveText(id);
}

export async function label(page: Page, id: string, given: "pass" | "fail" | "ambiguous"): Promise<void> {
  await open(page, id);
  await page.keyboard.press(given.charAt(0));
  await expect(row(page, id)).toHaveAttribute("data-label", given);
}

/** Clicks a button, and returns the file that it saves. */
export async function saved(page: Page, name: string): Promise<Buffer> {
  if (test.info().project.name === "firefox") return savedByFirefox(() => button(page, name).click());
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFile(await download.path());
}

/** Stock Firefox reports no downloads to its driver, so this watches its download folder. */
async function savedByFirefox(click: () => Promise<void>): Promise<Buffer> {
  await rm(firefoxDownloads, { recursive: true, force: true });
  await mkdir(firefoxDownloads, { recursive: true });
  await click();
  let file = Buffer.alloc(0);
  await expect(async () => {
    const names = await readdir(firefoxDownloads);
    expect(names).toHaveLength(1);
    file = await readFile(path.join(firefoxDownloads, names[0]!));
    expect(file.length).toBeGreaterThan(0);
  }).toPass();
  return file;
}

export interface Event {
  session_id: string;
  rater: string;
  action: Record<string, unknown>;
}

export async function downloadedEvents(page: Page): Promise<Event[]> {
  return (JSON.parse((await saved(page, "Download")).toString()) as { events: Event[] }).events;
}

/** Waits until everything asked of storage so far is on disk. */
export async function stored(page: Page): Promise<void> {
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  await page.evaluate(
    () =>
      new Promise<void>((done) => {
        const opening = indexedDB.open("groundsheet");
        opening.onsuccess = () => {
          opening.result.transaction(["records", "files"], "readwrite").oncomplete = () => done();
        };
      }),
  );
}

/** The text of the first file in a zip: its deflated bytes follow a 30-byte header, a name and extras. */
export function onlyMember(zip: Buffer): string {
  return inflateRawSync(zip.subarray(30 + zip.readUInt16LE(26) + zip.readUInt16LE(28))).toString();
}
