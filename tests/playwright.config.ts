import { defineConfig, type Project } from "@playwright/test";
import { chromiumOptions, firefoxOptions } from "./support/browsers.ts";

// The channel drives a stock Firefox over WebDriver BiDi. Playwright is pinned,
// because later versions send commands that Firefox ESR does not know.
const firefox: Project = {
  name: "firefox",
  grep: /@firefox/,
  use: { browserName: "firefox", channel: "moz-firefox", launchOptions: firefoxOptions },
};

export default defineConfig({
  testMatch: "*.spec.ts",
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Generous, because a dev build on a busy machine is slow. No journey measures time.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { viewport: { width: 1440, height: 900 }, screenshot: "only-on-failure" },
  projects: [
    { name: "chromium", use: { browserName: "chromium", launchOptions: chromiumOptions } },
    ...(firefoxOptions.executablePath ? [firefox] : []),
  ],
});
