// @ts-check
// Running an event: its form, the progress of its pack, and the download.

import { pictureCard, scenarioCards, scenarioMap } from "./cards.js";
import { html } from "./elements.js";
import { icon } from "./icons.js";
import { complain } from "./notices.js";
import { AMOUNTS, boardOf, boardQuestion, chips, counter, folded, menu, OWN_KIT, PAPERS, tick, typed, UNITS, usualPaper } from "./questions.js";
import { isHost, currentScreen, registerPage, showScreen } from "./screens.js";
import { ask, download } from "./server.js";

/** @import { PackProgress, ScenarioCard } from "./routes" */

const POLL = 500; // ms
const SHARED = "shared";

/** @type {Record<string, string>} */
const answers = { tables: "4", density: "normal", paper: usualPaper() };
/** @type {ScenarioCard[]} */
const rounds = [];
let polling = 0;

const trouble = html("p", { id: "event-trouble", class: "wrong", role: "alert" });
const make = html("button", { id: "make-pack", class: "primary large" }, icon("trophy"), "Make the pack");
const outcome = html("div", { id: "pack" });
const [bar, share] = [html("progress", { "aria-label": "The pack" }), html("span")];
const stop = html("button", { type: "button", onclick: () => ask("make_event").then(follow, showTrouble) }, "Stop");
const working = html("p", { class: "progress" }, share, bar, stop);

function showTrouble({ message }) {
  trouble.textContent = message;
  showProgress(null);
}

/** @param {PackProgress | null} progress */
function showProgress(progress) {
  make.hidden = Boolean(progress);
  if (!progress) return outcome.replaceChildren();
  if (!progress.ready) {
    [bar.max, bar.value] = [progress.steps, progress.done];
    share.textContent = `Making the pack: ${Math.floor((100 * progress.done) / progress.steps)}%`;
    if (!working.isConnected) outcome.replaceChildren(working);
    return;
  }
  const onclick = () => download("event_pack", {});
  const take = html("button", { type: "button", class: "primary large", onclick }, icon("download"), "Download the pack");
  const contents = "It is ready: a sheet for each table and round, the players' booklet, and a packing list.";
  outcome.replaceChildren(html("p", { role: "status" }, contents), ...progress.notes.map((note) => html("p", { class: "soft" }, note)), take);
  if (document.activeElement === document.body) take.focus();
}

/** The pack is the server's, so it is still there after a reload. */
async function follow() {
  clearTimeout(polling);
  const progress = await ask("event_progress").catch(showTrouble);
  showProgress(progress ?? null);
  if (progress && !progress.ready && currentScreen() === "event") polling = setTimeout(follow, POLL);
}

/** The answers as the keys of an event file. */
function eventKeys() {
  const { name, tables, terrain, fixed, own_maps, symmetric, density, paper, units, models, seed } = answers;
  const kit = terrain === SHARED ? { stock: OWN_KIT } : { kit: terrain };
  const switches = { terrain: fixed && "fixed", maps: own_maps && "per-table", symmetric: Boolean(symmetric) };
  const keys = { name: name?.trim(), tables: tables || "4", board: boardOf(answers), density, paper, units, models, seed, ...kit, ...switches };
  return Object.fromEntries(Object.entries(keys).filter(([, value]) => value));
}

async function onsubmit(event) {
  event.preventDefault();
  trouble.textContent = rounds.length ? "" : "Add a round first.";
  if (rounds.length) await ask("make_event", { rounds: rounds.map(({ id }) => id), keys: eventKeys() }).then(follow, showTrouble);
}

/** A pack that was made of other answers is not offered as if it were of these. */
function outdate() {
  if (outcome.querySelector(".primary")) showProgress(null);
}

function roundCards() {
  const roundCard = (/** @type {ScenarioCard} */ scenario, index) => {
    const onclick = () => {
      rounds.splice(index, 1);
      drawForm().then(() => document.getElementById("add-round")?.focus());
      outdate();
    };
    const remove = html("button", { type: "button", class: "quiet", "aria-label": `Remove round ${index + 1}`, onclick }, icon("trash"));
    const card = pictureCard(scenarioMap(scenario), [scenario.name, `Round ${index + 1}`], () => showScreen("round", index));
    return html("li", {}, card, remove);
  };
  const add = html("button", { type: "button", id: "add-round", onclick: () => showScreen("round", rounds.length) }, icon("plus"), "Add a round");
  return html("div", { class: "questions" }, html("h2", {}, "The rounds"), html("ol", { id: "rounds" }, ...rounds.map(roundCard)), add);
}

async function drawForm() {
  const [first] = rounds;
  const belongings = first && (await ask("owned", { scenario: first.id }).catch(() => null));
  const mine = belongings?.owned.kit?.length ? [[SHARED, "Share mine among the tables"], [OWN_KIT, "A set like mine on each"]] : [];
  if (mine.length && !answers.hadTerrain) [answers.terrain, answers.hadTerrain] = [SHARED, SHARED];
  const terrain = chips(answers, "terrain", "Terrain", [...mine, ["", "The usual kit on each"]]);
  const listMine = () => showScreen("terrain", { scenario: first?.id, from: "event" });
  terrain.append(html("button", { type: "button", class: "link", onclick: listMine }, mine.length ? "Change my terrain" : "Use the terrain that I own"));
  const more = [
    chips(answers, "density", "Amount of terrain", AMOUNTS),
    counter(answers, "models", "Models a side", { usual: first?.models ?? 6, placeholder: [...new Set(rounds.map(({ models }) => models))].join("/") }),
    menu(answers, "paper", "Paper", PAPERS),
    menu(answers, "units", "Measure in", UNITS),
    typed(answers, "seed", "Seed, to make a pack again", { inputmode: "numeric" }),
    tick(answers, "own_maps", "A different map on every table"),
    tick(answers, "symmetric", "Give both sides the same terrain"),
  ];
  const questions = html(
    "div",
    { class: "card questions" },
    html("div", { class: "pair" }, typed(answers, "name", "Name of the event", { placeholder: "Winter Open" }), counter(answers, "tables", "Tables", { usual: 4 })),
    boardQuestion(answers, "As each scenario asks", "in"),
    terrain,
    tick(answers, "fixed", "Lay the terrain once, for the whole day"),
    folded("More choices", more),
    html("div", { class: "go" }, trouble, outcome, make),
  );
  page.column.replaceChildren(html("form", { class: "two", onsubmit, onchange: outdate }, roundCards(), questions));
}

let roundsChanged = false;

async function onShow() {
  await drawForm();
  await follow();
  if (roundsChanged) outdate();
  roundsChanged = false;
}

/** An event is of one game, which its other rounds have settled. */
async function showScenarios(index = rounds.length) {
  roundPage.title.textContent = `Round ${index + 1}`;
  roundPage.column.replaceChildren(); // the last cards would pick for their own round
  const game = rounds.find((_, other) => other !== index)?.game;
  const pick = (/** @type {ScenarioCard} */ scenario) => {
    [rounds[index], roundsChanged, trouble.textContent] = [scenario, true, ""];
    showScreen("event");
  };
  const all = (await ask("scenarios").catch(({ message }) => complain(message))) ?? [];
  const fitting = all.filter((one) => one.options.includes("event") && one.game === (game ?? one.game));
  roundPage.column.replaceChildren(html("h2", { class: "ask" }, "Which scenario?"), scenarioCards(fitting, pick));
}

const page = registerPage("event", "Run an event", { onShow, canShow: isHost });
const roundPage = registerPage("round", "", { onShow: showScenarios, canShow: () => false }, () => showScreen("event"), "Back");
