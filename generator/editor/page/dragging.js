// Mouse, pen and touch on the map: dragging and turning a piece, and panning and pinching the view.

import { pan, pixel, pointOf, zoomBy } from "./camera.js";
import { byId } from "./elements.js";
import { carryTo, heldPoint, isOnHeld, isPlacing, putAt } from "./in-hand.js";
import { isPictured } from "./layers.js";
import { hideLifted, isWithin, outlineOf, showLifted } from "./map.js";
import { mayMove } from "./selection.js";
import { change, looker } from "./server.js";
import { pickable, pieceCalled, select, store, update, watch } from "./store.js";
import { openTab } from "./tabs.js";
import { chooseAmong } from "./turns.js";

// In pixels of the screen.
const SLOP = { mouse: 3, touch: 8 }; // a press that moves less is a click
const SNAP = 7;
const FINGER = 22; // from how far a touch takes a small piece

const map = byId("map");
const pointers = new Map();
let drag = null; // {piece, turning, from, question}: `question` is set once it has moved
let carried = null; // from the pointer to the piece in hand, while that is dragged

const preview = looker("preview", (answer, asked) => {
  if (!drag?.question || asked.id !== drag.piece.id) return;
  update({ preview: answer });
  // The piece follows the pointer at once, and snaps when the server has caught up with it.
  if (asked === drag.question) showLifted(drag.piece, answer.origin, answer.angle);
});

/** The uppermost first. */
function piecesUnder(event) {
  const under = pickable().filter((piece) => piece.path && isWithin(piece, pointOf(event)));
  return under.sort((a, b) => a.layer - b.layer).reverse();
}

/** The uppermost piece under the pointer. A finger on open ground also takes a piece that it nearly hit. */
function pieceAt(event) {
  const [point, [hit]] = [pointOf(event), piecesUnder(event)];
  if (event.pointerType !== "touch" || (hit && !hit.backdrop)) return hit;
  const away = ({ middle }) => Math.hypot(middle[0] - point[0], middle[1] - point[1]) / pixel();
  const reach = hit ? FINGER / 2 : FINGER;
  const near = pickable().filter((piece) => piece.path && !piece.backdrop && away(piece) < reach);
  return near.sort((a, b) => away(a) - away(b))[0] ?? hit;
}

/** Round the knob, which is small, a press also takes it, unless another piece is there. */
function takesKnob({ target }, hit) {
  if (!byId("turner").contains(target)) return false;
  return !hit || hit.backdrop || hit.id === store.selected || (target.matches(".knob") && !hit.round);
}

function press(event) {
  if (event.button !== 0) return;
  event.preventDefault();
  document.activeElement?.blur(); // which enters a number that was being typed
  map.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, { start: event, last: event, moved: false });
  if (pointers.size > 1) return cancelDrag();
  if (isPictured()) return; // which can only be panned and zoomed
  if (isPlacing() && isOnHeld(pointOf(event))) {
    carried = heldPoint().map((value, axis) => value - pointOf(event)[axis]);
    return;
  }
  const hit = pieceAt(event);
  const turning = takesKnob(event, hit);
  const piece = turning ? pieceCalled(store.selected) : hit;
  if (!piece || piece.part || (isPlacing() && !piece.mine)) return;
  drag = { piece, turning, from: pointOf(event), question: null };
  if (isPlacing()) return; // a tap is to place, so the piece is picked only once it moves
  select(piece.id);
  outlineOf(piece.id).focus({ preventScroll: true });
}

function follow(event) {
  const pointer = pointers.get(event.pointerId);
  if (!pointer) return;
  const { start, last } = pointer;
  pointer.moved ||= apart(start, event) > (SLOP[event.pointerType] ?? SLOP.touch);
  if (!pointer.moved) return;
  pointer.last = event;
  const other = [...pointers.values()].find((each) => each !== pointer)?.last;
  if (drag && !drag.question && !mayMove(drag.piece.id)) drag = null;
  if (carried) return carryTo(pointOf(event).map((value, axis) => value + carried[axis]));
  if (drag) return dragTo(event);
  if (other) zoomBy(apart(event, other) / Math.max(apart(last, other), 1), pointOf(other));
  pan((event.clientX - last.clientX) / pointers.size, (event.clientY - last.clientY) / pointers.size);
}

const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

function dragTo(event) {
  const { piece, turning, from } = drag;
  const point = pointOf(event);
  const question = { id: piece.id, free: event.altKey };
  if (turning) {
    const bearing = ([x, y]) => (Math.atan2(piece.middle[1] - y, x - piece.middle[0]) * 180) / Math.PI;
    question.turn = bearing(point) - bearing(from);
    if (!drag.question) showLifted(piece, piece.origin, piece.angle);
  } else {
    question.to = piece.origin.map((value, axis) => value + point[axis] - from[axis]);
    question.reach = SNAP * pixel();
    showLifted(piece, question.to, piece.angle);
  }
  select(piece.id);
  if (!drag.question) update({ shown: null });
  drag.question = question;
  map.classList.add("dragging");
  preview(question);
}

async function release(event) {
  const pointer = pointers.get(event.pointerId);
  if (!pointers.delete(event.pointerId)) return;
  const [ended, wasCarried] = [drag, carried];
  drag = carried = null;
  map.classList.remove("dragging");
  if (wasCarried && pointer.moved && isPlacing()) putAt(heldPoint());
  else if (ended?.question) {
    await change("move", ended.question);
    if (!drag?.question) hideLifted();
  } else if (!pointer.moved && !pointers.size && !isPictured()) {
    const piece = ended?.piece ?? pieceAt(event);
    if (isPlacing()) putAt(pointOf(event));
    else if (!chooseAmong([piece, ...piecesUnder(event)].filter(Boolean))) tap(piece);
  }
}

function tap(piece) {
  select(piece?.id ?? null);
  update({ shown: null });
  if (piece) openTab("selection");
}

/** Returns whether there was one. */
export function cancelDrag() {
  const wasDragging = Boolean(drag?.question);
  if (carried && isPlacing() && heldPoint()) putAt(heldPoint());
  drag = carried = null;
  for (const pointer of pointers.values()) pointer.moved = true;
  map.classList.remove("dragging");
  hideLifted();
  update({ preview: null });
  return wasDragging;
}

export const isDragging = () => Boolean(drag?.question);

// A piece may be picked up while the answer to the last change is still on its way.
watch(["state"], () => {
  const piece = drag && pieceCalled(drag.piece.id);
  if (drag && !piece?.path) cancelDrag();
  if (!drag || piece.path === drag.piece.path) return;
  if (!drag.turning) drag.from = drag.from.map((value, axis) => value + piece.origin[axis] - drag.piece.origin[axis]);
  drag.piece = piece;
});

map.addEventListener("pointerdown", press);
map.addEventListener("pointermove", follow);
map.addEventListener("pointerup", release);
map.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId) && cancelDrag());
