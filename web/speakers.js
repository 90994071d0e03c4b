// Sounds and music. They come after the title, and a browser lets them start only after a key or a
// touch. Until both have happened the game is silent.

import { filesIn, withoutEnding } from "./archives.js";

/** @typedef {import("./archives.js").Files} Files */

export function makeSpeakers() {
  /** @type {AudioContext | undefined} */
  let context;
  /** @type {Files | undefined} Those of sound.bin, while they wait to be decoded. */
  let waiting;
  /** @type {Map<string, AudioBuffer>} */
  let sounds = new Map();
  /** @type {Map<string, GainNode>} */
  const layers = new Map();
  /** @type {Map<string, number>} */
  const volumes = new Map();

  async function startIfReady() {
    if (!context || !waiting) return;
    const files = waiting;
    waiting = undefined;
    sounds = await decode(context, filesIn(files, "sounds"));
    const music = await decode(context, filesIn(files, "music"));
    const together = context.currentTime + 0.05;
    for (const [name, buffer] of music) {
      const gain = new GainNode(context, { gain: volumes.get(name) ?? 0 });
      const loop = new AudioBufferSourceNode(context, { buffer, loop: true });
      loop.connect(gain).connect(context.destination);
      loop.start(together);
      layers.set(name, gain);
    }
  }

  document.addEventListener("visibilitychange", () =>
    document.hidden ? context?.suspend() : context?.resume(),
  );
  return {
    /** @param {Files} files */
    async takeSound(files) {
      waiting = files;
      await startIfReady();
    },
    async wake() {
      if (context) return context.resume();
      context = new AudioContext();
      await startIfReady();
    },
    /** @type {(name: string, gain: number, pan: number, playbackRate: number) => void} */
    play(name, gain, pan, playbackRate) {
      if (!context || !sounds.has(name)) return;
      const sound = new AudioBufferSourceNode(context, { buffer: sounds.get(name), playbackRate });
      sound
        .connect(new GainNode(context, { gain }))
        .connect(new StereoPannerNode(context, { pan }))
        .connect(context.destination);
      sound.start();
    },
    /** @type {(name: string, volume: number) => void} */
    setMusic(name, volume) {
      volumes.set(name, volume);
      layers.get(name)?.gain.setTargetAtTime(volume, context?.currentTime ?? 0, 0.02);
    },
  };
}

/**
 * Returns the sound in each file, by its name.
 * @param {AudioContext} context
 * @param {Files} files
 */
async function decode(context, files) {
  /** @type {Map<string, AudioBuffer>} */
  const decoded = new Map();
  for (const [name, bytes] of files) {
    const copy = bytes.slice(); // decoding takes a whole buffer, and these files share one
    decoded.set(withoutEnding(name), await context.decodeAudioData(copy.buffer));
  }
  return decoded;
}
