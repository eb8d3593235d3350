// The server's drawing, and over it the pieces' outlines, the marks and the measurements.

import { frame, pixel, wholeView, zoomTo } from "./camera.js";
import { byId, refill, svg, withAttributes } from "./elements.js";
import { judgement, pickable, pieceCalled, store, table, watch } from "./store.js";

const PADLOCK = "M-4.5,-1h1v-2a3.5,3.5 0 0 1 7,0v2h1v7h-9zM-1.8,-1h3.6v-2a1.8,1.8 0 0 0 -3.6,0z";
const FIGURE_WIDTH = 9.5; // pixels to a letter of a tape figure
const STALKS = [30, 48, 66]; // pixels from a piece to its knob

let framed = "";
let lifted = []; // the ids of what is being dragged

/** Less its title and its sheet of paper. */
export function contentOf(text) {
  const root = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  root.querySelectorAll("title, defs").forEach((element) => element.remove());
  root.querySelector("path").remove();
  const styles = [...root.attributes].filter(({ name }) => /^(font|fill|stroke|text)-/.test(name));
  return svg("g", Object.fromEntries(styles.map(({ name, value }) => [name, value])), ...root.children);
}

function drawTable() {
  const pieces = pickable()
    .filter((piece) => piece.path)
    .sort((a, b) => a.layer - b.layer);
  const outline = (piece) =>
    svg("path", {
      d: piece.path,
      "data-key": piece.id,
      tabindex: piece.part ? -1 : 0,
      class: piece.mine ? null : "fixed",
      role: "button",
      "aria-label": `${piece.called ?? piece.id}: ${piece.words}`,
    });
  byId("drawing").replaceChildren(...(table() ? [contentOf(table().map)] : []));
  refill(byId("pieces"), pieces.map(outline));
  byId("covered").setAttribute("d", pieces.map((piece) => piece.covered ?? "").join(""));
  if (table() && framed !== JSON.stringify(table().frames)) {
    framed = JSON.stringify(table().frames);
    frame(byId("drawing").getBBox(), table().frames);
  }
}

export const outlineOf = (id) => [...byId("pieces").children].find((path) => path.dataset.key === id);

/** Whether a point of the drawing is on a piece, or about as near to it as `reach`. */
export function isWithin(piece, [x, y], reach = 0) {
  const outline = outlineOf(piece.id);
  const offsets = reach ? [-reach, 0, reach] : [0];
  return offsets.some((east) => offsets.some((south) => outline.isPointInFill(new DOMPoint(x + east, y + south))));
}

export const cornersOf = (path) => (path.match(/-?[\d.]+,-?[\d.]+/g) ?? []).map((pair) => pair.split(",").map(Number));

/** Zooms to the room that a point is in, if there is one and it also holds all the `others`. */
export function zoomToRoomAt(point, others = []) {
  const room = table().parts.find((part) => part.backdrop && isWithin(part, point));
  if (room && others.every((other) => isWithin(room, other, 0.5))) zoomTo(outlineOf(room.id).getBBox());
}

function drawStates() {
  const violations = judgement()?.violations ?? [];
  const faulted = (id, severity) => violations.some((v) => v.severity === severity && v.pieces.includes(id));
  const left = lifted.length ? [...lifted, ...(store.preview?.riders ?? [])] : [];
  for (const path of byId("pieces").children) {
    const id = path.dataset.key;
    path.classList.toggle("error", faulted(id, "error"));
    path.classList.toggle("warning", faulted(id, "warning"));
    path.classList.toggle("selected", id === store.selected);
    path.classList.toggle("shown", Boolean(store.shown?.pieces.includes(pieceCalled(id)?.called ?? id)));
    path.classList.toggle("locked", store.locked.has(id));
    path.classList.toggle("left", left.includes(id));
  }
  byId("lifted").classList.toggle("error", faulted(lifted[0], "error"));
  byId("lifted-path").setAttribute("d", pieceCalled(lifted[0])?.path ?? "");
  byId("lifted-rim").setAttribute("d", left.map((id) => pieceCalled(id)?.path ?? "").join(""));
}

function drawMarks() {
  byId("marks").replaceChildren(...(store.shown?.marks ? [contentOf(store.shown.marks)] : []));
}

/** The place for a figure, moved in from the drawing's side if it would be cut off there. */
function keptInSight(x, y, words) {
  const [whole, half] = [wholeView(), ((words.length + 1) * FIGURE_WIDTH * pixel()) / 2];
  return { x: Math.min(Math.max(x, whole.x + half), whole.x + whole.width - half), y };
}

