// Keeps a whole release in the browser's cache, from which worker.js serves it with no network.

/** @typedef {{folder: string, sizes: Record<string, number>}} Release Its files are by name. */

/** @param {URL} address of a file of a release */
export async function isKept(address) {
  try {
    return Boolean(await caches.match(address));
  } catch {
    return false; // the browser allows this page no cache
  }
}

/**
 * Keeps this release in place of any other. Throws if the browser or the host won't allow that.
 * @param {Release} release
 * @param {Map<string, BlobPart[]>} downloaded the pieces of files that need no second fetch
 */
export async function keepForOffline(release, downloaded) {
  const worker = await navigator.serviceWorker.register("worker.js");
  const cache = await caches.open(`pong ${worker.scope}`);
  const pageAddress = new URL("index.html", worker.scope).href;
  const folder = new URL(`${release.folder}/`, worker.scope).href;

  const keptPage = await (await cache.match(pageAddress))?.text();
  if (keptPage?.includes(release.folder)) return;
  const page = await (await fetch(pageAddress)).text();
  if (!page.includes(release.folder)) return; // there is a newer one, for the next start

  for (const name of Object.keys(release.sizes)) {
    const pieces = downloaded.get(name);
    const type = name.endsWith(".wasm") ? "application/wasm" : "";
    if (pieces) await cache.put(folder + name, new Response(new Blob(pieces, { type })));
    else await cache.add(folder + name);
  }
  // The page comes last, so the one that is kept always has all its files.
  await cache.put(pageAddress, new Response(page, { headers: { "Content-Type": "text/html" } }));
  for (const request of await cache.keys()) {
    const isNeeded = request.url === pageAddress || request.url.startsWith(folder);
    if (!isNeeded) await cache.delete(request);
  }
}
