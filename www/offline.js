// Keeps the app for use offline. The build puts VERSION and FILES before this.
//
// A new version is fetched in the background. It waits until the user takes it, or until every tab
// of the old one has closed. An old version's files stay for as long as a tab may need them.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FAMILY = `wallchart ${scope.registration.scope} `;
const CACHE = FAMILY + VERSION;

async function fetchAll() {
  const cache = await caches.open(CACHE);
  // One at a time, to leave room on a slow line for what the user asks for meanwhile.
  for (const file of FILES) await cache.add(new Request(file, { cache: "no-cache" }));
}

/** This version's cache, and then those of the versions before it. */
async function knownCaches() {
  const family = (await caches.keys()).filter((name) => name.startsWith(FAMILY));
  return family.slice(0, family.indexOf(CACHE) + 1).reverse();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  for (const cacheName of await knownCaches()) {
    const response = await caches.match(address, { cacheName, ignoreVary: true });
    if (response) return response;
  }
  return fetch(request);
}

/** A page of this version is open. It may have come by Shift-reload, while this still waited. */
async function welcome() {
  if (scope.registration.waiting) return scope.skipWaiting();
  const tabs = await scope.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(scope.registration.scope)).length > 1) return;
  await Promise.all((await knownCaches()).slice(1).map((name) => caches.delete(name)));
}

scope.addEventListener("install", (event) => event.waitUntil(fetchAll()));
scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
scope.addEventListener("message", (event) => {
  event.ports[0]?.postMessage(VERSION);
  if (event.data.take) event.waitUntil(scope.skipWaiting());
  if (event.data.version === VERSION) event.waitUntil(welcome());
});
