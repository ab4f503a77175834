// The service worker. It keeps one version of the site whole, for when there is no connection.
// The builder fills in its `name`, its `index` page, its `files`, and those that are `optional`.
const version = __VERSION__;

const PATIENCE_MILLISECONDS = 3000; // for a newer index, before the kept one is used
const home = registration.scope;
const family = `tesela ${home} `;
const addresses = (paths) => paths.map((path) => new URL(path, home).href);

addEventListener("install", (event) => event.waitUntil(keepEverything().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(dropOld().then(() => clients.claim())));
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if ([home, `${home}index.html`].includes(address)) event.respondWith(index(event.request));
  else if (address.startsWith(home) && /-[0-9a-f]{12}\/[^/]+$/.test(address)) {
    event.respondWith(file(address));
  }
});

/** If any file cannot be had, this version is not installed, and the last one goes on. */
async function keepEverything() {
  const cache = await caches.open(family + version.name);
  const keep = async (address) => {
    const response = (await caches.match(address)) ?? (await fetch(address));
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    await cache.put(address, response);
  };
  const carryOver = async (address) => (await caches.match(address)) && keep(address);
  await Promise.all(addresses(version.files).map(keep));
  await Promise.all(addresses(version.optional).map(carryOver));
}

/** A tab that has been open since an older version may still ask for that version's files. */
async function dropOld() {
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(home)).length > 1) return;
  const names = (await caches.keys()).filter((name) => name.startsWith(family));
  const older = names.filter((name) => name !== family + version.name);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
}

async function index(request) {
  const options = { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) };
  const newest = await fetch(request.url, options).catch(() => null);
  const text = newest?.ok && (await newest.text().catch(() => null));
  const headers = { "content-type": "text/html; charset=utf-8" };
  return new Response(text || version.index, { headers });
}

async function file(address) {
  const kept = await caches.match(address);
  if (kept) return kept;
  const response = await fetch(address);
  if (response.ok && addresses(version.optional).includes(address)) {
    const cache = await caches.open(family + version.name);
    await cache.put(address, response.clone()).catch(() => {}); // storage may be full
  }
  return response;
}
