// The service worker. It keeps one whole version of the app's own files, and
// nothing else. The build puts VERSION, PAGES and MODULES above this line.
//
// Pages come from the network whenever it answers, so nobody stays on an old
// version. A page names its modules by their hash, so versions cannot mix.
const prefix = `groundsheet ${registration.scope} `;
const cacheName = prefix + VERSION;

async function fill() {
  const cache = await caches.open(cacheName);
  await cache.addAll([...PAGES.map((page) => new Request(page, { cache: "no-cache" })), ...MODULES]);
  // In the middle of a deployment, a host may serve the page of another version.
  const index = await (await cache.match("index.html")).text();
  if (!MODULES.every((module) => index.includes(module))) throw new Error("the site is being updated");
  await skipWaiting();
}

async function dropOlderVersions() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

const kept = (name) => caches.match(name, { cacheName });

async function page(name, request) {
  const response = await fetch(request, { cache: "no-cache" }).catch(() => Response.error());
  const unreachable = response.type === "error" || response.status >= 500;
  return (unreachable && (await kept(name))) || response;
}

addEventListener("install", (event) => event.waitUntil(fill()));
addEventListener("activate", (event) => event.waitUntil(dropOlderVersions()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(registration.scope)) return;
  const name = request.url.slice(registration.scope.length).split(/[?#]/)[0] || "index.html";
  if (PAGES.includes(name)) event.respondWith(page(name, request));
  if (MODULES.includes(name)) event.respondWith(kept(name).then((module) => module ?? fetch(request)));
});
