// The dialog that generates new tables to pick from.

import { byId, capitalised, grouped, html, setOptions, setText, svg } from "./elements.js";
import { contentOf } from "./map.js";
import { troubleIn } from "./notices.js";
import { openOwning } from "./owning.js";
import { ask, change } from "./server.js";
import { store, table } from "./store.js";

const UNITS = { in: "inches", cm: "centimetres", sq: "squares" };
const OFFERS = 3;

const dialog = byId("starting");
const form = dialog.querySelector("form");
const fields = form.elements;
let scenarios = [];
let own = null; // what the user owns in the chosen scenario's game, and the columns of its form
let round = 0; // of offers. One that is left behind asks for no more

const chosen = () => scenarios.find(({ id }) => id === fields.scenario.value);
const showTrouble = ({ message }) => setText(byId("starting-trouble"), message);
const teamPicks = () => [...byId("team-picks").querySelectorAll("select")];

/** What was chosen for another scenario stays, if this one has it too. */
function offer(select, pairs) {
  setOptions(select, pairs, pairs.some(([key]) => key === select.value) ? select.value : "");
}

function drawOptions() {
  const { summary, options, kits, plans, sites, board, units } = chosen();
  setText(byId("summary"), summary ?? "");
  for (const label of form.querySelectorAll("[data-option]")) label.hidden = !options.includes(label.dataset.option);
  const kitWords = kits.map((id) => [id, `${capitalised(id)} kit`]);
  const mine = own?.owned.kit.length ? [["own", "My own"]] : [];
  offer(fields.kit, [...mine, ["", "The usual kit"], ...kitWords, ["none", "Bare: I will add my own"]]);
  offer(fields.plan, [["", "Any"], ...plans.map((plan) => [plan, capitalised(plan)])]);
  offer(fields.site, [["", "Any"], ...sites]);
  setText(byId("board-label"), `Board, in ${UNITS[units]}`);
  fields.board.placeholder = board;
  drawOwn();
}

function drawOwn() {
  const { kit = [], measures = {}, teams = [] } = own?.owned ?? {};
  const lengths = Object.entries(measures).map(([name, length]) => `${name} ${length}`);
  const words = [kit.length && "your terrain", ...lengths, ...teams.map(({ name }) => name)].filter(Boolean);
  setText(byId("own-summary"), words.length ? `Remembered: ${words.join(", ")}` : "Your terrain, lengths and teams");
  byId("own").disabled = !own;
  const before = teamPicks().map(({ value }) => value);
  const pick = (role, index) => {
    const select = html("select", { onchange: drawRollOff });
    setOptions(select, [["", "Plain models"], ...teams.map(({ name }, n) => [`${n}`, name])], "");
    if (teams[before[index]]) select.value = before[index];
    return html("label", {}, capitalised(role), select);
  };
  byId("team-picks").replaceChildren(...(teams.length ? chosen().roles.map(pick) : []));
  drawRollOff();
}

function drawRollOff() {
  const anyTeam = teamPicks().some(({ value }) => value);
  [byId("roll-off").hidden, fields.models.disabled] = [!anyTeam, anyTeam];
}

/** Own terrain is chosen as soon as there is some, but a later choice of another kit stands. */
function useOwn(answer) {
  const isNew = answer?.owned.kit.length && JSON.stringify(answer.owned.kit) !== JSON.stringify(own?.owned.kit);
  own = answer;
  drawOptions();
  if (isNew && !fields.kit.value) fields.kit.value = "own";
}

async function changeScenario() {
  const { id } = chosen();
  setText(byId("starting-trouble"), "");
  drawOptions();
  const answer = await ask("owned", { scenario: id }).catch(showTrouble);
  if (id === chosen().id) useOwn(answer ?? null);
}

function showOffers(shown) {
  round += 1;
  dialog.scrollTop = 0;
  [byId("request").hidden, byId("offers").hidden, byId("back").hidden] = [shown, !shown, !shown];
  setText(byId("starting-title"), shown ? "Pick a table" : "A new table");
  setText(byId("generate"), shown ? "Three others" : "Generate");
}

/** The scenario that is `wanted` is chosen, or else the user's own or the one on the table. */
export async function openStarting(wanted) {
  const answer = await ask("scenarios").catch(() => null);
  if (!answer) return;
  ({ scenarios } = answer);
  const group = ([game, entries]) =>
    html("optgroup", { label: game }, ...entries.map(({ id, name }) => new Option(name, id)));
  fields.scenario.replaceChildren(...grouped(scenarios, ({ game }) => game).map(group));
  fields.scenario.value = wanted ?? answer.current ?? scenarios[0].id;
  const unsaved = store.state.unsaved ? "This table is not saved. Undo brings it back. " : "";
  setText(byId("replacing"), table() ? `${unsaved}The new one gets a file of its own.` : "");
  showOffers(false);
  await changeScenario();
  if (!dialog.open) dialog.showModal();
}

function question() {
  const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
  const names = ["scenario", ...chosen().options.filter((name) => name !== "teams"), "seed"];
  const teams = teamPicks().flatMap(({ value }) => (value ? [Number(value)] : []));
  const typed = Object.fromEntries(names.map((name) => [name, valueOf(fields[name])]));
  return { ...typed, teams, roll_off: fields.roll_off.checked, own_lengths: Boolean(own) };
}

async function take(route, asked) {
  if (!(await change(route, asked, { words: "Generating…", ...troubleIn("starting-trouble") }))) return;
  fields.seed.value = ""; // it would remake the secrets
  dialog.close();
}

/** Each table can be picked as soon as it is there. */
async function makeOffers(asked) {
  showOffers(true);
  setText(byId("starting-trouble"), "");
  const thisRound = round;
  const blank = () => html("button", { type: "button", disabled: "" }, svg("svg"), html("span", {}, "Generating…"));
  const buttons = Array.from({ length: OFFERS }, blank);
  byId("offers").replaceChildren(...buttons);
  for (const [index, button] of buttons.entries()) {
    const made = await ask("offer", asked).catch((error) => error);
    if (thisRound !== round) return;
    if (made instanceof Error) {
      buttons.slice(index).forEach((unfilled) => unfilled.remove());
      if (!index) showOffers(false);
      return showTrouble(made);
    }
    const [picture, words] = button.children;
    picture.append(contentOf(made.map));
    const { x, y, width, height } = picture.getBBox();
    picture.setAttribute("viewBox", [x, y, width, height]);
    [button.disabled, words.textContent] = [false, `Take table ${index + 1}`];
    button.addEventListener("click", () => {
      round += 1;
      take("pick", { offer: made.offer });
    });
  }
}

fields.scenario.addEventListener("change", changeScenario);
byId("own").addEventListener("click", () => openOwning(chosen(), own, useOwn));
byId("back").addEventListener("click", () => showOffers(false));
dialog.addEventListener("close", () => showOffers(false));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [asked, button] = [question(), byId("generate")];
  if (!asked.seed.trim()) return makeOffers(asked);
  // A seed names one table, so there is nothing to pick.
  [button.disabled, button.textContent] = [true, "Generating…"];
  await take("start", asked);
  [button.disabled, button.textContent] = [false, "Generate"];
});
