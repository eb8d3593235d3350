// @ts-check
// Making a table, on three screens: the scenario, a few questions, and the tables to pick from.

import { boardWords, imageOf, pictureCard, scenarioCards, scenarioMap } from "./cards.js";
import { capitalised, html } from "./elements.js";
import { icon } from "./icons.js";
import { complain } from "./notices.js";
import { AMOUNTS, boardOf, boardQuestion, chips, counter, folded, kitsOf, menu, OWN_KIT, tick, TICKED, typed, UNITS } from "./questions.js";
import { isHost, registerPage, showScreen } from "./screens.js";
import { ask, change } from "./server.js";
import { store } from "./store.js";

/** @import { Owned, ScenarioCard, StartRequest } from "./routes" */

const OFFERS = 3;
const SIGHTS = [["", "As usual"], ["8", "A maze"], ["25", "Fairly open"], ["40", "Open streets"]];

/** What is answered for one scenario stays for the next of its game. @type {Record<string, string>} */
let answers = {};
/** @type {ScenarioCard | null} */
let scenario = null;
/** @type {Owned} */
let owned = {};
let inTurn = false;
let round = 0; // of offers. One that is left behind asks for no more

const trouble = html("p", { id: "making-trouble", class: "wrong", role: "alert" });
const showTrouble = ({ message }) => (trouble.textContent = message);

function choose(/** @type {ScenarioCard} */ picked) {
  if (picked.game !== scenario?.game) [answers, owned] = [{ density: "normal" }, {}];
  [scenario, trouble.textContent, answers.players_place] = [picked, "", inTurn ? TICKED : ""];
  return showScreen("questions");
}

/** `wish` says whether the players set up in turn, and may name the scenario. @param {{inTurn?: boolean, scenario?: string}} [wish] */
async function showScenarios(wish) {
  inTurn = wish ? Boolean(wish.inTurn) : inTurn;
  scenarioPage.title.textContent = inTurn ? "Set up with a friend" : "Make a table";
  const all = await ask("scenarios").catch(({ message }) => complain(message));
  if (!all) return;
  scenarioPage.column.replaceChildren(html("h2", { class: "ask" }, "Which scenario?"), scenarioCards(all, choose));
  const named = all.find(({ id }) => id === wish?.scenario);
  if (named) choose(named);
}

/** @param {ScenarioCard} card */
function ownButton({ id }, words, tab = "terrain") {
  const onclick = () => showScreen("terrain", { scenario: id, tab, from: "questions" });
  return html("button", { type: "button", class: "link", onclick }, words);
}

/** @param {ScenarioCard} card */
function terrainQuestions(card) {
  const mine = owned.kit?.length ? [[OWN_KIT, "My terrain"]] : [];
  const others = kitsOf(card).filter(([id]) => id !== card.usualKit);
  const usual = kitsOf(card).find(([id]) => id === card.usualKit)?.[1];
  const kits = chips(answers, "kit", "Terrain", [...mine, ["", usual ? "The usual kit" : "A few of each"], ...others, ["none", "Bare: I will add it"]]);
  kits.append(ownButton(card, mine.length ? "Change my terrain" : "Use the terrain that I own"));
  return [kits, chips(answers, "density", "Amount of terrain", AMOUNTS)];
}

/** @param {ScenarioCard} card */
function teamQuestions(card) {
  const teams = (owned.teams ?? []).map(({ name }, index) => [`${index}`, name]);
  const picks = teams.length ? card.roles.map((role, n) => menu(answers, `team-${n}`, capitalised(role), [["", "Plain models"], ...teams])) : [];
  const size = counter(answers, "models", "Models a side", { usual: card.models });
  const rollOff = tick(answers, "roll_off", "Roll off for who takes which side");
  const follow = () => {
    const picked = teamsOf(card);
    rollOff.hidden = !picked.length;
    size.hidden = picked.length > 0 && !picked.includes(null);
  };
  follow();
  if (!card.options.includes("teams")) return [size];
  const bring = ownButton(card, teams.length ? "Change my teams" : "Bring my own team", "teams");
  return [html("div", { class: "pair", onchange: follow }, ...picks, size, rollOff), html("p", {}, bring)];
}

/** Each side's team among the user's own, or null for plain models. Empty if all are plain. @param {ScenarioCard} card */
function teamsOf({ roles }) {
  const picked = roles.map((_, n) => (owned.teams?.[answers[`team-${n}`]] ? Number(answers[`team-${n}`]) : null));
  return picked.some((team) => team !== null) ? picked : [];
}

