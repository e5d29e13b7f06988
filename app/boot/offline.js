// The service worker. It keeps one whole version of the app's own files, and
// nothing else. The build puts VERSION, PAGES and MODULES above this line.
//
// Pages come from the network whenever it answers, so nobody stays on an old
// version. A page names its modules by their hash, so versions cannot mix.
const prefix = `groundsheet ${registration.scope} `;
const cacheName = prefix + VERSION;

async function fill() {
  const cache = await caches.open(cacheName);
  // Only the first module, the app: most visits never need the model runtime.
  await cache.addAll([...PAGES.map((page) => new Request(page, { cache: "no-cache" })), MODULES[0]]);
  // In the middle of a deployment, a host may serve the page of another version.
  const index = await (await cache.match("index.html")).text();
  if (!MODULES.every((name) => index.includes(name))) throw new Error("the site is being updated");
  await skipWaiting();
}

async function dropOlderVersions() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

async function page(name, request) {
  const response = await fetch(request, { cache: "no-cache" }).catch(() => Response.error());
  const unreachable = response.type === "error" || response.status >= 500;
  return (unreachable && (await caches.match(name, { cacheName }))) || response;
}

async function module(name) {
  const cache = await caches.open(cacheName);
  // With storage full the module is not kept, but it still loads.
  if (!(await cache.match(name))) await cache.add(name).catch(console.warn);
  return (await cache.match(name)) ?? fetch(name);
}

addEventListener("install", (event) => event.waitUntil(fill()));
addEventListener("activate", (event) => event.waitUntil(dropOlderVersions()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(registration.scope)) return;
  const name = request.url.slice(registration.scope.length).split(/[?#]/)[0] || "index.html";
  if (PAGES.includes(name)) event.respondWith(page(name, request));
  if (MODULES.includes(name)) event.respondWith(module(name));
});
