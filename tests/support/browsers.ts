// The journeys use the browsers that are installed: CHROMIUM and FIREFOX name them, or else PATH does.
import { existsSync } from "node:fs";
import path from "node:path";
import { chromium, type LaunchOptions } from "@playwright/test";

function onPath(...names: string[]): string | undefined {
  const directories = (process.env.PATH ?? "").split(path.delimiter);
  return names.flatMap((name) => directories.map((directory) => path.join(directory, name))).find(existsSync);
}

function findChromium(): string {
  const found = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome") ?? chromium.executablePath();
  if (existsSync(found)) return found;
  throw new Error(
    "The journeys need Chromium. Install it as root (on Debian, `apt-get install chromium`), " +
      "or run `npx playwright install chromium` in tests/, or set CHROMIUM to the path of Chrome.",
  );
}

function findFirefox(): string | undefined {
  const found = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");
  if (found) return found;
  const missing =
    "The journeys tagged @firefox cannot run. Install Firefox as root " +
    "(on Debian, `apt-get install firefox-esr`), or set FIREFOX to its path.";
  if (process.env.CI) throw new Error(missing);
  console.warn(missing);
}

export const chromiumOptions: LaunchOptions = {
  executablePath: findChromium(),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
};

export const firefoxDownloads = path.join(import.meta.dirname, "../test-results/firefox-downloads");

export const firefoxOptions: LaunchOptions = { executablePath: findFirefox(), downloadsPath: firefoxDownloads };
