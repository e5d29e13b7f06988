import * as desk from "./support/desk.ts";
import { begin, button, jsonLines, notice, session, verdict } from "./support/desk.ts";
import { expect, groundsheet, test } from "./support/index.ts";

const SAID = "Your parcel left the depot this morning";
const PARCEL = {
  "parcel.jsonl": jsonLines([session("parcel", "track_parcel\nid: 7", SAID), verdict("parcel", "gold", true, SAID)]),
};

test("a tool is declared by a click, which lasts, travels and can be taken back", async ({ page }) => {
  const hold = page.getByText("a tool that is not known");
  await begin(page, PARCEL);
  await button(page, "A real system").click();
  await expect(hold).toHaveCount(0);
  await notice(page, "Undo").click();
  await expect(hold).toBeVisible();

  await button(page, "A real system").click();
  await expect(hold).toHaveCount(0);
  await desk.stored(page);
  await page.reload();
  await button(page, "Files").click();
  await expect(page.getByText("Declared to be a real system")).toBeVisible();

  const files = await desk.onDisk({ ...PARCEL, "work.json": await desk.saved(page, "Download") });
  expect(groundsheet(["verify", "--json", ...files])).toContain('"holds":[]');

  await button(page, "Forget track_parcel").click();
  await expect(page.getByText("Declared to be")).toHaveCount(0);
});
