// @ts-check
// Setting up in turn: whose turn it is, what was just done, and the controls for the step. Only Confirm commits one.

import { bringIntoView, wholeView, zoomBy } from "./camera.js";
import { byId, capitalised, html, refill } from "./elements.js";
import { control } from "./fields.js";
import { icon } from "./icons.js";
import { hand, hold, isPlacing, putByTape, tryAgain, turnHeld, whichPiece } from "./in-hand.js";
import { cornersOf, zoomToRoomAt } from "./map.js";
import { complain } from "./notices.js";
import { change, looker } from "./server.js";
import { pickable, pieceCalled, store, table, update, watch } from "./store.js";
import { isOpen, openTab } from "./tabs.js";

/** @import { DueStep } from "./routes" */

const DOUBLE_TAP = 450; // ms

const panel = byId("turn");
let refusal = ""; // of the last answer
let toolIsUnfolded = false;
let stepShown = "";

/** Takes no other answer meanwhile, or the second half of a double tap would answer the next question. */
async function answer(route, question) {
  if (panel.ariaDisabled) return;
  panel.ariaDisabled = "true";
  const pause = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP));
  try {
    const state = await change(route, question, { onRefusal: ({ message }) => (refusal = message) });
    if (state?.warning) complain(state.warning);
    draw();
    if (question.auto || question.reserve || (hand.turn && isReady(hand.turn))) await pause;
  } finally {
    panel.ariaDisabled = null;
  }
}

/** Whether there is an answer to confirm. @param {DueStep} turn */
function isReady({ mine, action, guide: { least = 1, each } }) {
  if (action === "place") return mine && Boolean(hand.held && !hand.held.trouble);
  return mine && hand.picked.filter(Boolean).length >= (each?.length ?? least);
}

export function confirm() {
  if (hand.turn && isReady(hand.turn)) answer("step", hand.held?.question ?? { value: hand.picked.join(",") });
}

const askTurn = looker("turn", (turn) => {
  hand.turn = turn;
  tryAgain();
});

const button = (words, onclick, attributes = {}, ...before) =>
  html("button", { "data-key": words, onclick, ...attributes }, ...before, words);

const iconButton = (name, words, onclick) =>
  html("button", { "data-key": words, "aria-label": words, title: words, onclick }, icon(name));

function pick(picked) {
  [hand.picked, refusal] = [picked, ""];
  update({ shown: { key: "picked", pieces: picked } });
  draw();
}

/** Beyond the most that may be picked, the earliest is dropped. @param {DueStep} turn */
function toggle({ several, guide }, value) {
  const most = several ? guide.most || Infinity : 1;
  pick(hand.picked.includes(value) ? hand.picked.filter((one) => one !== value) : [...hand.picked, value].slice(-most));
}

/** An option that is on the map, such as a room, can be tapped there. Returns whether one of these was. */
export function chooseAmong(pieces) {
  const { turn } = hand;
  if (!turn?.mine || turn.action !== "choose" || turn.guide.usual) return false;
  const names = pieces.map((piece) => piece.called ?? piece.id);
  const hidden = table().pieces.filter(({ holder }) => names.includes(holder));
  const value = [...names, ...hidden.map(({ id }) => id)].find((name) => turn.options.some(([key]) => key === name));
  if (value) toggle(turn, value);
  return Boolean(value);
}

/** A number, from among those that are allowed. @param {DueStep} turn */
function counter({ options }) {
  const index = options.findIndex(([value]) => value === hand.picked[0]);
  const step = (by) => () => options[index + by] && pick([options[index + by][0]]);
  const number = html("output", {}, hand.picked[0]);
  return html("p", { class: "counter" }, iconButton("minus", "Fewer", step(-1)), number, iconButton("plus", "More", step(1)));
}

