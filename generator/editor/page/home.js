// @ts-check
// The home screen: what one comes to do, and the tables to carry on with.

import { imageOf, pictureCard, scenarioMap } from "./cards.js";
import { html } from "./elements.js";
import "./event.js";
import { openListing } from "./files.js";
import { icon } from "./icons.js";
import "./making.js";
import { complain } from "./notices.js";
import { isHost, registerScreen, showScreen } from "./screens.js";
import { ask, change } from "./server.js";
import { store, table } from "./store.js";
import "./terrain.js";

/** @import { RecentTable } from "./routes" */

/** @type {[Parameters<typeof icon>[0], string, string, () => unknown][]} */
const TASKS = [
  ["dice", "Make a table", "Pick a scenario, and get a legal table to print and build.", () => showScreen("make", {})],
  ["camera", "Check a real table", "Take a photo, tap the models, and see if it is legal.", () => showScreen("photo", { fresh: true })],
  ["people", "Set up with a friend", "Take turns to place your tokens and models.", () => showScreen("make", { inTurn: true })],
  ["trophy", "Run an event", "A sheet for every table and round, in one pack.", () => showScreen("event")],
  ["terrain", "My terrain", "List what you own, and tables are made of that. Your teams too.", () => showScreen("terrain", {})],
];

const FANNED = ["a-pirate-life-for-three", "cqb-raid", "heist"];

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const SECONDS_IN = [["day", 86_400], ["hour", 3600], ["minute", 60]];

function ago(/** @type {number} */ time) {
  const past = Date.now() / 1000 - time;
  const [unit, seconds] = SECONDS_IN.find(([, length]) => past >= length) ?? [];
  return unit && seconds ? new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(-Math.floor(past / seconds), unit) : "just now";
}

async function carryOn(/** @type {string} */ id) {
  if (id === store.state?.tableKey || (await change("carry_on", { offer: id }))) showScreen("table");
}

/** @param {RecentTable} recent */
function recentCard({ id, name, file, unsaved, changed, picture }) {
  const saving = file ? `${file}${unsaved ? ", with changes not saved" : ""}` : "Not saved to a file";
  return pictureCard(html("span", { class: "small-map" }, imageOf(picture)), [name, saving, ago(changed)], () => carryOn(id));
}

const tasks = TASKS.map(([picture, name, about, onclick]) =>
  html("button", { class: "card task", onclick }, icon(picture), html("b", {}, name), html("span", {}, about)),
);
const recents = html("div", { class: "cards", id: "recent" });
const back = html("button", { class: "quiet", id: "to-table", onclick: () => showScreen("table") }, "Back to the table", icon("next"));
const open = html("button", { id: "open", onclick: () => openListing() }, icon("folder"), "Open a file");
const element = html(
  "section",
  { id: "home" },
  html("div", { class: "bar" }, html("img", { src: "icon.svg", alt: "" }), html("h1", {}, "Battlespace"), back),
  html(
    "div",
    { class: "scroll" },
    html(
      "div",
      { class: "column" },
      html("h2", { class: "ask" }, "What shall we set up?"),
      html("div", { class: "tasks" }, ...tasks),
      html("div", { class: "title-row" }, html("h2", {}, "Carry on"), open),
      recents,
      html("p", { class: "soft" }, "Battlespace is an unofficial tool. Nothing that you do here goes to the internet."),
    ),
  ),
);

/** A few scenarios' maps, as the picture of the first task. */
async function drawFan() {
  const all = tasks[0].querySelector(".fan") ? [] : await ask("scenarios").catch(() => []);
  const maps = all.filter(({ id }) => FANNED.includes(id)).map(scenarioMap);
  if (maps.length && !tasks[0].querySelector(".fan")) tasks[0].append(html("span", { class: "fan" }, ...maps));
}

async function onShow() {
  back.hidden = !table();
  drawFan();
  const found = await ask("recent").catch(({ message }) => complain(message));
  const none = html("p", { class: "soft" }, "The tables that you work on will be here, saved or not.");
  if (found) recents.replaceChildren(...(found.length ? found.map(recentCard) : [none]));
}

registerScreen("home", { element, onShow, canShow: isHost });
