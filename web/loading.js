// Brings in all that the title needs, and shows how far it has got.
// The parts come one after another, so that Python can work on each while the next is on its way.

import { unpack } from "./archives.js";
import { download, stream } from "./downloads.js";
import { compile, install, startPython } from "./python.js";
import { element } from "./stage.js";

/** @typedef {import("./archives.js").Files} Files */
/** @typedef {import("./offline.js").Release} Release */

const PARTS = ["python.wasm", "python.bin", "libraries.bin", "game.bin"];
const DOWNLOAD_SHARE = 0.9; // of the progress bar
const SLOW_IMPORTS = "from pydantic import BaseModel, BeforeValidator, Field; import tomlkit";

/**
 * Returns Python, ready to import the game, and the game's files.
 * @param {Release} release
 * @returns {Promise<[any, Files]>}
 */
export async function loadPythonAndGame(release) {
  const showProgress = makeProgressBar(release);
  const [wasm, runtime] = await Promise.all([
    stream("python.wasm", showProgress),
    download("python.bin", showProgress),
  ]);
  const compiled = compile(wasm.response).catch(async (error) => {
    await wasm.whole; // if the connection failed, this throws, and names the true cause
    throw error;
  });
  const libraries = wasm.whole.then(() => {
    showProgress("python.wasm", release.sizes["python.wasm"]); // one that is kept was not counted
    return download("libraries.bin", showProgress);
  });
  const game = libraries.then(() => download("game.bin", showProgress));
  const libraryFiles = libraries.then((archive) => unpack("libraries.bin", archive));
  const gameFiles = game.then((archive) => unpack("game.bin", archive));

  const python = await startPython(compiled, await unpack("python.bin", runtime));
  install(python, "/libraries", await libraryFiles);
  python.runPython(SLOW_IMPORTS);
  install(python, "/game", await gameFiles);
  return [python, await gameFiles];
}

/**
 * Returns a function that shows how much of one part has come, as a share of them all.
 * @param {Release} release
 */
function makeProgressBar({ sizes }) {
  const total = sum(PARTS.map((name) => sizes[name]));
  /** @type {Map<string, number>} */
  const arrived = new Map();
  return (/** @type {string} */ name, /** @type {number} */ bytes) => {
    if (element("progress").hidden) return; // an error is on show
    arrived.set(name, bytes);
    const share = sum([...arrived.values()]) / total;
    element("progress").value = DOWNLOAD_SHARE * share;
    if (share >= 1) element("status").textContent = "Starting …";
  };
}

/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((one, other) => one + other);