/** @param {DueStep} turn */
function choosing(turn) {
  const { options, guide } = turn;
  if (guide.usual) return [counter(turn)];
  if (guide.each) {
    const list = (label, n) =>
      control({ key: label, label, value: hand.picked[n] ?? "", options: [["", "Choose…"], ...options] }, (value) =>
        pick(Object.assign([...hand.picked], { [n]: value })),
      );
    return [html("div", { class: "fields single" }, ...guide.each.map(list))];
  }
  const chip = ([value, words]) => {
    const onclick = () => {
      toggle(turn, value);
      const part = pickable().find(({ id, called }) => (called ?? id) === value);
      const middle = part?.middle ?? pieceCalled(part?.holder)?.middle;
      if (middle && hand.picked.includes(value)) zoomToRoomAt(middle);
      else zoomBy(0);
    };
    return button(words, onclick, { "data-key": `option ${value}`, "aria-pressed": hand.picked.includes(value) });
  };
  return [options.length ? html("p", { class: "options" }, ...options.map(chip)) : html("p", {}, "There is none to choose.")];
}

/** @param {DueStep} turn */
function placing({ options, pieces, piece }) {
  const chip = ([value, words]) => {
    const onclick = () => {
      hand.picked = [value];
      askTurn(whichPiece());
    };
    return button(words, onclick, { "aria-pressed": value === (hand.picked[0] ?? "") });
  };
  const fields = [];
  if (new Set(pieces.map(([id, words]) => words.replace(id, ""))).size > 1) {
    const use = (other) => askTurn({ ...whichPiece(), piece: other });
    fields.push(control({ key: "piece", label: "In hand", value: piece, options: pieces }, use));
  }
  if (table().units !== "sq") {
    const value = hand.held?.trial?.measured.figures ?? hand.held?.question.tape ?? "";
    const field = { key: "tape", label: `Position, by tape (${table().units})`, value, hint: "W 6, S 8" };
    fields.push(control(field, (tape) => tape.trim() && putByTape(tape)));
  }
  return [html("p", { class: "options" }, ...options.map(chip)), html("div", { class: "fields" }, ...fields)];
}

/** @param {DueStep} turn */
function toolControls({ mine, mayReserve }) {
  const { seat, toolPlays = [] } = store.state ?? {};
  const auto = (words, more = {}) => button(words, () => answer("step", { ...whichPiece(), value: null, auto: true, ...more }));
  const reserve = button("Hold in reserve", () => answer("step", { piece: whichPiece().piece, reserve: true }));
  const buttons = [...(mine && mayReserve ? [reserve] : []), ...(mine || seat !== "player" ? [auto("Play this step for me")] : [])];
  const row = html("p", { class: "buttons" }, ...buttons);
  if (seat === "player") return [row];
  const tick = (role) => {
    const field = { key: role, label: `Tool plays: ${role}`, value: toolPlays.includes(role), control: "tick" };
    const others = toolPlays.filter((other) => other !== role);
    return control(field, (plays) => change("hand_over", { roles: plays ? [...others, role] : others }));
  };
  const attributes = { open: toolIsUnfolded ? "" : null, ontoggle: ({ target }) => (toolIsUnfolded = target.open) };
  const summary = html("summary", { "data-key": "tool" }, "Let the tool play");
  return [row, html("details", attributes, summary, ...table().roles.map(tick), auto("Play all the rest", { all: true }))];
}

/** What is still to be done before Confirm, or what it will do. @param {DueStep} turn */
function prompt({ action, several, guide: { least = 1, most, each, usual } }) {
  const count = hand.picked.filter(Boolean).length;
  if (action === "place") return hand.held ? "Drag it to adjust." : "Tap the green ground.";
  if (usual) return "";
  if (each || (least === most && several)) return `${count} of ${each?.length ?? most} chosen`;
  if (!several) return count ? "" : `Pick one${least ? "" : ", or none"}.`;
  return count ? `${count} chosen` : `Pick ${most ? `up to ${most}` : least ? "one or more" : "any number"}.`;
}

/** @param {DueStep} turn */
function footer(turn) {
  const words = turn.action === "choose" && !hand.picked.length && isReady(turn) ? "Confirm none" : "Confirm";
  const attributes = { id: "confirm", class: "primary", "data-key": "confirm", disabled: isReady(turn) ? null : "" };
  const turning = [
    iconButton("turn-left", "Turn it anticlockwise", () => turnHeld(1)),
    iconButton("turn-right", "Turn it clockwise", () => turnHeld(-1)),
  ];
  return html(
    "div",
    { class: "footer" },
    html("p", { class: "wrong", role: "alert" }, hand.held?.trouble ?? refusal),
    html("span", {}, prompt(turn)),
    ...(turn.turns && hand.held ? turning : []),
    button(words, confirm, attributes, icon("check")),
  );
}

