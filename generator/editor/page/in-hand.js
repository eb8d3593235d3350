// @ts-check
// The piece in hand: shown on the map where it was tapped, to be dragged and turned until its step is confirmed.

import { pixel } from "./camera.js";
import { byId, svg } from "./elements.js";
import { zoomToRoomAt } from "./map.js";
import { speak } from "./notices.js";
import { ask, Refusal } from "./server.js";
import { table, update, watch } from "./store.js";

/** @import { Routes, Trial, DueStep } from "./routes" */
/**
 * @typedef {object} Held
 * @property {Routes["step"]["question"]} question which takes the step
 * @property {any} [point] where it was put on the drawing, unless tape figures were typed
 * @property {Trial} [trial] where the server would put it
 * @property {string} [trouble] why it would not
 */

const REACH = 14; // pixels from the legal ground, within which a tap is taken to mean it
const GRIP = 24; // pixels from its middle, within which a press takes the piece

/** The step that is due, and what the player has settled of it so far. */
export const hand = {
  /** @type {DueStep | null} */ turn: null,
  /** @type {Held | null} */ held: null,
  /** @type {number | null} */ angle: null,
  /** @type {string[]} */ picked: [],
};

export const isPlacing = () => Boolean(hand.turn?.mine && hand.turn.action === "place");

/** The part of a question that says which piece is meant, and with which of the step's options. */
export const whichPiece = () => ({
  piece: hand.turn && hand.turn.pieces.length > 1 ? hand.turn.piece : null,
  value: hand.picked[0] || null,
});

/** @param {Held | null} held */
export function hold(held) {
  hand.held = held;
  update({ inHand: held?.trial?.measured ?? null });
}

/** Shows it at once, and then as the server finds it. @param {Held} held */
async function tryOut(held) {
  hold(held);
  try {
    held.trial = await ask("try_step", held.question);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    held.trouble = error.message;
  }
  if (hand.held !== held) return;
  hold(held);
  speak(held.trial?.measured.words || held.trial?.measured.square || "");
}

export function putAt([x, y], reach = REACH * pixel()) {
  tryOut({ point: [x, y], question: { ...whichPiece(), to: [x, y], reach, angle: hand.angle } });
  zoomToRoomAt([x, y]);
}

export const putByTape = (tape) => tryOut({ question: { ...whichPiece(), tape } });

/** While it is dragged, the server is not asked. */
export const carryTo = (point) => hold({ point, question: {} });

export const heldPoint = () => hand.held?.trial?.outline.origin ?? hand.held?.point;

/** Tries the same place again, for another piece, option or angle. */
export function tryAgain() {
  const point = heldPoint();
  if (point) putAt(point);
  else hold(null);
}

export function turnHeld(steps) {
  if (!hand.turn?.turns) return;
  const angle = hand.angle ?? hand.held?.trial?.outline.angle ?? hand.turn.shape?.angle ?? 0;
  hand.angle = (angle + steps * table().turnStep + 360) % 360;
  tryAgain();
}

/** The first press of an arrow key shows the piece on legal ground. */
export function nudgeHeld(east, north) {
  const { start, stride = 0 } = hand.turn ?? {};
  const point = hand.held?.trial?.held ? hand.held.point : heldPoint();
  if (point) putAt([point[0] + east * stride, point[1] - north * stride], 0);
  else if (start) putAt(start);
}

export function isOnHeld([x, y]) {
  const point = heldPoint();
  const inside = byId("in-hand").firstChild?.isPointInFill?.(new DOMPoint(x, y)) && hand.held?.trial;
  return Boolean(point && (inside || Math.hypot(x - point[0], y - point[1]) < GRIP * pixel()));
}

function draw() {
  const [{ turn, held, angle }, point] = [hand, heldPoint()];
  const group = byId("in-hand");
  group.classList.toggle("refused", Boolean(held?.trouble));
  group.style.setProperty("--side", table()?.colours[turn?.role ?? ""] ?? null);
  if (!held || !point) return group.replaceChildren();
  const shapes = [svg("circle", { cx: point[0], cy: point[1], r: GRIP * pixel() })];
  if (held.trial) return group.replaceChildren(svg("path", { d: held.trial.outline.path }), ...shapes);
  if (!turn?.shape) return group.replaceChildren(...shapes);
  const { path, origin, angle: drawnAt } = turn.shape;
  const transform = `translate(${point}) rotate(${drawnAt - (angle ?? drawnAt)}) translate(${origin.map((n) => -n)})`;
  group.replaceChildren(svg("path", { d: path, transform }), ...shapes);
}

watch(["inHand", "camera"], draw);