function drawMeasures() {
  const { bands = [], tape = [] } = store.preview ?? store.inHand ?? store.details ?? {};
  // Away from the other figure's line, or near a corner of the table the two would meet.
  const away = (axis) => -Math.sign(tape.map(({ from, to }) => from[axis] - to[axis]).find(Boolean) ?? 1);
  const figure = ({ from: [x1, y1], to: [x2, y2], words }) => {
    // Beside a piece that stands near the edge, a figure halfway along its line would cover it.
    const short = Math.hypot(x2 - x1, y2 - y1) < 110 * pixel();
    const aside = short * pixel();
    const [x, y] = y1 === y2 ? [(x1 + x2) / 2, y1 + 20 * aside * away(1)] : [x1 + 36 * aside * away(0), (y1 + y2) / 2];
    const dot = store.inHand || pieceCalled(store.selected)?.round ? [] : [svg("circle", { cx: x2, cy: y2, r: 3 * pixel() })];
    return [svg("line", { x1, y1, x2, y2 }), ...dot, svg("text", keptInSight(x, y, words), words)];
  };
  byId("measures").replaceChildren(
    ...(store.rings ? bands : []).map(({ path, colour }) => svg("path", { class: "band", d: path, stroke: colour })),
    ...tape.flatMap(figure),
  );
}

function drawLocks() {
  const padlock = (id) => {
    const box = outlineOf(id)?.getBBox();
    return box
      ? [
          svg("path", {
            d: PADLOCK,
            transform: `translate(${box.x + box.width} ${box.y}) scale(${pixel()}) translate(3 -1)`,
          }),
        ]
      : [];
  };
  byId("locks").replaceChildren(...[...store.locked].flatMap(padlock));
}

/** The knob by which the selected piece is turned stands off a side of it that is in sight and has no neighbour. */
function drawTurner() {
  const piece = pieceCalled(store.selected);
  const wanted = Boolean(piece?.path && piece.mine && !piece.round && !store.locked.has(piece.id) && !lifted.length);
  byId("turner").classList.toggle("up", wanted);
  if (!wanted) return;
  const [x1, y1] = piece.middle;
  const corners = cornersOf(piece.path);
  const end = (stalk) => (turn) => {
    const radians = ((piece.angle + turn) * Math.PI) / 180;
    const [east, south] = [Math.cos(radians), -Math.sin(radians)];
    const reach = Math.max(...corners.map(([x, y]) => (x - x1) * east + (y - y1) * south));
    return [reach, reach + stalk * pixel()].map((length) => [x1 + east * length, y1 + south * length]);
  };
  const ends = STALKS.flatMap((stalk) => [0, 180, 90, 270].map(end(stalk)));
  const others = table().pieces.filter((other) => other.path && other !== piece && !other.backdrop);
  const isClear = ([, point]) => !others.some((other) => isWithin(other, point, 8 * pixel()));
  const seen = byId("map").viewBox.baseVal;
  const inSight = ([, [x, y]]) => x > seen.x && y > seen.y && x < seen.x + seen.width && y < seen.y + seen.height;
  const [[x, y], [cx, cy]] = ends.filter(inSight).find(isClear) ?? ends.find(inSight) ?? ends[0];
  const [line, reach, knob] = byId("turner").children;
  withAttributes(line, { x1: x, y1: y, x2: cx, y2: cy });
  withAttributes(reach, { cx, cy, r: 22 * pixel() });
  withAttributes(knob, { cx, cy, r: 7 * pixel() });
}

/** Shows the piece, cut out of the drawing, with its origin at `origin` and turned to `angle`. */
export function showLifted(piece, origin, angle) {
  const [x, y] = piece.origin;
  byId("lifted").setAttribute(
    "transform",
    `translate(${origin}) rotate(${piece.angle - angle}) translate(${-x} ${-y})`,
  );
  byId("lifted").classList.add("up");
  if (lifted[0] === piece.id) return;
  lifted = [piece.id];
  drawStates();
  drawTurner();
}

export function hideLifted() {
  lifted = [];
  byId("lifted").classList.remove("up");
  drawStates();
  drawTurner();
}

watch(["state"], drawTable);
watch(["state", "preview", "selected", "shown", "locked"], drawStates);
watch(["shown"], drawMarks);
watch(["details", "preview", "inHand", "rings", "camera"], drawMeasures);
watch(["state", "locked", "camera"], drawLocks);
watch(["state", "selected", "locked", "camera"], drawTurner);
