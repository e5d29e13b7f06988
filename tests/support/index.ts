// What a journey imports. Each test has a site of its own, and so its own storage.
import { spawnSync } from "node:child_process";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { binary } from "./paths.ts";
import { Site } from "./site.ts";

export { expect };
export { chromiumOptions } from "./browsers.ts";
export { dist, oneFileUrl, root } from "./paths.ts";
export { Site };

export const test = base.extend<{ site: Site; pageErrors: Error[] }>({
  site: async ({}, use) => {
    const site = await Site.start();
    await use(site);
    site.stop();
  },
  /** So `page.goto("./#rater=a")` opens the app. */
  baseURL: ({ site }, use) => use(site.url),
  /** A panic or any other uncaught error fails the test. */
  pageErrors: [
    async ({ context }, use) => {
      const errors: Error[] = [];
      context.on("weberror", (event) => errors.push(event.error()));
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

/** Runs the command line, and returns its standard output once it has exited with `status`. */
export function groundsheet(args: string[], status = 0, cwd?: string): string {
  const run = spawnSync(binary, args, { cwd, encoding: "utf8", maxBuffer: Infinity });
  if (run.error) throw run.error;
  expect(run.status, `groundsheet ${args.join(" ")}\n${run.stderr}`).toBe(status);
  return run.stdout;
}

/** Waits until the app has taken the place of the loading message. */
export async function expectStarted(page: Page): Promise<void> {
  await expect(page.locator("#loading")).toHaveCount(0);
  await expect(page.getByRole("heading").first()).toBeVisible();
}

/** Fails on anything that axe-core rates serious or critical. */
export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target.join(" ")}: ${node.failureSummary}`));
  expect(serious).toEqual([]);
}

/** Fails if any of the page's own words are cut off in a wide font. Ids and titles may be. */
export async function expectNothingClipped(page: Page, within = "body"): Promise<void> {
  await page.evaluate(() => document.documentElement.style.setProperty("--sans", "DejaVu Sans, Verdana"));
  const clipped = await page.locator(within).locator(":visible:not(.row-id, .row-title, .dispute h3, .unseen, .link-text, svg *)").evaluateAll((elements) => {
    const pen = document.createElement("canvas").getContext("2d")!;
    const cutWords = (element: Element): string | undefined => {
      const style = getComputedStyle(element);
      pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
      const room = element.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
      const ifWider = (words: string, room: number) => (pen.measureText(words).width > room ? words : undefined);
      if (element instanceof HTMLSelectElement) return ifWider(element.selectedOptions[0]?.text ?? "", room - 16);
      if (element instanceof HTMLInputElement) return ifWider(element.placeholder, room);
      const overflows = element.scrollWidth > element.clientWidth + 1 && style.overflowX !== "visible";
      return overflows ? element.textContent.slice(0, 80) : undefined;
    };
    return elements.map(cutWords).filter(Boolean);
  });
  expect(clipped).toEqual([]);
}
