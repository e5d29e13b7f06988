// Ordinary keys and clicks record only what the reviewer meant.
import * as desk from "./support/desk.ts";
import { STUDY, begin, button, listedIds, openId, row } from "./support/desk.ts";
import { expect, expectAccessible, test } from "./support/index.ts";

test("with no name yet, a note is finished before the question, and outlasts a dismissal", async ({ page }) => {
  await begin(page, STUDY, "./");
  await page.keyboard.type("eLooks fine to me\n", { delay: 30 });
  await expect(page.getByLabel("Rater name")).toHaveValue("");
  await page.keyboard.press("Escape");
  await expect(page.getByLabel("Note")).toHaveValue("Looks fine to me");
  await button(page, "No rater yet").click();
  await page.getByLabel("Rater name").fill("ann");
  await page.keyboard.press("Enter");
  expect(await desk.downloadedEvents(page)).toMatchObject([{ rater: "ann", action: { note: { text: "Looks fine to me" } } }]);
});

test("a letter in a dropdown picks an option, and a double click gives one label", async ({ page }) => {
  await begin(page);
  await page.getByRole("button", { name: "Fail" }).dblclick({ delay: 100 });
  await expect(row(page, "echo")).toHaveAttribute("data-label", "fail");
  await page.keyboard.press("g");
  await page.getByRole("combobox", { name: "Label" }).pressSequentially("fa", { delay: 100 });
  await expect(listedIds(page)).toHaveText(["echo"]);
  await page.keyboard.press("p");
  expect(await desk.downloadedEvents(page)).toHaveLength(1);
});

test("the arrows move in the list, and Enter goes to the evidence", async ({ page }) => {
  await begin(page);
  await page.keyboard.press("/");
  for (const [key, id] of [["ArrowDown", "echo"], ["ArrowDown", "split"], ["End", "sound"], ["ArrowDown", "sound"], ["ArrowUp", "split"]] as const) {
    await page.keyboard.press(key);
    await expect(openId(page)).toHaveText(id);
  }
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page.locator(".evidence-body")).toBeFocused();
});

test("Back after a search stays in the study", async ({ page }) => {
  await begin(page);
  await page.locator("#search").pressSequentially("cache");
  await expect(listedIds(page)).toHaveText(["split"]);
  await page.goBack();
  await expect(listedIds(page)).toHaveCount(3);
});

test("the top bar and the queue clip none of their own words at 1024 pixels in a wide font", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await page.goto("./#demo&rater=annika");
  await page.evaluate(() => document.documentElement.style.setProperty("--sans", "DejaVu Sans, Verdana"));
  await expect(openId(page)).toBeVisible();
  await page.keyboard.type("fg");
  await expect(page.locator(".filters")).toBeVisible();
  const clipped = await page.locator(".bar, .queue").locator("span, button, select, p").evaluateAll((elements) => {
    const isClipped = (element: HTMLElement) => {
      if (!(element instanceof HTMLSelectElement)) return element.scrollWidth > element.clientWidth + 1;
      const pen = document.createElement("canvas").getContext("2d")!;
      pen.font = getComputedStyle(element).font;
      return pen.measureText(element.selectedOptions[0]!.text).width > element.clientWidth - 30;
    };
    const own = elements.filter((element) => !element.matches(".row-title")) as HTMLElement[];
    return own.filter(isClipped).map((element) => element.innerText);
  });
  expect(clipped).toEqual([]);
});
