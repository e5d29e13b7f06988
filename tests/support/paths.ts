import path from "node:path";
import { pathToFileURL } from "node:url";

export const root = path.resolve(import.meta.dirname, "../..");
export const dist = path.join(root, "dist");
export const oneFileUrl = pathToFileURL(path.join(dist, "groundsheet.html")).href;
export const binary = path.resolve(root, process.env.GROUNDSHEET_BIN ?? "target/release/groundsheet");
