// Where the selected piece is, and what can be done to it.

import "./fields.js";
import { bringIntoView, middleOfView } from "./camera.js";
import { byId, html, refill, setOptions, setText } from "./elements.js";
import { keyEntry, showMap } from "./layers.js";
import { outlineOf } from "./map.js";
import { complain, speak, tell } from "./notices.js";
import { change, isLatest, looker, setLocked } from "./server.js";
import { pieceCalled, select, store, table, update, watch } from "./store.js";

const FIELDS = ["tape", "square", "angle", "size"];
const typing = new Set(); // the fields that hold something not yet entered

const askDetails = looker("details", (details, asked) => {
  if (asked.id !== store.selected) return;
  update({ details });
  speak(`${asked.id}. ${details.words || details.square || "Off the table"}`);
});

function draw() {
  const piece = pieceCalled(store.selected);
  const details = { angle: piece?.angle, ...store.details, ...store.preview };
  byId("hints").hidden = Boolean(piece || !table());
  byId("notes").hidden = Boolean(piece);
  byId("chosen").hidden = !piece;
  byId("bands").replaceChildren(...(store.rings ? (details.bands ?? []) : []).map(bandKey));
  byId("rings").hidden = !details.bands?.length;
  byId("rings").setAttribute("aria-pressed", store.rings);
  drawRelatives(piece);
  if (!piece) return;
  setText(byId("chosen-id"), piece.called ?? piece.id);
  setText(byId("chosen-words"), piece.words);
  byId("placing").hidden = Boolean(piece.part);
  if (!piece.part) drawPlacing(piece, details);
}

function drawPlacing(piece, { figures, square, floor, places = [], place, size, angle }) {
  const locked = store.locked.has(piece.id);
  const turns = Boolean(piece.path) && !piece.round;
  const values = { tape: figures, square, angle: turns ? angle : undefined, size: size || undefined };
  for (const name of FIELDS) {
    byId(`${name}-field`).hidden = values[name] === undefined;
    if (!typing.has(name)) byId(name).value = values[name] ?? "";
  }
  for (const label of byId("placing").querySelectorAll(".units")) setText(label, `(${table().units})`);
  const floors = table().frames.map((frame) => [`${frame.floor}`, frame.name]);
  byId("floor-field").hidden = !square || floors.length < 2;
  setOptions(byId("floor"), floors, `${floor}`);
  byId("place-field").hidden = places.length < 2;
  const stands = places.map(([key, words]) => [JSON.stringify(key), words]);
  setOptions(byId("place"), stands, JSON.stringify(place));
  for (const name of ["turn-left", "turn-right"]) byId(name).hidden = !turns;
  for (const name of [...FIELDS, "floor", "turn-left", "turn-right", "place", "remove"]) {
    byId(name).disabled = locked || !piece.mine;
  }
  byId("lock").setAttribute("aria-pressed", locked);
  setText(byId("lock").lastChild, locked ? "Locked" : "Lock");
}

/** What it hides or carries, and what holds it. Those with no place on the map are reached from here. */
function drawRelatives(piece) {
  const related = table()?.pieces.filter(({ id, holder }) => piece && (holder === piece.id || id === piece.holder));
  const button = ({ id, words }) =>
    html("button", { "data-key": id, onclick: () => select(id) }, html("b", {}, id), ` ${words}`);
  refill(byId("held"), (related ?? []).map(button));
}

const bandKey = ({ words, colour }) => keyEntry("ring", words, colour);

export function mayMove(id) {
  const { part, mine } = pieceCalled(id);
  if (store.locked.has(id)) tell(`${id} is locked. Unlock it to change it.`);
  else if (!part && !mine) tell(`${id} is not yours to move${table().turn ? " now" : ""}.`);
  return Boolean(mine) && !store.locked.has(id);
}

const movable = () => pieceCalled(store.selected)?.path && mayMove(store.selected);

async function move(question) {
  const id = store.selected;
  if (await change("move", { id, ...question })) showPiece(id);
}

let nudging = null; // {question, changing}: key presses add up in a move that is still waiting for its turn

export function nudge(east, north) {
  if (!movable()) return;
  if (nudging?.question.id !== store.selected || !isLatest(nudging.changing)) {
    const question = { id: store.selected, steps: [0, 0] };
    const atItsTurn = () => {
      if (nudging?.question === question) nudging = null;
      return question;
    };
    nudging = { question, changing: change("move", atItsTurn) };
    nudging.changing.then(() => showPiece(question.id));
  }
  const { question } = nudging;
  question.steps = [question.steps[0] + east, question.steps[1] + north];
}

export function turn(steps) {
  if (movable() && !pieceCalled(store.selected).round) move({ turn: steps * table().turnStep });
}

export function remove() {
  if (store.selected !== null && mayMove(store.selected)) change("remove", { id: store.selected });
}

export function toggleLock() {
  if (store.selected === null || pieceCalled(store.selected).part) return;
  setLocked([store.selected], !store.locked.has(store.selected));
  speak(`${store.selected} is ${store.locked.has(store.selected) ? "locked" : "unlocked"}.`);
}

export function showPiece(id) {
  const piece = pieceCalled(id) ?? table().parts.find(({ called }) => called === id);
  const shown = piece?.path ? piece : pieceCalled(piece?.holder);
  showMap();
  if (shown?.path) bringIntoView(shown.middle);
}

/** With the keyboard's focus, so that the arrow keys move it. */
export function takeUp(id) {
  select(id);
  showPiece(id);
  outlineOf(id)?.focus({ preventScroll: true });
}

function enter(name) {
  const id = store.selected;
  const typed = byId(name).value.trim();
  const degrees = Number(typed.replace("°", ""));
  typing.delete(name);
  if (name === "size") change("resize", { id, size: typed });
  else if (name === "tape" || name === "square") move({ [name]: typed });
  else if (typed && Math.abs(degrees) <= 3600) move({ angle: degrees });
  else {
    complain("Angle: type a number of degrees, such as 45.");
    draw();
  }
}

for (const name of FIELDS) {
  byId(name).addEventListener("input", () => typing.add(name));
  byId(name).addEventListener("change", () => enter(name));
  byId(name).addEventListener("blur", () => typing.delete(name));
}
byId("place").addEventListener("change", ({ target }) =>
  change("stand", { id: store.selected, place: JSON.parse(target.value), near: middleOfView() }),
);
byId("floor").addEventListener("change", ({ target }) => move({ floor: Number(target.value) }));
byId("turn-left").addEventListener("click", () => turn(1));
byId("turn-right").addEventListener("click", () => turn(-1));
byId("lock").addEventListener("click", toggleLock);
byId("remove").addEventListener("click", remove);
byId("rings").addEventListener("click", () => update({ rings: !store.rings }));
byId("let-go").addEventListener("click", () => {
  select(null);
  byId("selection-tab").focus();
});

let scrolledFor = null;

/** Another piece's panel starts at its name, however far down the last one was read. */
function scrollToName() {
  if (store.selected !== scrolledFor) byId("selection").scrollTop = 0;
  scrolledFor = store.selected;
}

watch(["selected"], scrollToName);
watch(["state", "selected"], () => store.selected !== null && !pieceCalled(store.selected).part && askDetails({ id: store.selected }));
watch(["state", "selected", "details", "preview", "locked", "rings"], draw);
