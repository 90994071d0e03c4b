// The device's own text field, which brings its keyboard, its input methods and pasting.

import { element, place, safePart } from "./stage.js";

/** @type {HTMLDialogElement} */
const dialog = element("asking");
/** @type {HTMLInputElement} */
const field = element("answer");

/** Says whether the field is open, so that the keys belong to it and not to the game. */
export const isTyping = () => dialog.open;

/**
 * Opens the field. A phone shows its keyboard only if this is called as a finger lifts.
 * @type {(title: string, text: string, limit: number) => void}
 */
export function askText(title, text, limit) {
  element("question").textContent = title;
  field.value = text;
  field.maxLength = limit;
  keepInSight();
  dialog.showModal();
  field.focus();
  field.select(); // so that typing replaces the old text
}

/** @param {(text: string) => void} put gets the text when the player is done */
export function listenForText(put) {
  // Enter clicks this too. An iframe that forbids forms would never send "submit".
  element("done").addEventListener("click", (/** @type {Event} */ event) => {
    event.preventDefault();
    dialog.close();
    put(field.value);
  });
  element("cancel").addEventListener("click", () => dialog.close());
  field.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault(); // held since it opened
  });
  addEventListener("resize", keepInSight);
  visualViewport?.addEventListener("resize", keepInSight);
  visualViewport?.addEventListener("scroll", keepInSight);
}

/** Fits the dialog into the part of the page that neither a notch nor a keyboard hides. */
function keepInSight() {
  const safe = safePart();
  const seen = /** @type {VisualViewport} */ (visualViewport);
  place(dialog, {
    left: Math.max(safe.left, seen.offsetLeft),
    top: Math.max(safe.top, seen.offsetTop),
    right: Math.min(safe.right, seen.offsetLeft + seen.width),
    bottom: Math.min(safe.bottom, seen.offsetTop + seen.height),
  });
}
