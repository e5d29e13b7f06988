// A real NLI model. The command line fetches it once, into the user's cache.
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { homedir } from "node:os";
import path from "node:path";
import type { Page } from "@playwright/test";
import { begin, button, jsonLines, onDisk, open } from "./support/desk.ts";
import { expect, expectAccessible, groundsheet, oneFileUrl, test } from "./support/index.ts";

const MODEL = "cross-encoder/nli-deberta-v3-xsmall";
const cache =
  process.platform === "darwin"
    ? path.join(homedir(), "Library/Caches")
    : (process.env.LOCALAPPDATA ?? process.env.XDG_CACHE_HOME ?? path.join(homedir(), ".cache"));
const folder = path.join(cache, "groundsheet/models", MODEL);

const question = "What happened in the final?";
const gold = "The Otters defeated the Herons in the final. Heavy rain stopped play twice.";
// Words alone pass the first, and leave the second undecided.
const ANSWERS = {
  "answers.jsonl": jsonLines([
    { id: "swapped", question, gold, answer: "Rain stopped play twice. The Otters were defeated in the final." },
    { id: "reworded", question, gold, answer: "Rain interrupted play twice." },
  ]),
};

test.describe.configure({ timeout: 600_000 });

test.beforeAll(() => {
  groundsheet(["grade", "--self-test", "--nli", MODEL]);
});

async function expectModelVerdicts(page: Page): Promise<void> {
  await expect(page.locator(".model-status")).toContainText("Rules and the model", { timeout: 300_000 });
  await open(page, "swapped");
  await expect(page.locator(".ruling")).toContainText(/WRONG.*nli_contradiction/);
  await open(page, "reworded");
  await expect(page.locator(".ruling")).toContainText(/CORRECT_GROUNDED.*nli_entailment/);
}

test("the command line asks a model from the hub or from a folder", async () => {
  const files = await onDisk(ANSWERS);
  const graded = (...flags: string[]) =>
    groundsheet(["grade", ...files, "--json", ...flags])
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line) as object);
  expect(graded()).toMatchObject([{ verdict: "CORRECT_GROUNDED", model: null }, { verdict: "JUDGE_ERROR" }]);
  for (const model of [MODEL, folder]) {
    expect(graded("--nli", model)).toMatchObject([{ rule: "nli_contradiction", model }, { rule: "nli_entailment" }]);
  }
});

test("the site fetches the runtime and a model only when asked", async ({ page, context, site }) => {
  // Like the real hub, this one redirects to the host that has the file.
  const headers = { "access-control-allow-origin": "*" };
  const store = createServer((request, response) => {
    createReadStream(path.join(folder, path.basename(request.url ?? ""))).pipe(response.writeHead(200, headers));
  }).unref();
  await once(store.listen(0, "127.0.0.1"), "listening");
  await context.route("https://huggingface.co/**", (route) => {
    const file = route.request().url().split(`/${MODEL}/resolve/main/`)[1];
    const location = `http://127.0.0.1:${(store.address() as AddressInfo).port}/${file}`;
    return route.fulfill({ status: file ? 302 : 404, headers: { ...headers, location } });
  });
  await begin(page, ANSWERS);
  const modules = () => new Set(site.requests.filter((request) => request.endsWith(".wasm"))).size;
  expect(modules()).toBe(1);

  await button(page, "Use a model…").click();
  await expectAccessible(page);
  await page.getByRole("textbox", { name: "The model’s name" }).fill("nobody/nothing");
  await button(page, "Fetch").click();
  await expect(page.getByRole("alert")).toContainText("config.json: the hub answered 404");
  expect(modules()).toBe(2);

  await button(page, "Use a model…").click();
  await page.getByRole("textbox", { name: "The model’s name" }).fill(MODEL);
  await button(page, "Fetch").click();
  await expectModelVerdicts(page);
  await button(page, "Rules only").click();
  await expect(page.locator(".ruling")).toContainText(/JUDGE_ERROR.*No model was used/);
});

test("the one-file app takes a model from a folder", async ({ page }) => {
  await begin(page, ANSWERS, `${oneFileUrl}#rater=a`);
  await button(page, "Use a model…").click();
  await expect(button(page, "Fetch")).toHaveCount(0);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose a model’s folder").click()]);
  await chooser.setFiles(folder);
  await expectModelVerdicts(page);
});