function drawLine() {
  const { turn } = hand;
  const [line, complete, [justDone = ""] = []] = [byId("turn-line"), table()?.complete, store.state?.justDone];
  const isYours = turn?.mine && store.state?.seat === "player";
  const whose = isYours ? "Your turn" : turn?.role ? `${capitalised(turn.role)} to play` : "Next step";
  const [done, all] = turn?.progress ?? [];
  const count = all ? `Step ${(done ?? 0) + 1} of ${all}` : "";
  line.hidden = !turn && !complete;
  line.className = turn ? (turn.mine ? "mine" : "") : "complete";
  const parts = turn
    ? [html("b", {}, whose), html("span", {}, justDone), html("small", {}, count)]
    : [icon("check"), html("b", {}, complete ?? "")];
  if (all) parts.push(html("progress", { max: all, value: done, "aria-hidden": true }));
  // A live region speaks whenever it is filled, even with the same words.
  if (line.textContent !== parts.map((part) => part.textContent).join("")) line.replaceChildren(...parts);
}

function draw() {
  const { turn } = hand;
  drawLine();
  byId("legal-ground").setAttribute("d", turn?.ground ?? "");
  byId("map").classList.toggle("placing", isPlacing());
  if (!turn) return panel.replaceChildren();
  const view = turn.role ?? "referee";
  const waiting =
    store.state?.seat === "host"
      ? button(`Switch to the ${view} view for this step`, () => answer("state", { view }), { class: "primary" })
      : html("p", { class: "soft" }, "It is not your turn yet. This page follows by itself.");
  const controls = !turn.mine ? [waiting] : turn.action === "place" ? placing(turn) : choosing(turn);
  const task = html("h2", { id: "task", tabindex: -1, "data-key": "task" }, turn.text);
  const body = html("div", { class: "step" }, task, html("p", { class: "soft" }, turn.guide.about ?? ""), ...controls, ...toolControls(turn));
  const scrolled = panel.firstChild?.scrollTop ?? 0;
  refill(panel, turn.mine ? [body, footer(turn)] : [body]);
  body.scrollTop = scrolled;
}

/** Shows the whole floor, or the one room in which the piece may go. @param {DueStep} turn */
function showGround({ ground, start }) {
  zoomBy(0);
  if (!start) return;
  const [{ x, y, width, height }, corners] = [wholeView(), cornersOf(ground)];
  if (!corners.some(([a, b]) => a > x && b > y && a < x + width && b < y + height)) bringIntoView(start);
  zoomToRoomAt(start, corners);
}

// Another page's change, or a lock, leaves a step that is half answered as it is.
watch(["state"], () => {
  /** @type {DueStep | null} */
  const turn = table()?.turn ?? null;
  const step = turn ? JSON.stringify([store.state?.tableKey, store.view, turn.text, turn.progress]) : "";
  const [isNew, hadFocus, other] = [step !== stepShown, panel.contains(document.activeElement), whichPiece()];
  [hand.turn, stepShown, byId("turn-tab").hidden] = [turn, step, !turn];
  if (isNew) {
    [hand.picked, hand.angle, refusal] = [turn?.guide.usual ? [turn.guide.usual] : [], null, ""];
    panel.replaceChildren();
    hold(null);
    if (turn || isOpen("turn")) openTab(turn ? "turn" : "selection");
    if (turn?.mine) showGround(turn);
    else if (hadFocus) zoomBy(0);
    if (hadFocus) byId(turn ? "task" : "build").focus();
  } else if (isPlacing() && (hand.held || other.value || other.piece !== whichPiece().piece)) askTurn(other);
  else draw();
  const pieces = hand.picked.length && !isPlacing() ? hand.picked : store.state?.justDone[1];
  if (turn && !store.shown) update({ shown: { key: "picked", pieces } });
});
watch(["inHand"], draw);
