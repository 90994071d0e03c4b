// Keys, mouse, fingers and gamepads, passed to the game under the names that it uses.

/** @type {Record<string, string>} */
const KEYS = {
  NumpadEnter: "enter",
  ShiftLeft: "lshift",
  ShiftRight: "rshift",
  ControlLeft: "lctrl",
  ControlRight: "rctrl",
  AltLeft: "lalt",
  AltRight: "ralt",
  Period: ".",
  Comma: ",",
};
const NAMED =
  /^(enter|escape|space|tab|backspace|insert|delete|home|end|page(up|down)|f([1-4]|[6-9]|10))$/;
const BUTTONS = "a b x y leftshoulder rightshoulder - - back start leftstick".split(" ");

/**
 * What a key types, and then what an American keyboard has in its place.
 * @param {KeyboardEvent} event
 */
function namesOf({ code, key }) {
  const place = code
    .replace(/^(Key|Digit|Arrow)/, "")
    .replace(/^Numpad(\d)/, "num_$1")
    .toLowerCase();
  const known =
    KEYS[code] ?? (/^(Key|Digit|Arrow|Numpad\d)/.test(code) || NAMED.test(place) ? place : "");
  const typed = /^[!-~]$/.test(key) && !code.startsWith("Numpad") ? key.toLowerCase() : "";
  return [...new Set([typed, known])].join(" ").trim();
}

/**
 * @param {any} game
 * @param {HTMLCanvasElement} canvas
 * @returns {() => void} what asks the gamepads, once a frame
 */
export function listen(game, canvas) {
  /** @type {Map<string, string>} */
  const held = new Map();
  addEventListener("keydown", (event) => {
    const [names, withCtrl] = [namesOf(event), event.ctrlKey || event.metaKey];
    if (withCtrl && !/^[szy]\b/.test(names)) return; // the browser's own
    if (names) event.preventDefault();
    if (event.repeat) return;
    held.set(event.code, names);
    if (names) game.key(names, true, withCtrl);
    if ([...event.key].length === 1 && !withCtrl) game.shell.type_text(event.key);
  });
  addEventListener("keyup", (event) => game.key(held.get(event.code) ?? "", false, false));
  addEventListener("blur", () => game.shell.interrupt());
  canvas.addEventListener("wheel", (event) => game.shell.scroll(Math.sign(event.deltaY)), {
    passive: true,
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  /** @type {Map<number, number[]>} */
  const fingers = new Map();
  /** @type {(action: string) => (event: PointerEvent) => void} */
  const follow = (action) => (event) => {
    const scale = canvas.width / canvas.clientWidth;
    const place = [event.clientX * scale, event.clientY * scale];
    if (event.pointerType === "touch") {
      if (action === "up") fingers.delete(event.pointerId);
      else fingers.set(event.pointerId, place);
      if (game.touch(...[...fingers.values()].flat()) || !event.isPrimary) return;
      if (action === "down") game.pointer("move", ...place); // a finger never hovers first
    }
    if (action === "down") canvas.setPointerCapture(event.pointerId);
    game.pointer(action === "down" && event.button ? "other" : action, ...place);
  };
  canvas.addEventListener("pointerdown", follow("down"));
  canvas.addEventListener("pointermove", follow("move"));
  canvas.addEventListener("pointerup", follow("up"));
  canvas.addEventListener("pointercancel", follow("up"));

  /** @type {Map<number, boolean[]>} */
  const before = new Map();
  addEventListener("gamepaddisconnected", (event) => game.unplug(event.gamepad.index));
  return () => {
    for (const pad of navigator.getGamepads?.() ?? []) {
      if (!pad) continue;
      const down = pad.buttons.map((button) => button.pressed);
      const pressed = BUTTONS.filter((_, at) => down[at] && !before.get(pad.index)?.[at]);
      const [up, below, left, right] = [12, 13, 14, 15].map((at) => Number(down[at] ?? 0));
      const [x = 0, y = 0] = pad.axes;
      before.set(pad.index, down);
      game.pad(pad.index, x, y, right - left, below - up, pressed.join(" "));
    }
  };
}
