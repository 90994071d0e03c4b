// Starts Pyodide, which is Python for a browser.

import { filesIn } from "./archives.js";
import { HOME } from "./storage.js";

/** @typedef {import("./archives.js").Files} Files */

const STANDARD_LIBRARY = "/standard";

/**
 * Compiles Python's WebAssembly as it comes.
 * Given the site's own response, a browser keeps the machine code for the next visit.
 * @param {Response} response
 */
export async function compile(response) {
  const type = response.headers.get("Content-Type");
  if (type !== "application/wasm") {
    throw new Error(`The site gives .wasm files the type ${type}, and not application/wasm.`);
  }
  return WebAssembly.compileStreaming(response).catch((error) => {
    throw new Error(`Its WebAssembly did not come whole, or can't be run. (${error.message})`);
  });
}

/**
 * @param {Promise<WebAssembly.Module>} compiled python.wasm
 * @param {Files} files those of python.bin
 * @returns {Promise<any>} Pyodide
 */
export async function startPython(compiled, files) {
  const { loadPyodide } = await importFrom(files, "pyodide.mjs");
  const runtime = await importFrom(files, "pyodide.asm.mjs");
  const failure = lendToPyodide(await compiled);
  const nothing = `${URL.createObjectURL(new Blob())}#`; // what Pyodide adds after a # is ignored
  const python = loadPyodide({
    createPyodideModule: runtime.default,
    indexURL: nothing, // so it fetches nothing itself
    lockFileContents: new TextDecoder().decode(files.get("pyodide-lock.json")),
    fsInit: (/** @type {any} */ disk) =>
      writeFiles(disk, STANDARD_LIBRARY, filesIn(files, "standard")),
    env: {
      PYTHONPATH: STANDARD_LIBRARY,
      XDG_CONFIG_HOME: `${HOME}/config`,
      XDG_DATA_HOME: `${HOME}/data`,
    },
  });
  return Promise.race([python, failure]);
}

/** @type {(files: Files, name: string) => Promise<any>} */
async function importFrom(files, name) {
  const script = new Blob([files.get(name) ?? ""], { type: "text/javascript" });
  return import(URL.createObjectURL(script));
}

/**
 * Has Pyodide start this module. It has no option for that, and waits for ever if its own fails.
 * @param {WebAssembly.Module} module
 * @returns {Promise<never>} a promise that is broken if the module can't start
 */
function lendToPyodide(module) {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (_response, imports) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      const starting = WebAssembly.instantiate(module, imports);
      starting.catch(reject);
      return { module, instance: await starting };
    };
  });
}

/**
 * Puts files in a new folder, from which Python can then import.
 * @param {any} python
 * @param {string} folder
 * @param {Files} files
 */
export function install(python, folder, files) {
  writeFiles(python.FS, folder, files);
  python.runPython(`import sys; sys.path.insert(0, "${folder}")`);
}

/**
 * @param {any} disk Emscripten's file system
 * @param {string} folder
 * @param {Files} files
 */
function writeFiles(disk, folder, files) {
  for (const [name, bytes] of files) {
    const path = `${folder}/${name}`;
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    disk.writeFile(path, bytes, { canOwn: true }); // which spares a copy
  }
}
