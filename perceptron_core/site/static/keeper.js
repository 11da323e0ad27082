// The service worker. The build puts the list FILES before this, so that each build is a new worker.
//
// A page comes from the network while there is one. Every other file has its build in its folder's
// name, and so can come from the cache.

/** @type {any} */
const worker = globalThis;
const CACHE = `perceptron-lab ${worker.registration.scope}`;
const KEPT = new Set(FILES.map((name) => new URL(name, worker.registration.scope).href));
/** Few visitors need this, so it is kept only once it has been asked for. */
const ON_REQUEST = /plotly-whole/;

worker.oninstall = () => worker.skipWaiting();

worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());

worker.onmessage = (/** @type {any} */ event) =>
  event.waitUntil(keepAll().then(() => event.source.postMessage("kept")));

worker.onfetch = (/** @type {any} */ event) => {
  const url = event.request.url.split(/[?#]/)[0].replace(/index\.html$/, "");
  if (KEPT.has(url)) event.respondWith(answer(url));
};

/** The old build's files go only when all of the new one's are here. */
async function keepAll() {
  const cache = await caches.open(CACHE);
  const wanted = [...KEPT].filter((url) => !ON_REQUEST.test(url));
  for (const url of wanted.filter((each) => !each.endsWith("/"))) await answer(url);
  for (const url of wanted.filter((each) => each.endsWith("/"))) await cache.add(fresh(url));
  for (const { url } of await cache.keys()) if (!KEPT.has(url)) await cache.delete(url);
}

/** @param {string} url */
const fresh = (url) => new Request(url, { cache: "no-cache" });

/** @param {string} url */
async function answer(url) {
  const cache = await caches.open(CACHE).catch(() => null);
  const kept = await cache?.match(url);
  if (url.endsWith("/")) return fetch(fresh(url)).catch((error) => kept ?? Promise.reject(error));
  if (kept) return kept;
  const response = await fetch(url);
  if (response.ok) await cache?.put(url, response.clone()).catch(() => {});
  return response;
}
