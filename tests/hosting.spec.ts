// The site and the one-file app: where they start, and what they may send.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { dist, expect, expectAccessible, expectStarted, oneFileUrl, test } from "./support/index.ts";

declare global {
  function groundsheetSource(): string;
}

const index = () => readFileSync(path.join(dist, "index.html"), "utf8");
const appModule = () => /id="app-wasm".*?href="(.*?)"/.exec(index())![1];

/** Opens the site, and waits until the service worker has taken it over. */
async function visit(page: Page): Promise<void> {
  await page.goto("./");
  await expectStarted(page);
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
}

/** The names of the files in each of the browser's caches. */
function cachedFiles(page: Page): Promise<string[][]> {
  return page.evaluate(async () => {
    const filesOf = async (name: string) => await (await caches.open(name)).keys();
    const all = await Promise.all((await caches.keys()).map(filesOf));
    return all.map((requests) => requests.map(({ url }) => url.split("/").pop()!).sort());
  });
}

/** Starts a list of the directives that the page's policy enforces. */
async function watchPolicy(page: Page): Promise<string[]> {
  const refused: string[] = [];
  await page.exposeFunction("refused", (directive: string) => refused.push(directive));
  await page.addInitScript(`addEventListener("securitypolicyviolation", (e) => refused(e.effectiveDirective))`);
  return refused;
}

test("the site starts under a sub-path, from its own files alone", { tag: "@firefox" }, async ({ page, site }) => {
  await visit(page);
  await expectAccessible(page);
  const own = ["", ...readdirSync(dist)].map((name) => new URL(name, site.url).pathname);
  expect(site.requests.filter((request) => !own.includes(request))).toEqual([]);
});

test("the site works offline after one visit", { tag: "@firefox" }, async ({ page, site }) => {
  await visit(page);
  site.stop();
  await page.goto("./?from=a-chat#rater=a");
  await expectStarted(page);
  const oneFile = await page.evaluate(async () => (await fetch("groundsheet.html")).text());
  expect(oneFile).toContain("<html data-one-file");
});

test("a study that the site fetches is not kept in its cache", async ({ page, site }) => {
  await visit(page);
  const url = site.host("study.json", "{}");
  expect(await page.evaluate(async (url) => (await fetch(url)).text(), url)).toBe("{}");
  expect(await cachedFiles(page)).toEqual([[appModule(), "groundsheet.html", "index.html"]]);
});

test("a new version shows at the next load, and replaces the old one offline", async ({ page, site }) => {
  await visit(page);
  const next = (name: string) => readFileSync(path.join(dist, name), "utf8").replaceAll(appModule(), "app-2.wasm");
  site.host("app-2.wasm", readFileSync(path.join(dist, appModule())));
  site.host("index.html", next("index.html"));
  site.host("offline.js", next("offline.js").replace('VERSION = "', 'VERSION = "2'));

  await page.reload();
  await expect(page.locator("#app-wasm")).toHaveAttribute("href", "app-2.wasm");
  await expect.poll(() => cachedFiles(page)).toEqual([["app-2.wasm", "groundsheet.html", "index.html"]]);

  site.stop();
  await page.reload();
  await expectStarted(page);
  await expect(page.locator("#app-wasm")).toHaveAttribute("href", "app-2.wasm");
});

test("a module that does not load gets a plain message", async ({ page, site }) => {
  site.host(appModule(), "not WebAssembly");
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("groundsheet could not start");
});

test("the site's index, opened from disk, points to the one-file app", async ({ page }) => {
  await page.goto(new URL("index.html", oneFileUrl).href);
  await expect(page.getByRole("alert")).toContainText("open groundsheet.html");
});

for (const [edition, url] of [["site", "./"], ["one-file app", oneFileUrl]]) {
  test(`planted markup can neither run nor load anything in the ${edition}`, async ({ page, site }) => {
    const refused = await watchPolicy(page);
    await page.goto(url);
    await expectStarted(page);
    expect(refused).toEqual([]);

    const markup = `<img src="${site.url}planted" onerror="document.title = 'ran'">`;
    await page.evaluate((markup) => document.body.insertAdjacentHTML("beforeend", markup), markup);
    await expect.poll(() => refused.toSorted()).toEqual(["img-src", "script-src-attr"]);
    await expect(page).not.toHaveTitle("ran");
    expect(site.requests.join()).not.toContain("planted");
  });
}

test("the one-file app starts from disk, and cannot make a request", { tag: "@firefox" }, async ({ page, site }) => {
  await page.goto(oneFileUrl);
  await expectStarted(page);
  await page.evaluate((url) => fetch(url, { mode: "no-cors" }).catch(() => null), site.url);
  expect(site.requests).toEqual([]);
});

test("the one-file app can write itself out again, less its study", async ({ page, site }) => {
  const slot = '<script id="groundsheet-study" type="application/gzip"></script>';
  await page.goto(oneFileUrl);
  await expectStarted(page);
  const source = await page.evaluate(() => groundsheetSource());
  expect(source.split(slot)).toHaveLength(2);

  await page.goto(site.host("copy.html", source.replace(slot, slot.replace("><", ">AAAA<"))));
  await expectStarted(page);
  expect((await page.evaluate(() => groundsheetSource())) === source).toBe(true);
});
