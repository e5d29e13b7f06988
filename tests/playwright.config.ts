import { defineConfig } from "@playwright/test";
import { chromiumOptions, firefoxOptions } from "./support/browsers.ts";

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
    {
      name: "firefox",
      grep: /@firefox/,
      // This channel drives a stock Firefox over WebDriver BiDi.
      use: { browserName: "firefox", channel: "moz-firefox", launchOptions: firefoxOptions },
    },
  ],
});
