// The keyboard.

import { cancelDrag, isDragging } from "./dragging.js";
import { byId } from "./elements.js";
import { hand, hold, isPlacing, nudgeHeld, putAt, turnHeld } from "./in-hand.js";
import { complain } from "./notices.js";
import { currentScreen } from "./screens.js";
import { nudge, remove, showPiece, toggleLock, turn } from "./selection.js";
import { pieceCalled, select, store, update } from "./store.js";
import { openTab } from "./tabs.js";
import { closeMenu } from "./toolbar.js";
import { confirm } from "./turns.js";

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

const stepsOf = ({ key, shiftKey }) => ARROWS[key].map((way) => way * (shiftKey ? LONG_NUDGE : 1));

/** While a piece is to be placed and no other is picked, the keys are for that one. Enter on a piece puts it there. */
function onHeld(event) {
  const { key, shiftKey, target } = event;
  const piece = byId("pieces").contains(target) && pieceCalled(target.dataset.key);
  if (key === "Enter" && piece) {
    return () => {
      select(null);
      putAt(piece.middle);
      byId("task").focus();
    };
  }
  if (store.selected !== null) return null;
  if (key in ARROWS) return () => nudgeHeld(...stepsOf(event));
  if (key === "Enter" && !target.matches("button, summary")) return confirm;
  return key.toLowerCase() === "r" ? () => turnHeld(shiftKey ? -1 : 1) : null;
}

function onPiece(event) {
  const { key, shiftKey, target } = event;
  if (target.matches("input:not([type=checkbox]), select, textarea, [role=tab], [role=tabpanel]")) return null;
  const action = isPlacing() && onHeld(event);
  if (action || store.selected === null) return action;
  if (key in ARROWS) return () => nudge(...stepsOf(event));
  // From a piece, Tab would pass all the others before it reached the bar.
  if (key === "Enter" && byId("map").contains(target)) {
    return () => {
      openTab("selection");
      [...document.querySelectorAll("#selection :is(input, select, #lock):enabled")].find(isShown)?.focus();
    };
  }
  return { r: () => turn(shiftKey ? -1 : 1), l: toggleLock, delete: remove, backspace: remove }[key.toLowerCase()];
}

function escape() {
  if (closeMenu() || cancelDrag()) return;
  if (hand.held) hold(null);
  if (byId("map").contains(document.activeElement)) document.activeElement.blur();
  complain("");
  select(null);
  update({ shown: null });
}

document.addEventListener("keydown", (event) => {
  if (!event.key || currentScreen() !== "table" || document.querySelector("dialog[open]") || event.altKey) return;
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
