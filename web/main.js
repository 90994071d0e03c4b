// Loads Python and the game, and runs its frames. Everything about Pong itself is in the Python.

import { filesIn, unpack, withoutEnding } from "./archives.js";
import { listenForFiles } from "./arrivals.js";
import { download, downloaded } from "./downloads.js";
import { followGamepads, listenForKeys, listenForPointers } from "./input.js";
import { loadPythonAndGame } from "./loading.js";
import { keepForOffline } from "./offline.js";
import { makeSpeakers } from "./speakers.js";
import { element, followPage, isTouchScreen } from "./stage.js";
import { keepFiles } from "./storage.js";
import { makeSurface } from "./surface.js";
import { askText, listenForText } from "./typing.js";

/** @typedef {import("./archives.js").Files} Files */
/** @typedef {import("./offline.js").Release} Release */

/** @type {HTMLCanvasElement} */
const canvas = element("court");
/** @type {any} The `BrowserHost` of pong/ui/web.py, once it has started. */
let game;
/** @type {(text: string) => void} Shows a message in place of the game. */
let tell;

/**
 * Loads the icons, fonts and shaders, and returns the surface that draws with them.
 * @param {WebGL2RenderingContext} gl
 * @param {Files} assets
 */
async function loadSurface(gl, assets) {
  const icons = new Map();
  for (const [name, bytes] of filesIn(assets, "icons")) {
    icons.set(withoutEnding(name), await createImageBitmap(new Blob([bytes])));
  }
  for (const [name, bytes] of filesIn(assets, "fonts")) {
    const font = new FontFace("Game", bytes, { weight: withoutEnding(name) });
    document.fonts.add(await font.load());
  }
  /** @type {(name: string) => string} */
  const shader = (name) => new TextDecoder().decode(assets.get(`shaders/${name}`));
  return makeSurface(gl, shader, icons);
}

/**
 * Loads what the title need not wait for, and then keeps the release for when there is no network.
 * @param {Release} release
 * @param {ReturnType<typeof makeSpeakers>} speakers
 */
async function finishLoading(release, speakers) {
  try {
    await speakers.takeSound(await unpack("sound.bin", await download("sound.bin")));
  } catch (error) {
    game.app.warn(`There is no sound. ${/** @type {Error} */ (error).message}`);
    return;
  }
  // Where that is not allowed, the game plays just the same with a network.
  await keepForOffline(release, downloaded).catch((error) => console.info("Not kept:", error));
  downloaded.clear();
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
      game.offer_to_copy(line);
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
  const runGame = game.frame; // even to look it up is a call to Python
  let last = performance.now();
  /** @param {number} now */
  function frame(now) {
    fitCanvas();
    askGamepads();
    const began = performance.now();
    const hidesPointer = runGame(Math.max(0, now - last) / 1000);
    probe.busy += performance.now() - began;
    canvas.classList.toggle("no-pointer", hidesPointer);
    probe.frames += 1;
    last = now;
    requestAnimationFrame(nextFrame);
  }
  /** @param {number} now */
  function nextFrame(now) {
    try {
      frame(now);
    } catch (error) {
      tell(`The game has stopped. ${String(error).slice(-400)}`);
      throw error;
    }
  }
  frame(last);
}

/** Returns the WebGL context. A browser can take a second to make it. */
async function openGraphics() {
  await new Promise((resolve) => setTimeout(resolve)); // so that the downloads are under way
  const gl = canvas.getContext("webgl2", { antialias: false, alpha: false, depth: false });
  if (!gl) throw new Error("This browser has no WebGL2.");
  return gl;
}

/**
 * Loads the game and starts it. start.js calls this, and tells of any error.
 * @param {Release} release
 * @param {(text: string) => void} showMessage
 */
export async function main(release, showMessage) {
  tell = showMessage;
  for (const name of ["WebAssembly", "DecompressionStream"]) {
    if (!(name in window)) throw new Error(`This browser has no ${name}.`);
  }
  const [[python, gameFiles], gl] = await Promise.all([loadPythonAndGame(release), openGraphics()]);
  const surface = await loadSurface(gl, filesIn(gameFiles, "pong/assets"));
  const speakers = makeSpeakers();
  /** @type {string[]} */
  const storageProblems = [];
  keepFiles(python.FS, (problem) => storageProblems.push(problem));

  game = python.pyimport("pong.ui.web").BrowserHost({ ...surface, ...speakers, ...services });
  for (const problem of storageProblems) game.app.warn(problem);
  listenForKeys(game);
  listenForPointers(game, canvas);
  listenForText((text) => game.take_text(text));
  listenForFiles(game, python.FS, element("file"));
  listenForInterruptions();
  addEventListener("hashchange", openLink);
  addEventListener("keydown", speakers.wake);
  addEventListener("pointerup", speakers.wake);

  const probe = { python, game, frames: 0, busy: 0 }; // for tests and benchmarks
  runFrames(probe);
  element("loading").hidden = true;
  Object.assign(window, { pong: probe });
  openLink();
  Object.assign(probe, { finished: finishLoading(release, speakers) });
}
