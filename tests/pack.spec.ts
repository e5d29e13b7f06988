import { pathToFileURL } from "node:url";
import * as desk from "./support/desk.ts";
import { expect, groundsheet, test } from "./support/index.ts";

for (const blind of [false, true]) {
  test(`labels made in the command line's ${blind ? "blind " : ""}pack join the original files`, async ({ page }, info) => {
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
