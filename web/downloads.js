// Fetches the large files of this release, and holds on to them so that none is fetched twice.

import { isKept } from "./offline.js";

/** @type {Map<string, BlobPart[]>} The pieces of each file that has come, by its name. */
export const downloaded = new Map();

/** @typedef {(name: string, bytes: number) => void} Progress is told how much of a file has come */

/** @type {(name: string, cause: string) => Error} */
const failure = (name, cause) =>
  new Error(`${name} did not come, as ${cause}. Reload the page to try again.`);

/**
 * Fetches a whole file. Unlike a stream from `fetch`, it keeps coming while Python is at work.
 * @param {string} name
 * @param {Progress} [showProgress]
 * @returns {Promise<Blob>}
 */
export function download(name, showProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("GET", new URL(name, import.meta.url));
    request.responseType = "blob";
    request.onprogress = (event) => showProgress?.(name, event.loaded);
    request.onerror = () => reject(failure(name, "the connection failed"));
    request.onload = () => {
      if (request.status !== 200) {
        reject(failure(name, `the site answered ${request.status}`));
        return;
      }
      downloaded.set(name, [request.response]);
      resolve(request.response);
    };
    request.send();
  });
}

/**
 * Begins to fetch a file, for a reader that needs the site's own response.
 * @param {string} name
 * @param {Progress} showProgress
 * @returns {Promise<{response: Response, whole: Promise<void>}>}
 */
export async function stream(name, showProgress) {
  const address = new URL(name, import.meta.url);
  const kept = isKept(address);
  const response = await fetch(address).catch(() => {
    throw failure(name, "the connection failed");
  });
  if (!response.ok) throw failure(name, `the site answered ${response.status}`);
  if (await kept) return { response, whole: Promise.resolve() }; // a copy would only take time
  return { response, whole: readCopy(name, response.clone(), showProgress) };
}

/** @type {(name: string, copy: Response, showProgress: Progress) => Promise<void>} */
async function readCopy(name, copy, showProgress) {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const pieces = [];
  let bytes = 0;
  const collector = new WritableStream({
    write(piece) {
      pieces.push(piece);
      bytes += piece.length;
      showProgress(name, bytes);
    },
  });
  await copy.body?.pipeTo(collector).catch(() => {
    throw failure(name, "the connection failed");
  });
  downloaded.set(name, pieces);
}
