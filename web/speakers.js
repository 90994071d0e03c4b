// Sounds and music. A browser lets them start only after a key or a touch.

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files by name, without its ending */

/** @type {(sounds: Files, music: Files) => {wake(): Promise<void>, [name: string]: Function}} */
export function makeSpeakers(sounds, music) {
  /** @type {AudioContext | undefined} */
  let context;
  /** @type {Map<string, AudioBuffer>} */
  const buffers = new Map();
  /** @type {Map<string, GainNode>} */
  const layers = new Map();
  /** @type {Map<string, number>} */
  const volumes = new Map();

  document.addEventListener("visibilitychange", () =>
    document.hidden ? context?.suspend() : context?.resume(),
  );
  return {
    async wake() {
      if (context) return context.resume();
      context = new AudioContext();
      for (const [name, bytes] of [...sounds, ...music]) {
        buffers.set(name, await context.decodeAudioData(bytes.buffer));
      }
      const together = context.currentTime + 0.05;
      for (const name of music.keys()) {
        const gain = new GainNode(context, { gain: volumes.get(name) ?? 0 });
        const loop = new AudioBufferSourceNode(context, { buffer: buffers.get(name), loop: true });
        loop.connect(gain).connect(context.destination);
        loop.start(together);
        layers.set(name, gain);
      }
    },
    /** @type {(name: string, gain: number, pan: number, playbackRate: number) => void} */
    play(name, gain, pan, playbackRate) {
      if (!context || !buffers.has(name)) return;
      const sound = new AudioBufferSourceNode(context, { buffer: buffers.get(name), playbackRate });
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
