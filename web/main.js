// Loads Python and the game, and runs its frames. Everything about Pong itself is in the Python.

import { listenForFiles } from "./arrivals.js";
import { followGamepads, listenForKeys, listenForPointers } from "./input.js";
import { makeSpeakers } from "./speakers.js";
import { element, followPage, isTouchScreen } from "./stage.js";
import { HOME, keepFiles } from "./storage.js";
import { makeSurface } from "./surface.js";
import { askText, listenForText } from "./typing.js";

const ASSETS = "/game/pong/assets";
const DOWNLOAD_SHARE = 0.8; // of the progress bar

/** @type {HTMLCanvasElement} */
const canvas = element("court");
/** @type {any} The `BrowserHost` of pong/ui/web.py, once it has started. */
let game;

/**
 * Shows a message in place of the game.
 * @param {string} text
 */
function tell(text) {
  element("loading").hidden = false;
  element("progress").hidden = true;
  element("status").textContent = text;
}

/**
 * Fetches all the large files into the cache, showing the progress. Returns the game's own archive.
 * @returns {Promise<ArrayBuffer>}
 */
async function fetchLargeFiles() {
  /** @type {Record<string, number>} */
  const sizes = await (await fetch("sizes.json")).json();
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  /** @param {string} name */
  async function fetchOne(name) {
    const response = await fetch(name);
    if (!response.ok || !response.body) throw new Error(`${name} could not be fetched`);
    const counter = new TransformStream({
      transform(chunk, queue) {
        element("progress").value += (DOWNLOAD_SHARE * chunk.length) / total;
        queue.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(counter)).arrayBuffer();
  }
  const [archive] = await Promise.all(Object.keys(sizes).map(fetchOne));
  return archive;
}

/** Starts Python, with the game's files unpacked where it can import them. */
async function loadPython() {
  const archive = await fetchLargeFiles();
  element("status").textContent = "Starting …";
  const { loadPyodide } = await import(new URL("pyodide/pyodide.mjs", location.href).href);
  const env = { XDG_CONFIG_HOME: `${HOME}/config`, XDG_DATA_HOME: `${HOME}/data` };
  const python = await loadPyodide({ env });
  python.unpackArchive(archive, "zip", { extractDir: "/game" });
  python.runPython("import sys; sys.path.insert(0, '/game')");
  element("progress").value = 0.9;
  return python;
}

/**
 * Reads each file in one folder of the assets.
 * @param {any} files Emscripten's file system
 * @param {string} folder
 */
function readAssets(files, folder) {
  /** @type {import("./speakers.js").Files} */
  const found = new Map();
  for (const name of files.readdir(`${ASSETS}/${folder}`)) {
    if (name.startsWith(".")) continue;
    found.set(name.replace(/\.\w+$/, ""), files.readFile(`${ASSETS}/${folder}/${name}`));
  }
  return found;
}

/**
 * Loads the icons, fonts and shaders, and returns the surface that draws with them.
 * @param {WebGL2RenderingContext} gl
 * @param {any} files Emscripten's file system
 */
async function loadSurface(gl, files) {
  const icons = new Map();
  for (const [name, bytes] of readAssets(files, "icons")) {
    icons.set(name, await createImageBitmap(new Blob([bytes])));
  }
  for (const [weight, bytes] of readAssets(files, "fonts")) {
    document.fonts.add(await new FontFace("Game", bytes, { weight }).load());
  }
  /** @type {(name: string) => string} */
  const shader = (name) => files.readFile(`${ASSETS}/shaders/${name}`, { encoding: "utf8" });
  return makeSurface(gl, shader, icons);
}

// What the page offers the game in place of folders and a window.
const services = {
  askText,
  isTouchScreen,
  openFile: () => element("file").click(),
  allowsFullScreen: () => Boolean(document.fullscreenEnabled),
  async switchFullScreen() {
    try {
      if (document.fullscreenElement) await document.exitFullscreen();
      else await document.documentElement.requestFullscreen();
    } catch {
      game.app.warn("The browser has refused full screen.");
    }
  },
  /** @type {(name: string, bytes: {toJs(): Uint8Array<ArrayBuffer>}) => void} */
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes.toJs()]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  },
  /** @type {(link: string, words: string) => Promise<void>} */
  async share(link, words) {
    const address = new URL(`#${link}`, location.href).href;
    const line = words ? `${words} ${address}` : address;
    try {
      await navigator.clipboard.writeText(line);
      game.app.notices.show("The link is copied. Paste it to a friend.");
    } catch {
      prompt("Copy this link:", line);
    }
  },
};

/** Opens the content that follows the # of the page's address, if there is any. */
function openLink() {
  const link = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search); // so a reload is no repeat
  if (link) game.open_link(link);
}

/** Has the game pause and save whenever the player loses the controls, or may never come back. */
function listenForInterruptions() {
  const interrupt = () => game.shell.interrupt();
  addEventListener("blur", interrupt);
  addEventListener("pagehide", interrupt);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) interrupt();
  });
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) interrupt(); // the browser has kept that Esc to itself
  });
  canvas.addEventListener("webglcontextlost", () => {
    interrupt();
    tell("The browser took the graphics away. Reload the page to go on.");
  });
}

/**
 * Draws the first frame, and then one whenever the browser is ready for it.
 * @param {{frames: number, busy: number}} probe counts them, and the milliseconds that they take
 */
function runFrames(probe) {
  const fitCanvas = followPage(canvas, (...viewport) => game.resize(...viewport));
  const askGamepads = followGamepads(game);
  let last = performance.now();
  /** @param {number} now */
  function frame(now) {
    fitCanvas();
    askGamepads();
    const began = performance.now();
    const hidesPointer = game.frame(Math.max(0, now - last) / 1000);
    canvas.style.cursor = hidesPointer ? "none" : "";
    probe.busy += performance.now() - began;
    probe.frames += 1;
    last = now;
    requestAnimationFrame(frame);
  }
  frame(last);
}

async function main() {
  const gl = canvas.getContext("webgl2", { antialias: false, alpha: false, depth: false });
  if (!gl || typeof WebAssembly === "undefined") {
    return tell(`This browser has no ${gl ? "WebAssembly" : "WebGL2"}, which the game needs.`);
  }
  const python = await loadPython();
  const files = python.FS;
  const surface = await loadSurface(gl, files);
  const speakers = makeSpeakers(readAssets(files, "sounds"), readAssets(files, "music"));
  /** @type {string[]} */
  const storageProblems = [];
  keepFiles(files, (problem) => storageProblems.push(problem));

  game = python.pyimport("pong.ui.web").BrowserHost({ ...surface, ...speakers, ...services });
  for (const problem of storageProblems) game.app.warn(problem);
  listenForKeys(game);
  listenForPointers(game, canvas);
  listenForText((text) => game.take_text(text));
  listenForFiles(game, files, element("file"));
  listenForInterruptions();
  addEventListener("hashchange", openLink);
  addEventListener("keydown", speakers.wake);
  addEventListener("pointerup", speakers.wake);

  const probe = { python, game, frames: 0, busy: 0 }; // for tests and benchmarks
  runFrames(probe);
  element("loading").hidden = true;
  Object.assign(window, { pong: probe });
  openLink();
}

addEventListener("error", (event) => tell(`The game has stopped. ${event.message.slice(-400)}`));
main().catch((error) => tell(`The game could not start. ${String(error).slice(-400)}`));
