// @ts-check
// My terrain: the pieces that the user owns, picked from pictures, with their teams and lengths. Each change is kept.

import { imageOf } from "./cards.js";
import { capitalised, grouped, html } from "./elements.js";
import { icon } from "./icons.js";
import { complain, speak } from "./notices.js";
import { chips, counter, folded, menu, tick, typed } from "./questions.js";
import { isHost, registerPage, showScreen } from "./screens.js";
import { ask, change } from "./server.js";
import { table } from "./store.js";
import { teamCards } from "./teams.js";

/** @import { Belongings, Owned, ScenarioCard, TerrainPicture } from "./routes" */
/** @typedef {Record<string, string>} Row */
/** @typedef {Belongings & {card: ScenarioCard, owned: Required<Owned>, past: string[], refused?: string, samples?: Promise<Sample[]>}} Shelf */
/** @typedef {TerrainPicture & {word: string}} Sample */

const SHELVES = {
  Buildings: ["building", "ruin", "container", "walkway", "ladder"],
  "Vehicles and walls": ["vehicle", "wall", "fence"],
  "Small things": ["scatter"],
  Nature: ["trees", "rocks", "hedge", "hill", "rubble"],
  Other: [],
};

/** By game. One with a change that was `refused` stays as it was typed. @type {Map<string, Shelf>} */
const shelves = new Map();
/** @type {ScenarioCard[]} */
let games = [];
/** @type {Row} */
const showing = { game: "", tab: "terrain", sort: "" };
let from = "home";
/** Each brings the count on one picture up to date. @type {(() => unknown)[]} */
let recounts = [];
/** @type {Promise<unknown>} */
let keeping = Promise.resolve();

const status = html("p", { id: "owned-status", role: "status" });
const undo = html("button", { id: "owned-undo", "aria-label": "Undo", title: "Undo", onclick: takeBack }, icon("undo"));
const nameOf = (/** @type {Row} */ row) => row.name || capitalised(row.kind ?? "piece");

function say(words, wrong = false) {
  [status.textContent, status.className] = [words, wrong ? "wrong" : "soft"];
}

/** Notes the list as it stands, for Undo: each change is kept at once, a slip too. @param {Shelf} shelf */
function note({ owned, past }) {
  const now = JSON.stringify(owned);
  if (now !== past.at(-1)) past.push(now);
  undo.disabled = past.length < 2;
}

async function takeBack() {
  const shelf = shelves.get(showing.game);
  if (!shelf || shelf.past.length < 2) return;
  shelf.past.pop();
  shelf.owned = JSON.parse(shelf.past[shelf.past.length - 1]);
  keep(shelf);
  await drawBody();
}

/** Keeps the list as it stands when the last keeping has ended. @param {Shelf} shelf */
function keep(shelf, notes = "") {
  for (const recount of recounts) recount();
  note(shelf);
  keeping = keeping.then(async () => {
    try {
      await ask("own", { scenario: shelf.card.id, owned: shelf.owned });
      delete shelf.refused;
      const count = shelf.owned.kit.reduce((sum, row) => sum + Number(row.count || 1), 0);
      say(`Kept: ${count} ${count === 1 ? "piece" : "pieces"} of terrain. ${notes}`);
    } catch (error) {
      shelf.refused = `Not kept yet. ${(error instanceof Error && error.message) || "The editor is not answering."}`;
      say(shelf.refused, true);
    }
  });
}

/** @param {Shelf} shelf @param {Row[]} kit */
const picturesOf = ({ card }, kit) => ask("terrain_pictures", { scenario: card.id, owned: { kit } }).catch(() => []);

