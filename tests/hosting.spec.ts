import { expectAccessible, expectStarted, oneFileUrl, test } from "./support/index.ts";

test("the site starts under a sub-path", { tag: "@firefox" }, async ({ page }) => {
  await page.goto("./");
  await expectStarted(page);
  await expectAccessible(page);
});

test("the one-file app starts from disk", { tag: "@firefox" }, async ({ page }) => {
  await page.goto(oneFileUrl);
  await expectStarted(page);
});
