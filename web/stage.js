// Where on the page the game is. On an upright phone it is turned a quarter clockwise, so that it
// can be played with the phone's rotation locked. All lengths are in CSS px.

const NARROWEST_UPRIGHT = 667; // a touch screen that is narrower than this is a phone's

/** @typedef {{left: number, top: number, right: number, bottom: number}} Edges */

/** @type {(id: string) => any} */
export const element = (id) => document.getElementById(id);

/** Says whether the device's main pointer is a finger. */
export const isTouchScreen = () => touchScreen.matches;
const touchScreen = matchMedia("(pointer: coarse)");

/** @returns {DOMRect} the whole page */
const wholePage = () => element("whole").getBoundingClientRect();

/** @returns {DOMRect} the part of the page that no notch or round corner hides */
export const safePart = () => element("safe").getBoundingClientRect();

function isTurned() {
  const { width, height } = wholePage();
  return isTouchScreen() && width < height && width < NARROWEST_UPRIGHT;
}

/**
 * Makes an element fill a part of the page, the same way up as the game.
 * @param {HTMLElement} box
 * @param {Edges} part
 */
export function place(box, { left, top, right, bottom }) {
  if (isTurned()) {
    box.style.width = `${bottom - top}px`;
    box.style.height = `${right - left}px`;
    box.style.transform = `translate(${right}px, ${top}px) rotate(90deg)`;
  } else {
    box.style.width = `${right - left}px`;
    box.style.height = `${bottom - top}px`;
    box.style.transform = `translate(${left}px, ${top}px)`;
  }
}

/**
 * Returns where a pointer is, from the game's own top left corner.
 * @param {MouseEvent} event
 * @returns {[x: number, y: number]}
 */
export function placeOf({ clientX, clientY }) {
  return isTurned() ? [clientY, wholePage().width - clientX] : [clientX, clientY];
}

/** Returns the game's size and its hidden edges, as the game has them once it is turned. */
function measure() {
  const { width, height } = wholePage();
  const safe = safePart();
  const left = safe.left;
  const top = safe.top;
  const right = width - safe.right;
  const bottom = height - safe.bottom;
  if (isTurned()) return { width: height, height: width, insets: [top, right, bottom, left] };
  return { width, height, insets: [left, top, right, bottom] };
}

/**
 * Returns a function for each frame, which fits the canvas to the page and tells of any change.
 * No one event covers a turn, a zoom, a move to another display and a change of the notch's side.
 * @param {HTMLCanvasElement} canvas
 * @param {(width: number, height: number, density: number, ...insets: number[]) => void} tell
 */
export function followPage(canvas, tell) {
  let before = "";
  return () => {
    const { width, height, insets } = measure();
    const now = [width, height, insets, devicePixelRatio, isTurned()].join();
    if (now === before) return;
    before = now;
    place(canvas, wholePage());
    canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
    canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
    tell(canvas.width, canvas.height, devicePixelRatio, ...insets);
  };
}