/** A piece that is owned. `show` gives it its picture, or says what is wrong with it. @param {Shelf} shelf @param {Row} row */
function pieceCard(shelf, row) {
  const [frame, name, fault] = [html("span", { class: "small-map" }), html("h3", {}, nameOf(row)), html("p", { class: "wrong" })];
  const size = typed(row, "size", `Size (${shelf.card.units})`, { title: "Two sides (6x4), a diameter (3), or corners (0,0; 6,0; 3,4)" });
  const height = typed(row, "height", `Height (${shelf.card.units})`);
  height.hidden = !shelf.hasHeights;
  const kinds = [...new Set([...shelf.words, row.kind ?? shelf.words[0]])].map((word) => [word, capitalised(word)]);
  const more = [
    typed(row, "name", "Name on the sheet"),
    menu(row, "kind", "Counts as", kinds),
    menu(row, "look", "Drawn as", shelf.looks),
    ...(shelf.hasHeights ? [typed(row, "floors", "Upper floors at", { placeholder: "none" })] : []),
    tick(row, "always", "Use it on every table"),
  ];
  const show = (/** @type {TerrainPicture | string | undefined} */ drawn) => {
    [name.textContent, fault.textContent] = [nameOf(row), typeof drawn === "string" ? drawn : ""];
    if (typeof drawn !== "object") return;
    frame.replaceChildren(imageOf(drawn.picture));
    size.querySelector("input")?.setAttribute("placeholder", drawn.size);
    height.querySelector("input")?.setAttribute("placeholder", drawn.height);
  };
  const onclick = () => {
    shelf.owned.kit.splice(shelf.owned.kit.indexOf(row), 1);
    element.closest("section")?.querySelector("h2")?.focus();
    element.remove();
    keep(shelf);
  };
  const remove = html("button", { class: "quiet", "aria-label": `Remove ${nameOf(row)}`, onclick }, icon("trash"));
  const onchange = async () => show((await picturesOf(shelf, [row]))[0]);
  const figures = html("div", { class: "sizes" }, counter(row, "count", "How many", { least: 0 }), size, height);
  const element = html("li", { class: "card owned-piece", onchange }, frame, name, remove, figures, fault, folded("More", more));
  return { element, show };
}

/** @param {Shelf} shelf */
function terrainPart(shelf) {
  const { card, owned } = shelf;
  const list = html("ul", { id: "own-kit" });
  const append = async (/** @type {Row[]} */ rows) => {
    const cards = rows.map((row) => pieceCard(shelf, row));
    list.prepend(...cards.map(({ element }) => element));
    (await picturesOf(shelf, rows)).forEach((drawn, index) => cards[index].show(drawn));
  };
  const addKit = ({ rows, measures, notes }) => {
    owned.kit.unshift(...rows);
    Object.assign(owned.measures, measures);
    append(rows);
    keep(shelf, notes.join(" "));
  };
  /** A second tap on a picture counts one more, unless the first has been given figures of its own. */
  const add = (/** @type {string} */ kind) => {
    const place = owned.kit.findIndex((row) => row.kind === kind && !row.name && !row.size && !row.height);
    const more = list.children[place]?.querySelector(".stepper button:last-child");
    if (more instanceof HTMLElement) more.click();
    else addKit({ rows: [{ kind, count: "1" }], measures: {}, notes: [] });
    speak(`${capitalised(kind)}: ${owned.kit[Math.max(place, 0)].count}`);
  };
  append(owned.kit);
  const addUsual = () => ask("read_kit", { scenario: card.id, name: card.usualKit }).then(addKit, ({ message }) => say(message, true));
  const ways = [html("button", { class: "when-empty", onclick: addUsual }, "Start from the usual kit"), fileButton("Read a kit file", "read_kit", card, addKit)];
  const hint = html("p", { class: "soft" }, "Tap a picture for each piece that you own. Grey sizes are our guess: measure yours, and type over them.");
  return html(
    "div",
    { class: "two shelf" },
    html("section", { class: "card" }, html("h2", {}, "Add a piece"), hint, palette(shelf, add)),
    html("section", {}, html("h2", { tabindex: -1 }, "On my shelf"), list, html("p", { class: "buttons" }, ...ways), ...lengthsPart(shelf)),
  );
}

/** The pictures to pick from, one sort at a time, each with how many are owned. @param {Shelf} shelf @param {(word: string) => void} add */
function palette(shelf, add) {
  const [element, tiles] = [html("div", { id: "palette" }), html("div", { class: "tiles" })];
  shelf.samples ??= picturesOf(shelf, shelf.words.map((kind) => ({ kind }))).then((all) =>
    all.flatMap((drawn, index) => (typeof drawn === "string" ? [] : [{ ...drawn, word: shelf.words[index] }])),
  );
  const sortOf = ({ look }) => Object.entries(SHELVES).find(([, looks]) => looks.some((one) => one === look))?.[0] ?? "Other";
  const tile = (/** @type {Sample} */ { word, picture }) => {
    const count = () => shelf.owned.kit.reduce((sum, row) => sum + (row.kind === word ? Number(row.count || 1) : 0), 0) || "";
    const badge = html("i", { "aria-hidden": "true" }, `${count()}`);
    recounts.push(() => (badge.textContent = `${count()}`));
    const attributes = { "aria-label": `Add ${capitalised(word)}`, onclick: () => add(word) };
    return html("button", attributes, html("span", { class: "small-map" }, imageOf(picture)), capitalised(word), badge);
  };
  shelf.samples.then((samples) => {
    const bySort = new Map(grouped(samples, sortOf));
    const sorts = Object.keys(SHELVES).filter((sort) => bySort.has(sort));
    if (!sorts.length) return void delete shelf.samples; // asked for again next time
    const fill = () => tiles.replaceChildren(...bySort.get(showing.sort).map(tile));
    element.append(html("div", { onchange: fill }, chips(showing, "sort", "Sort of terrain", sorts.map((sort) => [sort, sort]))), tiles);
    fill();
  });
  return element;
}

