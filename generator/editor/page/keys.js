// The keyboard.

import { cancelDrag, isDragging } from "./dragging.js";
import { byId } from "./elements.js";
import { complain } from "./notices.js";
import { nudge, remove, showPiece, toggleLock, turn } from "./selection.js";
import { select, store, update } from "./store.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const LONG_NUDGE = 4;

const isShown = (element) => element.offsetParent && (element.id !== "lock" || store.locked.has(store.selected));

function shortcut({ key, shiftKey, target }) {
  const inField = target.matches("input:not([type]), textarea");
  const button = { s: "save", y: !inField && "redo", z: !inField && (shiftKey ? "redo" : "undo") }[key.toLowerCase()];
  if (!button) return null;
  return () => {
    if (inField) target.blur();
    byId(button).click();
  };
}

function onPiece({ key, shiftKey, target }) {
  if (store.selected === null || target.matches("input:not([type=checkbox]), select, textarea, [role=tab], [role=tabpanel]"))
    return null;
  if (key in ARROWS) return () => nudge(...ARROWS[key].map((way) => way * (shiftKey ? LONG_NUDGE : 1)));
  // From a piece, Tab would pass all the others before it reached the bar.
  if (key === "Enter" && byId("map").contains(target))
    return () => [...document.querySelectorAll("#selection :is(input, select, #lock):enabled")].find(isShown)?.focus();
  return { r: () => turn(shiftKey ? -1 : 1), l: toggleLock, delete: remove, backspace: remove }[key.toLowerCase()];
}

function escape() {
  if (cancelDrag()) return;
  if (byId("map").contains(document.activeElement)) document.activeElement.blur();
  complain("");
  select(null);
  update({ shown: null });
}

document.addEventListener("keydown", (event) => {
  if (!event.key || document.querySelector("dialog[open]") || event.altKey) return;
  const commanded = event.ctrlKey || event.metaKey;
  const action = event.key === "Escape" ? escape : !isDragging() && (commanded ? shortcut(event) : onPiece(event));
  if (!action) return;
  event.preventDefault();
  action();
});

// Not on the SVG element, which a listener for focus would make a stop for Tab of its own.
byId("stage").addEventListener("focusin", ({ target }) => {
  if (!byId("pieces").contains(target) || target.dataset.key === store.selected || !target.matches(":focus-visible"))
    return;
  select(target.dataset.key);
  showPiece(target.dataset.key);
});
