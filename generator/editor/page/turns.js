// Setting up in turn: whose turn it is, the legal ground, and the controls for the step.

import { pixel } from "./camera.js";
import { byId, html, refill, setText } from "./elements.js";
import { control } from "./fields.js";
import { complain } from "./notices.js";
import { change, looker } from "./server.js";
import { store, table, update, watch } from "./store.js";
import { openTab } from "./tabs.js";

const REACH = 14; // pixels from the legal ground, within which a tap is taken to mean it
const MOST_BUTTONS = 12;
const DOUBLE_TAP = 450; // ms

let turn = null; // the step that is due, for the piece that is in hand
let angle = null; // as typed
let ticked = []; // the options that are chosen, and not yet confirmed

export const isPlacing = () => Boolean(turn?.mine && turn.action === "place");

const inHand = () => (turn.pieces.length > 1 ? { piece: turn.piece } : {});

const isResting = () => byId("turn").getAttribute("aria-disabled") === "true";

/** Takes no other answer meanwhile, or the second half of a double tap would answer the next question. */
async function answer(route, question) {
  if (isResting()) return;
  byId("turn").setAttribute("aria-disabled", true);
  const pause = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP));
  try {
    const state = await change(route, question);
    if (state?.warning) complain(state.warning);
    await pause;
  } finally {
    byId("turn").removeAttribute("aria-disabled");
  }
}

const take = (question) => answer("step", { ...inHand(), ...question });

export const placeAt = (point) => take({ to: point, reach: REACH * pixel(), angle, value: ticked[0] || null });

const askTurn = looker("turn", (asked) => {
  turn = asked;
  draw();
});

const button = (words, onclick) => html("button", { type: "button", "data-key": words, onclick }, words);

/** One of a few is chosen at a tap. Several, or one of many, are chosen first and then confirmed. */
function choosing() {
  if (!turn.several && turn.options.length <= MOST_BUTTONS) {
    return html("p", { class: "buttons" }, ...turn.options.map(([value, words]) => button(words, () => choose(value))));
  }
  const tick = ([value, label]) =>
    control({ key: value, label, control: "tick", value: ticked.includes(value) }, () => choose(value));
  const list = { key: "choice", label: "Your choice", value: ticked[0] ?? "", options: [["", "Choose…"], ...turn.options] };
  const controls = turn.several ? turn.options.map(tick) : [control(list, (value) => (ticked = [value]))];
  const confirm = button("Confirm", () => take({ value: ticked.join(",") }));
  if (turn.several && !ticked.length) confirm.append(turn.options.length ? " none" : ": there is none to choose");
  confirm.className = "primary wide";
  // Under a long list of ticks, the button would be out of sight.
  return html("div", { class: "fields" }, ...(turn.several ? [confirm, ...controls] : [...controls, confirm]));
}

function choose(value) {
  if (!turn.several) return take({ value });
  if (!isResting()) ticked = ticked.includes(value) ? ticked.filter((other) => other !== value) : [...ticked, value];
  draw();
  update({ shown: { key: "ticked", pieces: ticked } });
}

/** An option that is on the map, such as a room, can be tapped there. Returns whether one of these was. */
export function chooseAmong(pieces) {
  const values = turn?.mine && turn.action === "choose" ? turn.options.map(([value]) => value) : [];
  const value = pieces.map((piece) => piece.called ?? piece.id).find((name) => values.includes(name));
  if (value) choose(value);
  return Boolean(value);
}

function placing() {
  const fields = [];
  if (turn.pieces.length > 1) {
    const field = { key: "piece", label: "Tap the green ground to place", value: turn.piece, options: turn.pieces };
    fields.push(control(field, (piece) => askTurn({ piece, value: ticked[0] })));
  } else {
    fields.push(html("p", { class: "wide" }, "Tap the green ground to place it."));
  }
  if (turn.options.length) {
    const field = { key: "value", label: "Put it", value: ticked[0] ?? "", options: turn.options };
    const pick = (value) => {
      ticked = [value];
      askTurn({ ...inHand(), value });
    };
    fields.push(control(field, pick));
  }
  if (turn.turns) {
    const field = { key: "angle", label: "At an angle of", value: `${angle ?? turn.angle}` };
    fields.push(control(field, (typed) => (angle = Number.parseFloat(typed) || 0)));
  }
  if (turn.taped) {
    const field = { key: "tape", label: "Or type its tape figures", value: "", hint: "W 6, S 8" };
    fields.push(control(field, (tape) => tape.trim() && take({ tape })));
  }
  return html("div", { class: "fields" }, ...fields);
}

function toolControls() {
  const { seat, toolPlays } = store.state;
  const buttons = [
    turn.mine && turn.mayReserve && button("Hold in reserve", () => take({ reserve: true })),
    (turn.mine || seat !== "player") && button("Play this step for me", () => take({ auto: true })),
    seat !== "player" && button("Play all the rest", () => take({ auto: true, all: true })),
  ];
  const tick = (role) => {
    const field = { key: role, label: `Tool plays: ${role}`, value: toolPlays.includes(role), control: "tick" };
    const others = toolPlays.filter((other) => other !== role);
    return control(field, (plays) => change("hand_over", { roles: plays ? [...others, role] : others }));
  };
  return [
    html("p", { class: "buttons" }, ...buttons.filter(Boolean)),
    html("div", { class: "fields" }, ...(seat === "player" ? [] : table().roles.map(tick))),
  ];
}

function byHand() {
  if (turn.mine) return turn.action === "place" ? placing() : choosing();
  if (store.state.seat !== "host") return html("p", {}, "It is not your turn yet.");
  const view = turn.role ?? "referee";
  return button(`Switch to the ${view} view for this step`, () => answer("state", { view }));
}

function draw() {
  byId("turn-line").hidden = byId("turn").hidden = !turn;
  byId("legal-ground").setAttribute("d", turn?.ground ?? "");
  byId("map").classList.toggle("placing", isPlacing());
  if (!turn) return;
  const isYours = turn.mine && store.state.seat === "player";
  setText(byId("turn-line"), `${isYours ? "Your turn. " : ""}${turn.text}`);
  byId("turn-line").classList.toggle("mine", turn.mine);
  refill(byId("turn"), [byHand(), ...toolControls()]);
}

byId("turn").addEventListener("submit", (event) => event.preventDefault());

watch(["state"], () => {
  const isNew = table()?.turn?.text !== turn?.text;
  [turn, angle] = [table()?.turn ?? null, null];
  if (isNew) ticked = [];
  draw();
  if (isPlacing() && ticked[0]) askTurn({ ...inHand(), value: ticked[0] });
  if (!isNew || !turn?.mine) return;
  openTab("selection");
  byId("selection").scrollTop = 0;
});