/** @param {Shelf} shelf */
function lengthsPart({ owned, lengths, card }) {
  // A kit file may have brought other lengths.
  const others = Object.keys(owned.measures).filter((name) => !lengths.some(({ key }) => key === name));
  const all = [...lengths, ...others.map((key) => ({ key, label: capitalised(key), hint: "" }))];
  const fields = all.map(({ key, label, hint }) => typed(owned.measures, key, `${label} (${card.units})`, { placeholder: hint }));
  const hint = html("p", { class: "soft" }, "The grey lengths are assumed. Measure the range ruler and pieces that you play with, and every table is judged by those.");
  return all.length ? [html("div", { class: "card questions" }, html("h2", {}, "My lengths"), hint, html("div", { class: "sizes" }, ...fields))] : [];
}

/** @param {string} words @param {"read_kit" | "read_team"} route @param {ScenarioCard} card @param {(reply: any) => void} use */
function fileButton(words, route, { id }, use) {
  const onchange = () => {
    const [file, reader] = [picker.files?.[0], new FileReader()];
    if (!file) return;
    reader.onload = () => {
      const content = `${reader.result}`.split(",")[1] ?? "";
      ask(route, { scenario: id, name: file.name, content }).then(use, ({ message }) => say(message, true));
      picker.value = "";
    };
    reader.readAsDataURL(file);
  };
  const picker = html("input", { type: "file", hidden: "", onchange });
  return html("span", {}, html("button", { onclick: () => picker.click() }, icon("folder"), words), picker);
}

/** @param {ScenarioCard} card @returns {Promise<Shelf>} */
async function shelfOf(card) {
  await keeping;
  const last = shelves.get(card.game);
  if (last?.refused) return last;
  const reply = await ask("owned", { scenario: card.id });
  const owned = { kit: [], measures: {}, teams: [], ...reply.owned };
  const shelf = { ...reply, card, owned, past: last?.past ?? [], samples: last?.samples };
  shelf.past.pop(); // the same list, before the server trimmed it
  note(shelf);
  shelves.set(card.game, shelf);
  return shelf;
}

const body = html("div");

async function drawBody() {
  const card = games.find(({ game }) => game === showing.game) ?? games[0];
  const shelf = await shelfOf(card).catch(({ message }) => say(message, true));
  if (card.game !== showing.game) return;
  recounts = [];
  if (!shelf) return body.replaceChildren();
  const readTeam = (use) => fileButton("Read a team file", "read_team", card, use);
  const part = showing.tab === "teams" ? teamCards(shelf, (notes) => keep(shelf, notes), readTeam) : terrainPart(shelf);
  part.addEventListener("change", ({ target }) => target instanceof Element && !target.matches("[type=radio], [type=file]") && keep(shelf));
  body.replaceChildren(part, html("details", { class: "soft" }, html("summary", {}, "Where this is kept"), `On this computer, in ${shelf.keptIn}.`));
  say(shelf.refused ?? "Each change is kept as you make it.", Boolean(shelf.refused));
}

/** @param {{scenario?: string, tab?: string, from?: string}} [wish] */
async function onShow(wish) {
  from = wish ? (wish.from ?? "home") : from;
  const all = await ask("scenarios").catch(({ message }) => complain(message));
  if (!all) return;
  const wanted = all.find(({ id }) => id === (wish?.scenario ?? table()?.scenario));
  games = grouped(all.filter(({ options }) => options.includes("kit")), ({ game }) => game).map(([, [first]]) => first);
  Object.assign(showing, { game: wanted?.game ?? showing.game, tab: wish?.tab ?? "terrain" });
  const tabs = chips(showing, "tab", "Show", [["terrain", "Terrain"], ["teams", "Teams"]]);
  const top = html("form", { class: "title-row", onchange: drawBody }, tabs, menu(showing, "game", "For the game", games.map(({ game }) => [game, game])));
  page.column.replaceChildren(top, body);
  await drawBody();
}

async function leave() {
  await keeping;
  showScreen(from);
}

async function onHide() {
  await keeping;
  for (const { refused } of shelves.values()) if (refused) complain(`My terrain: ${refused}`);
  if (table()) change("state", {}, { quietly: true }); // for what Add offers
}

const page = registerPage("terrain", "My terrain and teams", { onShow, onHide, canShow: isHost }, leave, "Back");
page.element.append(html("div", { class: "bottom-bar" }, status, undo, html("button", { id: "owned-done", class: "primary", onclick: leave }, icon("check"), "Done")));
