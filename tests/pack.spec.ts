import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import * as desk from "./support/desk.ts";
import { expect, groundsheet, test } from "./support/index.ts";

for (const blind of [false, true]) {
  test(`labels made in the command line's ${blind ? "blind " : ""}pack join the original files`, { tag: "@firefox" }, async ({ page }, info) => {
    const files = await desk.onDisk(desk.STUDY);
    const pack = info.outputPath("study.html");
    groundsheet(["pack", ...files, "-o", pack, ...(blind ? ["--blind"] : [])]);

    await page.goto(`${pathToFileURL(pack).href}#rater=b`);
    await expect(desk.listedIds(page)).toHaveCount(3);
    await desk.label(page, "echo", "fail");
    const labels = await desk.onDisk({ "adjudication.json": await desk.saved(page, "Download") });

    expect(groundsheet(["export", "labels", ...files, ...labels])).toContain(`echo,b,fail,${String(blind)},1`);
    expect(groundsheet(["export", "benchmark", ...files, ...labels])).toContain("UNGROUNDED_PASS,,fail,false");
  });
}

test("a blind pack is blind when picked or hosted, and a slip in it can be corrected", { tag: "@firefox" }, async ({ page, site }, info) => {
  const pack = info.outputPath("study.html");
  groundsheet(["pack", ...(await desk.onDisk(desk.STUDY)), "--blind", "-o", pack]);
  const hosted = async () => page.goto(`./#rater=c&src=${site.host("study.html", readFileSync(pack))}`);
  for (const arrive of [() => desk.begin(page, { "study.html": readFileSync(pack) }), hosted]) {
    await page.goto("about:blank");
    await arrive();
    await desk.label(page, "echo", "pass");
    await desk.label(page, "echo", "fail");
    const actions = (await desk.downloadedEvents(page)).map(({ action }) => action);
    expect(actions).toEqual(["pass", "fail"].map((label) => ({ label: { label, round: 1, blind: true } })));
    await desk.stored(page);
  }
});

test("a pack saved by the page opens from disk, and keeps its labels over a reload", { tag: "@firefox" }, async ({ page }) => {
  await desk.begin(page);
  await desk.label(page, "echo", "fail");
  await desk.button(page, "Export…").click();
  const [pack] = await desk.onDisk({ "worksheet.html": await desk.saved(page, "Save as one file") });
  await page.goto(`${pathToFileURL(pack!).href}#rater=b`);
  await desk.label(page, "echo", "pass");
  await desk.stored(page);
  await page.reload();
  await expect(desk.row(page, "echo")).toHaveAttribute("data-label", "pass");
  await expect(desk.button(page, "Disputes 1")).toBeVisible();
});

test("a pack that the page saves without Blind opens with the sender's marks and policy", async ({ page }) => {
  const benchmark = "session_id,stratum\necho,adversarial\nsplit,representative\nsound,representative\n";
  await desk.begin(page, { ...desk.STUDY, "benchmark.csv": benchmark }, "./#rater=a&policy=literal");
  await expect(page.getByRole("grid")).toContainText("Blind");
  await desk.button(page, "Export…").click();
  const [pack] = await desk.onDisk({ "worksheet.html": await desk.saved(page, "Save as one file") });
  await page.goto(pathToFileURL(pack!).href);
  await desk.open(page, "echo");
  await expect(page.getByRole("grid")).not.toContainText("Blind");
  await expect(page).toHaveURL(/policy=literal/);
});
