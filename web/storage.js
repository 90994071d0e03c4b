// Keeps the game's folders in the browser's storage, a file at a time, so that two tabs share them.
// The game finishes every write with a rename, so renames and deletions are all there is to follow.

export const HOME = "/home/player";
// A key is this and a file's path. It has no address, so it outlasts a move of the page.
// It is shorter than the start of any old key, so that moving those needs no room.
const PREFIX = "pong2:";
// The first release had the page's address in each key. One such save is put in force, and any
// other is shown to the game in a folder of its own here.
const OLD_KEY = /^pong:(?<address>.*?):\/home\/player(?<path>\/.*)$/s;
const EARLIER = "/home/earlier";
const NO_SPACE = 51; // ENOSPC, as Emscripten numbers it

/** @type {(key: string) => string | null} The path of a key's file, or null if it is not ours. */
function pathOf(key) {
  if (key.startsWith(`${PREFIX}${HOME}/`)) return key.slice(PREFIX.length);
  const old = key.match(OLD_KEY)?.groups;
  return old ? `${EARLIER}/${encodeURIComponent(old.address)}${old.path}` : null;
}

/** @type {(path: string) => string | null} The key of a file, or null if it is not to be kept. */
function keyOf(path) {
  if (path.endsWith(".pong-draft")) return null;
  if (path.startsWith(`${HOME}/`)) return PREFIX + path;
  if (!path.startsWith(`${EARLIER}/`)) return null;
  const [address, ...within] = path.slice(EARLIER.length + 1).split("/");
  return `pong:${decodeURIComponent(address)}:${HOME}/${within.join("/")}`;
}

/**
 * Puts an old save in force, if there is no other: this address's, or else the last upload's.
 * @returns {boolean} whether that has left a save from another address
 */
function adoptOldSave() {
  const keys = Object.keys(localStorage);
  if (keys.some((key) => key.startsWith(PREFIX))) return false;
  const addresses = new Set(keys.flatMap((key) => key.match(OLD_KEY)?.groups?.address ?? []));
  const here = location.pathname.replace(/index\.html$/, "");
  const inOrder = [...addresses].sort(new Intl.Collator("en", { numeric: true }).compare);
  const chosen = addresses.has(here) ? here : inOrder.at(-1);
  for (const key of keys) {
    const old = key.match(OLD_KEY)?.groups;
    const text = localStorage.getItem(key);
    if (old && old.address === chosen && text !== null) {
      storeAll([
        [key, null],
        [PREFIX + HOME + old.path, text],
      ]);
    }
  }
  return addresses.size > 1;
}

/** @typedef {[key: string, text: string | null]} Change Null removes the key. */

/**
 * Makes all the changes, or throws and makes none.
 * @param {Change[]} changes
 * @returns {Change[]} the changes that would undo them
 */
function storeAll(changes) {
  /** @type {Change[]} */
  const undo = [];
  try {
    for (const [key, text] of changes) {
      const before = localStorage.getItem(key);
      store(key, text);
      undo.unshift([key, before]);
    }
  } catch (error) {
    for (const [key, text] of undo) store(key, text);
    throw error;
  }
  return undo;
}

/** @type {(key: string, text: string | null) => void} */
function store(key, text) {
  if (text === null) localStorage.removeItem(key);
  else localStorage.setItem(key, text);
}

/**
 * Copies the stored files to the disk, and from then on stores each rename and deletion.
 * @param {any} disk Emscripten's file system
 * @param {(problem: string) => void} warn
 */
export function keepFiles(disk, warn) {
  const { rename, unlink } = disk;

  /** @type {(key: string) => string | null} Copies a key to its file, and gives the path. */
  function takeIn(key) {
    const path = pathOf(key);
    if (!path) return null;
    const text = localStorage.getItem(key);
    if (text === null) {
      if (disk.analyzePath(path).exists) unlink(path);
      return null;
    }
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    const bytes = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
    disk.writeFile(path, bytes);
    return path;
  }

  /** @type {(from: string, to: string) => Change[]} What a rename of a file or a folder changes. */
  function changesOf(from, to) {
    if (disk.isDir(disk.stat(from).mode)) {
      /** @type {string[]} */
      const names = disk.readdir(from);
      const within = names.filter((name) => name !== "." && name !== "..");
      return within.flatMap((name) => changesOf(`${from}/${name}`, `${to}/${name}`));
    }
    /** @type {Change[]} */
    const changes = [];
    const oldKey = keyOf(from);
    const newKey = keyOf(to);
    if (oldKey) changes.push([oldKey, null]); // first, which makes room
    if (newKey) {
      const letters = Array.from(disk.readFile(from), (byte) => String.fromCharCode(Number(byte)));
      changes.push([newKey, letters.join("")]);
    }
    return changes;
  }

  disk.mkdirTree(HOME);
  try {
    if (adoptOldSave()) {
      warn("You also have progress from another address of this page. See More, Your files.");
    }
    for (const key of Object.keys(localStorage)) {
      const path = takeIn(key);
      if (path) disk.utime(path, 0, 0); // its time is unknown, and it must not pass for new
    }
  } catch {
    warn("This browser's storage is refused, so what you do now lasts only in this tab.");
    return;
  }

  disk.rename = (/** @type {string} */ from, /** @type {string} */ to) => {
    const changes = changesOf(from, to);
    let undo;
    try {
      undo = storeAll(changes);
    } catch {
      throw new disk.ErrnoError(NO_SPACE); // which Python sees as a full disk
    }
    try {
      rename(from, to);
    } catch (error) {
      storeAll(undo);
      throw error;
    }
  };
  disk.unlink = (/** @type {string} */ path) => {
    unlink(path);
    const key = keyOf(path);
    if (key) store(key, null);
  };
  addEventListener("storage", (event) => event.key && takeIn(event.key));
  // Some browsers ask the player about this, so it waits until they have begun.
  for (const type of ["keydown", "pointerup"]) {
    addEventListener(type, () => navigator.storage?.persist?.(), { once: true });
  }
}