/** @param {ScenarioCard} card */
function questionsFor(card) {
  const where = (option, make) => (card.options.includes(option) ? make() : []);
  const plans = [["", "Any"], ...card.plans.map((plan) => [plan, capitalised(plan)])];
  const turns = where("players_place", () => [tick(answers, "players_place", "We place the tokens and models ourselves, in turn")]);
  const more = [
    ...where("plan", () => [menu(answers, "plan", "Street plan", plans)]),
    ...where("sight", () => [menu(answers, "sight", "Lines of sight", SIGHTS)]),
    ...where("units", () => [menu(answers, "units", "Measure in", UNITS)]),
    typed(answers, "seed", "Seed, to make a table again", { inputmode: "numeric", placeholder: "From its sheet" }),
    ...where("symmetric", () => [tick(answers, "symmetric", "Give both sides the same terrain")]),
    ...(inTurn ? [] : turns),
  ];
  return [
    ...where("site", () => [menu(answers, "site", "Building", [["", "Any"], ...Object.entries(card.sites)])]),
    ...where("board", () => [boardQuestion(answers, `The usual: ${boardWords(card)}`, card.units)]),
    ...where("kit", () => terrainQuestions(card)),
    ...teamQuestions(card),
    folded("More choices", more, Boolean(answers.seed || answers.units || answers.plan || answers.sight || answers.symmetric)),
  ];
}

function turnWords() {
  if (store.state?.shared) return ["Once you have picked a table, Links for phones, in the menu, has one for each of you."];
  return ["You will take turns at this screen. For a phone each, start with ", html("code", {}, "battlespace edit --share"), "."];
}

async function showQuestions() {
  const [card, hadKit] = [scenario, owned.kit?.length];
  if (!card) return;
  questionPage.title.textContent = card.name;
  questionPage.column.replaceChildren();
  owned = (await ask("owned", { scenario: card.id }).catch((error) => void showTrouble(error)))?.owned ?? {};
  if (card !== scenario) return;
  // Own terrain is chosen as soon as there is some, but a later choice of another kit stands.
  if (owned.kit?.length && !hadKit) answers.kit = OWN_KIT;
  const make = html("button", { id: "generate", class: "primary large" }, icon("dice"), "Make the table");
  const form = html("form", { class: "card questions", onsubmit }, ...questionsFor(card), html("div", { class: "go" }, trouble, make));
  const about = [html("p", {}, card.summary ?? ""), ...(inTurn ? [html("p", { class: "soft" }, ...turnWords())] : [])];
  questionPage.column.replaceChildren(html("div", { class: "two" }, html("div", { class: "about" }, scenarioMap(card), ...about), form));
}

/** @param {ScenarioCard} card @returns {StartRequest} */
function requestFor(card) {
  const answer = (option) => (card.options.includes(option) && answers[option]) || "";
  const texts = Object.fromEntries(["kit", "site", "models", "density", "plan", "sight", "units"].map((key) => [key, answer(key)]));
  return {
    ...texts,
    scenario: card.id,
    board: card.options.includes("board") ? boardOf(answers) : "",
    seed: answers.seed?.trim() ?? "",
    symmetric: Boolean(answer("symmetric")),
    players_place: Boolean(answer("players_place")),
    teams: teamsOf(card),
    roll_off: Boolean(answers.roll_off),
    own_lengths: Object.keys(owned.measures ?? {}).length > 0,
  };
}

async function onsubmit(event) {
  event.preventDefault();
  if (!scenario) return;
  trouble.textContent = "";
  const asked = requestFor(scenario);
  if (!asked.seed) return showScreen("offers", asked);
  // A seed names one table, so there is nothing to pick.
  if (!(await change("start", asked, { words: "Making the table…", onRefusal: showTrouble }))) return;
  answers.seed = ""; // it would remake the secrets
  showScreen("table");
}

/** Each table can be picked as soon as it is there. @param {StartRequest} [asked] */
async function showOffers(asked) {
  if (!asked) return;
  const thisRound = ++round;
  const blank = () => html("div", { class: "card picture-card waiting" }, html("span", { class: "small-map" }), html("span", { class: "words" }, "Laying it out…"));
  const places = Array.from({ length: OFFERS }, blank);
  const again = html("button", { onclick: () => showOffers(asked) }, icon("dice"), "Three others");
  const heading = html("div", { class: "title-row" }, html("h2", { class: "ask" }, "Pick the one you like"), again);
  const status = html("p", { class: "soft", role: "status" });
  offerPage.column.replaceChildren(heading, html("div", { id: "offers" }, ...places), status);
  for (const [index, place] of places.entries()) {
    try {
      const { offer, picture } = await ask("offer", asked);
      if (thisRound !== round) return;
      const take = async () => (await change("pick", { offer })) && showScreen("table");
      place.replaceWith(pictureCard(html("span", { class: "small-map" }, imageOf(picture)), [`Take table ${index + 1}`], take));
      status.textContent = "Each is legal, and you can still move any piece.";
    } catch (error) {
      if (thisRound !== round || !(error instanceof Error)) return;
      for (const unfilled of places.slice(index)) unfilled.remove();
      showTrouble(error);
      status.textContent = error.message;
      return index || history.back();
    }
  }
}

const scenarioPage = registerPage("make", "Make a table", { onShow: showScenarios, canShow: isHost });
const questionPage = registerPage("questions", "", { onShow: showQuestions, canShow: () => scenario }, () => showScreen("make"), "Scenarios");
const offerPage = registerPage("offers", "Your tables", { onShow: showOffers, onHide: () => round++, canShow: () => false }, () => showScreen("questions"), "Back");
