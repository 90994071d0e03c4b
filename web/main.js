// Loads Python and the game, and runs its frames. Everything about Pong itself is in the Python.

import { listenForFiles } from "./arrivals.js";
import { listen } from "./input.js";
import { makeSpeakers } from "./speakers.js";
import { HOME, keepFiles } from "./storage.js";
import { makeSurface } from "./surface.js";

const ASSETS = "/game/pong/assets";

/** @type {(id: string) => any} */
const element = (id) => document.getElementById(id);

/** @param {string} text */
function tell(text) {
  element("loading").hidden = false;
  element("progress").hidden = true;
  element("status").textContent = text;
}

/**
 * The game's own archive, with the progress of all the large files, which this puts in the cache.
 * @returns {Promise<ArrayBuffer>}
 */
async function download() {
  /** @type {Record<string, number>} */
  const sizes = await (await fetch("sizes.json")).json();
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  /** @param {string} name */
  async function fetchOne(name) {
    const response = await fetch(name);
    if (!response.ok || !response.body) throw new Error(`${name} could not be fetched`);
    const counter = new TransformStream({
      transform(chunk, queue) {
        element("progress").value += (0.8 * chunk.length) / total;
        queue.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(counter)).arrayBuffer();
  }
  return (await Promise.all(Object.keys(sizes).map(fetchOne)))[0];
}

async function main() {
  const canvas = /** @type {HTMLCanvasElement} */ (element("court"));
  const gl = canvas.getContext("webgl2", { antialias: false, alpha: false, depth: false });
  if (!gl || typeof WebAssembly === "undefined") {
    return tell(`This browser has no ${gl ? "WebAssembly" : "WebGL2"}, which the game needs.`);
  }
  const archive = await download();
  element("status").textContent = "Starting …";
  const { loadPyodide } = await import(new URL("pyodide/pyodide.mjs", location.href).href);
  const env = { XDG_CONFIG_HOME: `${HOME}/config`, XDG_DATA_HOME: `${HOME}/data` };
  const python = await loadPyodide({ env });
  const files = python.FS;
  python.unpackArchive(archive, "zip", { extractDir: "/game" });
  element("progress").value = 0.9;

  /** @type {(folder: string) => import("./speakers.js").Files} */
  const read = (folder) =>
    new Map(
      files
        .readdir(`${ASSETS}/${folder}`)
        .filter((/** @type {string} */ name) => !name.startsWith("."))
        .map((/** @type {string} */ name) => [
          name.replace(/\.\w+$/, ""),
          files.readFile(`${ASSETS}/${folder}/${name}`),
        ]),
    );
  const icons = new Map();
  for (const [name, bytes] of read("icons")) {
    icons.set(name, await createImageBitmap(new Blob([bytes])));
  }
  for (const [weight, bytes] of read("fonts")) {
    document.fonts.add(await new FontFace("Game", bytes, { weight }).load());
  }

  /** @type {string[]} */
  const problems = [];
  keepFiles(files, (problem) => problems.push(problem));
  const speakers = makeSpeakers(read("sounds"), read("music"));
  /** @type {(name: string) => string} */
  const shader = (name) => files.readFile(`${ASSETS}/shaders/${name}`, { encoding: "utf8" });
  const page = {
    ...makeSurface(gl, shader, icons),
    ...speakers,
    /** @type {(name: string, bytes: {toJs(): Uint8Array<ArrayBuffer>}) => void} */
    download(name, bytes) {
      const href = URL.createObjectURL(new Blob([bytes.toJs()]));
      Object.assign(document.createElement("a"), { href, download: name }).click();
    },
    openFile: () => element("file").click(),
    /** @param {string} link */
    async share(link) {
      const address = new URL(`#${link}`, location.href).href;
      try {
        await navigator.clipboard.writeText(address);
        game.app.notices.show("The link is copied. Paste it to a friend.");
      } catch {
        prompt("Copy this link:", address);
      }
    },
  };
  python.runPython("import sys; sys.path.insert(0, '/game')");
  const game = python.pyimport("pong.ui.web").BrowserHost(page);
  const askGamepads = listen(game, canvas);

  function openLink() {
    const link = location.hash.slice(1);
    history.replaceState(null, "", location.pathname + location.search); // so a reload is no repeat
    if (link) game.open_link(link);
  }
  listenForFiles(game, files, element("file"));
  addEventListener("hashchange", openLink);
  addEventListener("pagehide", () => game.leave());
  document.addEventListener("visibilitychange", () => document.hidden && game.leave());
  canvas.addEventListener("webglcontextlost", () => {
    game.leave();
    tell("The browser took the graphics away. Reload the page to go on.");
  });
  addEventListener("keydown", speakers.wake);
  addEventListener("pointerup", (event) => {
    element("back").hidden = event.pointerType !== "touch";
    speakers.wake();
  });
  element("back").addEventListener("click", () => {
    for (const down of [true, false]) game.key("escape", down, false);
  });
  element("full").hidden = !document.fullscreenEnabled;
  element("full").addEventListener("click", () => {
    element("full").blur();
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });

  // For tests and benchmarks. `busy` is the milliseconds that frames have taken.
  const probe = { python, game, frames: 0, busy: 0 };
  let last = performance.now();
  /** @param {number} now */
  function frame(now) {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.max(1, Math.round(side * devicePixelRatio)),
    );
    if (width !== canvas.width || height !== canvas.height)
      Object.assign(canvas, { width, height });
    for (const problem of problems.splice(0)) game.app.warn(problem);
    askGamepads();
    const began = performance.now();
    canvas.style.cursor = game.frame(Math.max(0, now - last) / 1000, width, height) ? "none" : "";
    probe.busy += performance.now() - began;
    probe.frames += 1;
    last = now;
    requestAnimationFrame(frame);
  }
  frame(last);
  element("loading").hidden = true;
  Object.assign(window, { pong: probe });
  openLink();
}

addEventListener("error", (event) => tell(`The game has stopped. ${event.message.slice(-400)}`));
main().catch((error) => tell(`The game could not start. ${String(error).slice(-400)}`));
