import * as desk from "./support/desk.ts";
import { button, openId } from "./support/desk.ts";
import { expect, expectAccessible, expectNothingClipped, test } from "./support/index.ts";

test("no view clips its own words at 1024 pixels in a wide font", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await page.goto("./#demo&rater=Annika");
  await expect(openId(page)).toBeVisible();
  await desk.load(page, { "b.csv": "session_id,rater,label\ndeploy-03,b,pass\ndeploy-03,c,fail\nghost,b,fail\ncron-07,b,perhaps\n", "recipe.txt": "two eggs" });
  await expect(page.getByText("Merged b.csv")).toBeVisible();
  await page.keyboard.type("fg");
  await expect(page.locator(".filters")).toBeVisible();
  await expectNothingClipped(page, ".bar, .queue, .notices");

  for (const name of [/^Disputes/, "Reveal them", /^Report/, "Corpus", "Sample", /^Files/, "Scorers in Inspect logs", "Keys", "Copy link", "Export…", /^Rater/]) {
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name, exact: true }).click();
    if (name === "Corpus") {
      await expect(page.getByText("some input could not be read")).toBeVisible();
      await expectNothingClipped(page);
      await page.getByLabel("Allow unreadable input").check();
    }
    if (await page.locator("[aria-current]", { hasText: "Report" }).count()) await expect(page.locator(".report-answer")).toBeVisible();
    await expectNothingClipped(page);
  }
  await page.keyboard.press("Escape");
  await button(page, "groundsheet").click();
  await button(page, "Delete…").click();
  await expectNothingClipped(page);
  await expectAccessible(page);
});
