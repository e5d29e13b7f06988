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

test("with no name yet, a note and then a click on a label record both", async ({ page }) => {
  await begin(page, STUDY, "./");
  await page.keyboard.type("eOnly printed");
  await page.getByRole("button", { name: "Fail" }).click({ delay: 100 });
  await page.getByLabel("Rater name").fill("ann");
  await page.keyboard.press("Enter");
  expect(await desk.downloadedEvents(page)).toMatchObject([
    { session_id: "echo", action: { note: { text: "Only printed" } } },
    { session_id: "echo", action: { label: { label: "fail" } } },
  ]);
});

test("Space after a click, or a held Enter, labels no other session", async ({ page }) => {
  await begin(page);
  await page.getByRole("button", { name: "Fail" }).click();
  await expect(openId(page)).toHaveText("split");
  await page.keyboard.press("Space");
  await page.getByRole("button", { name: "Ambiguous" }).focus();
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  expect(await desk.downloadedEvents(page)).toMatchObject([
    { session_id: "echo", action: { label: { label: "fail" } } },
    { session_id: "split", action: { label: { label: "ambiguous" } } },
  ]);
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
