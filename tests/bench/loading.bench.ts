// Times the reading and verifying of the study in the folder STUDY, and writes the milliseconds
// to the file RESULT. `cargo xtask bench loading` runs this.
import { readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "../support/index.ts";

declare global {
  var loaded: Promise<{ firstRow: number; lastRow: number }>;
}

/** From the choice of files to the first row, and to the end of all verifying. */
function watchLoading(): void {
  window.loaded = new Promise((done) => {
    let [start, firstRow] = [0, 0];
    addEventListener("change", (event) => (start ||= event.timeStamp), true);
    const look = setInterval(() => {
      if (!start || !document.querySelector("[role=row]")) return;
      firstRow ||= performance.now() - start;
      if (document.querySelector("[aria-busy=true]")) return;
      clearInterval(look);
      done({ firstRow, lastRow: performance.now() - start });
    }, 10);
  });
}

test("loading is timed", async ({ page, browser }) => {
  const system = await browser.newBrowserCDPSession();
  const cpuOfAllProcesses = async () => {
    const { processInfo } = await system.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0);
  };
  const study = process.env.STUDY!;
  await page.goto("./#rater=a");
  const picker = page.locator("input[type=file]").first();
  await expect(picker).toBeAttached();
  // The browser's own start is over by then.
  await page.waitForTimeout(2000);

  await page.evaluate(watchLoading);
  const before = await cpuOfAllProcesses();
  await picker.setInputFiles(readdirSync(study).map((name) => path.join(study, name)));
  const times = await page.evaluate(() => loaded);
  const cpu = (await cpuOfAllProcesses()) - before;
  writeFileSync(process.env.RESULT!, JSON.stringify({ ...times, cpu }));
});
