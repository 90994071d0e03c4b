// Passes the keys, the mouse, each finger and the gamepads to the game.

import { placeOf } from "./stage.js";
import { isTyping } from "./typing.js";

const MOUSE = -1; // its id, as in pong/ui/kit/pointers.py
const MAIN_BUTTON = 0;
const WHEEL_UNITS = [1, 20, 400]; // CSS px in a wheel's pixel, line and page

// The game's name for each button of the standard gamepad, by its number.
const PAD_BUTTONS = {
  a: 0,
  b: 1,
  x: 2,
  y: 3,
  leftshoulder: 4,
  rightshoulder: 5,
  back: 8,
  start: 9,
  leftstick: 10,
};
const DPAD = { up: 12, down: 13, left: 14, right: 15 };
const UNKNOWN_PAD = "This browser doesn't know this gamepad's buttons. Try another browser.";

/** @param {any} game */
export function listenForKeys(game) {
  /** @type {Set<string>} The keys that are down, and that the browser must leave to the game. */
  const taken = new Set();
  addEventListener("keydown", (event) => {
    if (isTyping()) return;
    if (!event.repeat) {
      const withCtrl = event.ctrlKey || event.metaKey;
      if (game.key_down(event.code, event.key, withCtrl, event.altKey)) taken.add(event.code);
      else taken.delete(event.code);
    }
    if (taken.has(event.code)) event.preventDefault();
  });
  addEventListener("keyup", (event) => {
    game.key_up(event.code);
    // Or else the Space that opened the text field could press one of its buttons.
    if (taken.delete(event.code)) event.preventDefault();
  });
}

/**
 * Each event reaches the game at once. A browser allows a file chooser, the clipboard, a download,
 * full screen and its keyboard only while it is handling the lifting of a finger.
 * @param {any} game
 * @param {HTMLCanvasElement} canvas
 */
export function listenForPointers(game, canvas) {
  /** @type {(event: PointerEvent) => number} A pen counts as a finger. */
  const idOf = (event) => (event.pointerType === "mouse" ? MOUSE : Math.abs(event.pointerId));

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (event.button === MAIN_BUTTON) game.pointer_down(idOf(event), ...placeOf(event));
    else game.other_press(...placeOf(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    game.pointer_moved(idOf(event), ...placeOf(event));
  });
  canvas.addEventListener("pointerup", (event) => game.pointer_up(idOf(event), ...placeOf(event)));
  canvas.addEventListener("pointercancel", (event) => game.shell.pointer_cancelled(idOf(event)));
  canvas.addEventListener("pointerleave", (event) => {
    if (idOf(event) === MOUSE) game.shell.mouse_left();
  });
  // A tap would go on to become a click, which would land on a text field that it has just opened.
  canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  /** @param {WheelEvent} event */
  function scroll(event) {
    const isZooming = event.ctrlKey;
    if (event.deltaY && !isZooming) game.shell.scroll(event.deltaY * WHEEL_UNITS[event.deltaMode]);
  }
  canvas.addEventListener("wheel", scroll, { passive: true });
}

/**
 * Returns a function for each frame, which tells the game of any gamepad that has changed.
 * @param {any} game
 */
export function followGamepads(game) {
  /** @type {Map<number, {held: string[], tilt: number[]}>} Each gamepad as it last was. */
  const known = new Map();
  /** @type {Set<number>} The gamepads that the player has been told are of no use. */
  const refused = new Set();
  addEventListener("gamepaddisconnected", ({ gamepad }) => {
    known.delete(gamepad.index);
    refused.delete(gamepad.index);
    game.unplug(gamepad.index);
  });
  return () => {
    for (const pad of gamepads()) {
      // Any other numbers its buttons in its own way, and an axis may be a pedal at rest.
      if (pad.mapping !== "standard") {
        if (!refused.has(pad.index)) game.app.warn(UNKNOWN_PAD);
        refused.add(pad.index);
        continue;
      }
      const before = known.get(pad.index);
      const now = stateOf(pad);
      known.set(pad.index, now);
      const pressed = now.held.filter((button) => !before?.held.includes(button));
      const hasChanged = pressed.length > 0 || now.tilt.join() !== before?.tilt.join();
      if (hasChanged && !isTyping()) game.pad(pad.index, ...now.tilt, pressed.join(" "));
    }
  };
}

/** Returns the gamepads that are plugged in, or none where the page is not allowed to ask. */
function gamepads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return []; // in an iframe that forbids them, or on a site without HTTPS
  }
}

/**
 * Returns the buttons that are held, and the x and y of the left stick and then of the d-pad.
 * @param {Gamepad} pad
 */
function stateOf(pad) {
  /** @type {(button: number) => number} */
  const push = (button) => (pad.buttons[button]?.pressed ? 1 : 0);
  const held = Object.entries(PAD_BUTTONS)
    .filter(([, button]) => push(button))
    .map(([name]) => name);
  const [x = 0, y = 0] = pad.axes;
  const dpadX = push(DPAD.right) - push(DPAD.left);
  const dpadY = push(DPAD.down) - push(DPAD.up);
  return { held, tilt: [x, y, dpadX, dpadY] };
}
