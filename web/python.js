// Starts Pyodide, which is Python for a browser, from files that are already here.

import { filesIn } from "./archives.js";
import { HOME } from "./storage.js";

/** @typedef {import("./archives.js").Files} Files */

const LIBRARY = "/library"; // Python's standard library

/**
 * @param {Files} files those of python.bin
 * @returns {Promise<any>} Pyodide
 */
export async function startPython(files) {
  /** @type {(name: string, type: string) => string} */
  const addressOf = (name, type) =>
    URL.createObjectURL(new Blob([files.get(name) ?? ""], { type }));
  const loader = addressOf("pyodide.mjs", "text/javascript");
  const runtime = addressOf("pyodide.asm.mjs", "text/javascript");
  const wasm = addressOf("pyodide.asm.wasm", "application/wasm");

  // Pyodide would wait for ever if this browser can't compile it. Here that is an error.
  const compiled = WebAssembly.compileStreaming(fetch(wasm)).catch((error) => {
    throw new Error(`This browser can't run its WebAssembly. (${error.message})`);
  });
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(loader),
    import(runtime),
    compiled,
  ]);
  const python = await loadPyodide({
    createPyodideModule,
    indexURL: `${wasm}#`, // Pyodide adds the file's name, which after a # changes nothing
    lockFileContents: new TextDecoder().decode(files.get("pyodide-lock.json")),
    stdLibURL: URL.createObjectURL(new Blob()), // it comes as plain files, in place of a zip
    fsInit: (/** @type {any} */ disk) => writeFiles(disk, LIBRARY, filesIn(files, "library")),
    env: {
      PYTHONPATH: LIBRARY,
      XDG_CONFIG_HOME: `${HOME}/config`,
      XDG_DATA_HOME: `${HOME}/data`,
    },
  });
  for (const address of [loader, runtime, wasm]) URL.revokeObjectURL(address);
  return python;
}

/**
 * Puts files in a folder where Python can read them.
 * @param {any} disk Emscripten's file system
 * @param {string} folder
 * @param {Files} files
 */
export function writeFiles(disk, folder, files) {
  for (const [name, bytes] of files) {
    const path = `${folder}/${name}`;
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    disk.writeFile(path, bytes);
  }
}
