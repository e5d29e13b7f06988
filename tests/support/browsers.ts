// The journeys use the browsers that are installed: CHROMIUM and FIREFOX name them, or else PATH does.
import { existsSync } from "node:fs";
import path from "node:path";
import type { LaunchOptions } from "@playwright/test";

function onPath(...names: string[]): string | undefined {
  const directories = (process.env.PATH ?? "").split(path.delimiter);
  return names.flatMap((name) => directories.map((directory) => path.join(directory, name))).find(existsSync);
}

export const chromiumOptions: LaunchOptions = {
  executablePath: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome"),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
};

export const firefoxOptions: LaunchOptions = {
  executablePath: process.env.FIREFOX ?? onPath("firefox", "firefox-esr"),
};
