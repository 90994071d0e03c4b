// Hands the game a file or a folder that was dropped or chosen, as a copy in its own file system.

// The limits of pong/storage/packs.py. They are held here too, so that nothing large is ever read.
const MOST_FILES = 500;
const MOST_BYTES = 8 * 2 ** 20;
const LARGEST_ZIP = 64 * 2 ** 20; // as it may be a backup: see pong/storage/backup.py

/** @typedef {Map<string, File>} Found Each file, by its path within what was dropped. */

/**
 * Lists a folder. A browser gives only some of its entries at each asking.
 * @param {FileSystemDirectoryEntry} folder
 * @returns {AsyncGenerator<FileSystemEntry>}
 */
async function* entriesOf(folder) {
  const reader = folder.createReader();
  while (true) {
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return;
    yield* entries;
  }
}

/**
 * Finds the files in a folder and in those within it. Throws as soon as it is past a limit.
 * @param {FileSystemDirectoryEntry} top
 * @returns {Promise<Found>}
 */
async function filesUnder(top) {
  /** @type {Found} */
  const found = new Map();
  const folders = [top]; // which grows as the loop goes
  let bytes = 0;
  for (const folder of folders) {
    for await (const entry of entriesOf(folder)) {
      if (entry.name.startsWith(".") || entry.name === "__MACOSX") continue;
      if (entry.isDirectory) {
        folders.push(/** @type {FileSystemDirectoryEntry} */ (entry));
      } else {
        const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
        /** @type {File} */
        const file = await new Promise((resolve, reject) => fileEntry.file(resolve, reject));
        found.set(entry.fullPath.slice(top.fullPath.length), file);
        bytes += file.size;
      }
      if (found.size > MOST_FILES) throw pastTheLimit("folder", `${MOST_FILES} files`);
      if (folders.length > MOST_FILES) throw pastTheLimit("folder", `${MOST_FILES} folders`);
      if (bytes > MOST_BYTES) throw pastTheLimit("folder", inMebibytes(MOST_BYTES));
    }
  }
  return found;
}

/** @type {(bytes: number) => string} */
const inMebibytes = (bytes) => `${bytes / 2 ** 20} MiB`;

/** @type {(what: string, limit: string) => Error} */
const pastTheLimit = (what, limit) => new Error(`the ${what} has over ${limit}, the limit`);

/**
 * Copies whatever is dropped or chosen to a new folder on the disk, and has the game open it.
 * @param {any} game
 * @param {any} disk Emscripten's file system
 * @param {HTMLInputElement} chooser
 */
export function listenForFiles(game, disk, chooser) {
  let arrivals = 0;

  /** @type {(source: File | FileSystemDirectoryEntry, path: string) => Promise<void>} */
  async function copy(source, path) {
    if (source instanceof File) {
      const limit = /\.zip$/i.test(source.name) ? LARGEST_ZIP : MOST_BYTES;
      if (source.size > limit) throw pastTheLimit("file", inMebibytes(limit));
      return write(source, path);
    }
    const found = await filesUnder(source);
    disk.mkdirTree(path);
    for (const [pathWithin, file] of found) await write(file, path + pathWithin);
  }

  /** @type {(file: File, path: string) => Promise<void>} */
  async function write(file, path) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    disk.writeFile(path, bytes);
  }

  /** @param {File | FileSystemDirectoryEntry | undefined} source */
  async function open(source) {
    if (!source) return;
    arrivals += 1;
    const folder = `/tmp/arrival-${arrivals}`;
    const name = source.name.replace(/[/\\]/g, "_");
    try {
      await copy(source, `${folder}/${name}`);
    } catch (error) {
      return game.app.warn(`${name}: ${/** @type {Error} */ (error).message}`);
    } finally {
      chooser.value = ""; // so that the same file can be chosen again
    }
    game.open_file(folder, name);
  }

  chooser.addEventListener("change", () => open(chooser.files?.[0]));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const items = Array.from(event.dataTransfer?.items ?? []);
    const entry = items.find((item) => item.kind === "file")?.webkitGetAsEntry();
    if (entry?.isDirectory) open(/** @type {FileSystemDirectoryEntry} */ (entry));
    else open(event.dataTransfer?.files[0]);
  });
}
