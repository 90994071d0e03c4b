// Unpacks the archives that `write_archive` in scripts/web_site.py makes.
// The browser's own gzip unpacks them several times as fast as Python could.

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files by path */

const NEW_LINE = 10;

/**
 * @param {string} name
 * @param {Blob} archive
 * @returns {Promise<Files>}
 */
export async function unpack(name, archive) {
  const unzipped = archive.stream().pipeThrough(new DecompressionStream("gzip"));
  const buffer = await new Response(unzipped).arrayBuffer().catch(() => {
    throw new Error(`${name} is damaged or cut short.`);
  });
  const bytes = new Uint8Array(buffer);
  let start = bytes.indexOf(NEW_LINE) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  const files = new Map();
  for (const [path, size] of Object.entries(sizes)) {
    files.set(path, bytes.subarray(start, start + size));
    start += size;
  }
  return files;
}

/**
 * Returns the files in a folder, by their paths within it.
 * @param {Files} files
 * @param {string} folder
 * @returns {Files}
 */
export function filesIn(files, folder) {
  const found = new Map();
  for (const [path, bytes] of files) {
    if (path.startsWith(`${folder}/`)) found.set(path.slice(folder.length + 1), bytes);
  }
  return found;
}

/** @type {(path: string) => string} */
export const withoutEnding = (path) => path.replace(/\.\w+$/, "");
