// The service worker. It serves what offline.js has kept, and is the same for every release.

const PATIENCE = 3000; // milliseconds to wait for the site, before starting the release that is kept

/** @type {any} TypeScript takes `self` for a window. */
const worker = self;
const scope = worker.registration.scope;
const pageAddress = `${scope}index.html`;

/** @type {(address: string) => Promise<Response | undefined>} */
const findKept = (address) => caches.match(address, { cacheName: `pong ${scope}` });

/**
 * Returns the site's page, which names the newest release, or else the page that is kept.
 * @param {Request} request
 */
async function newestPage(request) {
  const kept = await findKept(pageAddress);
  if (!kept) return fetch(request);
  try {
    const fresh = await Promise.race([
      fetch(request, { cache: "no-cache" }),
      new Promise((_, reject) => setTimeout(reject, PATIENCE)),
    ]);
    return fresh.status < 400 ? fresh : kept;
  } catch {
    return kept;
  }
}

/**
 * Returns a file of a release. These never change, so the site is asked only if it is not kept.
 * @param {Request} request
 */
async function releaseFile(request) {
  const kept = await findKept(request.url);
  if (!kept) return fetch(request);
  // A copy in the browser's own cache is better, as it has the first visit's machine code with it.
  const onlyCached = fetch(request.url, { cache: "only-if-cached", mode: "same-origin" });
  const cached = await onlyCached.catch(() => null);
  return cached?.ok ? cached : kept;
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (address === scope || address === pageAddress) {
    event.respondWith(newestPage(event.request));
  } else if (address.startsWith(`${scope}release-`)) {
    event.respondWith(releaseFile(event.request));
  }
});
