// Keeps the game's folders in the browser's storage, a file at a time, so that two tabs share them.
// The game finishes every write with a rename, so renames and deletions are all there is to follow.

export const HOME = "/home/player";

/**
 * @param {any} files Emscripten's file system
 * @param {(problem: string) => void} warn
 */
export function keepFiles(files, warn) {
  const prefix = `pong:${location.pathname.replace(/index\.html$/, "")}:`;

  /** @type {(key: string | null, text: string | null) => void} */
  function takeIn(key, text) {
    if (!key?.startsWith(prefix + HOME)) return;
    const path = key.slice(prefix.length);
    if (text === null) {
      if (files.analyzePath(path).exists) unlink(path);
      return;
    }
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(
      path,
      Uint8Array.from(text, (letter) => letter.charCodeAt(0)),
    );
  }

  /** @param {() => void} action */
  function attempt(action) {
    try {
      action();
    } catch {
      warn("This browser's storage is refused or full, so what you do now lasts only in this tab.");
    }
  }

  /** @param {string} path */
  function store(path) {
    if (!path.startsWith(HOME) || path.endsWith(".pong-draft")) return;
    attempt(() => {
      if (!files.analyzePath(path).exists) return localStorage.removeItem(prefix + path);
      const letters = Array.from(files.readFile(path), (byte) => String.fromCharCode(Number(byte)));
      localStorage.setItem(prefix + path, letters.join(""));
    });
  }

  const { rename, unlink } = files;
  files.rename = (/** @type {string} */ from, /** @type {string} */ to) => {
    rename(from, to);
    store(from); // first, which makes room
    store(to);
  };
  files.unlink = (/** @type {string} */ path) => {
    unlink(path);
    store(path);
  };
  files.mkdirTree(HOME);
  attempt(() => {
    for (const key of Object.keys(localStorage)) takeIn(key, localStorage.getItem(key));
  });
  addEventListener("storage", (event) => takeIn(event.key, event.newValue));
}
