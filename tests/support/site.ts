// A static host on loopback. Like GitHub Pages, it serves the site under a sub-path.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { dist } from "./paths.ts";

const SUB_PATH = "/team/review/";
const MEDIA_TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".wasm": "application/wasm",
};

export class Site {
  /** The address of the app, with a final slash. */
  url = "";
  /** Every path that was asked for, in order. */
  readonly requests: string[] = [];
  private readonly files = new Map<string, string | Buffer>();
  private readonly server = createServer((request, response) => this.answer(request, response));

  static async start(): Promise<Site> {
    const site = new Site();
    await once(site.server.listen(0, "127.0.0.1"), "listening");
    site.url = `http://127.0.0.1:${(site.server.address() as AddressInfo).port}${SUB_PATH}`;
    return site;
  }

  /** Serves `body` beside the app, or in place of one of its files, and returns its address. */
  host(name: string, body: string | Buffer): string {
    this.files.set(name, body);
    return this.url + name;
  }

  stop(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname } = new URL(request.url ?? "/", this.url);
    this.requests.push(pathname);
    const name = pathname.slice(SUB_PATH.length) || "index.html";
    const body = pathname.startsWith(SUB_PATH)
      ? (this.files.get(name) ?? (await readFile(path.join(dist, name)).catch(() => undefined)))
      : undefined;
    const type = MEDIA_TYPES[path.extname(name)] ?? "application/octet-stream";
    response.writeHead(body === undefined ? 404 : 200, { "content-type": type }).end(body);
  }
}
