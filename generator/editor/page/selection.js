// The bar under the map, and what can be done to the selected piece.

import { bringIntoView, middleOfView } from "./camera.js";
import { byId, html, setOptions, setText } from "./elements.js";
import { outlineOf } from "./map.js";
import { complain, speak, tell } from "./notices.js";
import { change, looker } from "./server.js";
import { pieceCalled, select, setLocked, store, table, update, watch } from "./store.js";

const FIELDS = ["east", "north", "angle", "size"];
const typing = new Set(); // the fields that hold something not yet entered

const askDetails = looker("details", (details, asked) => {
  if (asked.id !== store.selected) return;
  update({ details });
  speak(`${asked.id}. ${details.words || details.at?.join(" east, ").concat(" north") || "Off the table"}`);
});

function draw() {
  const piece = pieceCalled(store.selected);
  byId("hints").hidden = Boolean(piece);
  byId("chosen").hidden = !piece;
  if (!piece) return;
  const {
    at,
    words = "",
    bands = [],
    places = [],
    place,
    size,
    angle,
  } = { ...piece, words: "", ...store.details, ...store.preview };
  const [placed, locked] = [Boolean(piece.path), store.locked.has(piece.id)];
  setText(byId("chosen-id"), piece.id);
  setText(byId("chosen-words"), piece.words);
  setText(byId("tape"), words);
  byId("bands").replaceChildren(...bands.map(bandKey));
  const values = { east: at?.[0], north: at?.[1], angle, size };
  const wanted = { east: placed, north: placed, angle: placed && !piece.round, size: Boolean(size) };
  for (const name of FIELDS) {
    byId(`${name}-field`).hidden = !wanted[name];
    byId(name).disabled = locked;
    if (!typing.has(name)) byId(name).value = values[name] ?? "";
  }
  byId("place-field").hidden = places.length < 2;
  setOptions(
    byId("place"),
    places.map(([key, words]) => [JSON.stringify(key), words]),
    JSON.stringify(place),
  );
  for (const name of ["turn-left", "turn-right"]) byId(name).hidden = !wanted.angle;
  for (const name of ["turn-left", "turn-right", "place", "remove"]) byId(name).disabled = locked;
  byId("lock").setAttribute("aria-pressed", locked);
  setText(byId("lock"), locked ? "Locked" : "Lock");
}

function bandKey({ words, colour }) {
  const key = html("span", {}, words);
  key.style.setProperty("--band", colour);
  return key;
}

export function mayMove(id) {
  if (store.locked.has(id)) tell(`${id} is locked. Unlock it to change it.`);
  return !store.locked.has(id);
}

const movable = () => pieceCalled(store.selected)?.path && mayMove(store.selected);

let nudging = null; // key presses add up here while the last is being answered

export function nudge(east, north) {
  if (!movable()) return;
  if (nudging?.id !== store.selected) {
    const question = (nudging = { id: store.selected, steps: [0, 0] });
    const atItsTurn = () => {
      if (nudging === question) nudging = null;
      return question;
    };
    change("move", atItsTurn).then(() => showPiece(question.id));
  }
  nudging.steps = [nudging.steps[0] + east, nudging.steps[1] + north];
}

export function turn(steps) {
  nudging = null;
  if (movable() && !pieceCalled(store.selected).round)
    change("move", { id: store.selected, turn: steps * table().turnStep });
}

export function remove() {
  nudging = null;
  if (store.selected !== null && mayMove(store.selected)) change("remove", { id: store.selected });
}

export function toggleLock() {
  if (store.selected === null) return;
  setLocked([store.selected], !store.locked.has(store.selected));
  speak(`${store.selected} is ${store.locked.has(store.selected) ? "locked" : "unlocked"}.`);
}

export function showPiece(id) {
  if (pieceCalled(id)?.path) bringIntoView(pieceCalled(id).middle);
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
  else if (name !== "angle") change("move", { id, at: name === "east" ? [typed, null] : [null, typed] });
  else if (typed && Math.abs(degrees) <= 3600) change("move", { id, angle: degrees });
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
byId("turn-left").addEventListener("click", () => turn(1));
byId("turn-right").addEventListener("click", () => turn(-1));
byId("lock").addEventListener("click", toggleLock);
byId("remove").addEventListener("click", remove);

watch(["state", "selected"], () => store.selected !== null && askDetails({ id: store.selected }));
watch(["state", "selected", "details", "preview", "locked"], draw);
