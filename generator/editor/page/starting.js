// The dialog that generates a new table.

import { byId, capitalised, grouped, html, setOptions, setText } from "./elements.js";
import { ask, change } from "./server.js";
import { store, table, update } from "./store.js";

const UNITS = { in: "inches", cm: "centimetres", sq: "squares" };

const dialog = byId("starting");
const form = dialog.querySelector("form");
const fields = form.elements;
let scenarios = [];

const chosen = () => scenarios.find(({ id }) => id === fields.scenario.value);

/** What was chosen for another scenario stays, if this one has it too. */
function offer(select, pairs) {
  setOptions(select, pairs, pairs.some(([key]) => key === select.value) ? select.value : "");
}

function drawOptions() {
  const { summary, options, kits, sites, board, units } = chosen();
  setText(byId("summary"), summary ?? "");
  for (const label of form.querySelectorAll("[data-option]")) label.hidden = !options.includes(label.dataset.option);
  const kitWords = kits.map((id) => [id, `${capitalised(id)} kit`]);
  offer(fields.kit, [["", "The usual kit"], ...kitWords, ["none", "Bare: I will add my own"]]);
  offer(fields.site, [["", "Any"], ...sites]);
  setText(byId("board-label"), `Board, in ${UNITS[units]}`);
  fields.board.placeholder = board;
}

export async function openStarting() {
  if (!scenarios.length) {
    ({ scenarios } = await ask("scenarios").catch(() => ({ scenarios })));
    if (!scenarios.length) return;
    const group = ([game, entries]) =>
      html("optgroup", { label: game }, ...entries.map(({ id, name }) => new Option(name, id)));
    fields.scenario.replaceChildren(...grouped(scenarios, ({ game }) => game).map(group));
  }
  if (scenarios.some(({ id }) => id === table()?.scenario)) fields.scenario.value = table().scenario;
  drawOptions();
  const { file, onDisk } = store.state;
  const saving = onDisk ? ` Save will then replace the table in ${file}.` : "";
  setText(byId("replacing"), table() ? `It takes the place of this table, which Undo brings back.${saving}` : "");
  setText(byId("starting-trouble"), "");
  if (!dialog.open) dialog.showModal();
}

fields.scenario.addEventListener("change", drawOptions);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = byId("generate");
  if (button.ariaBusy) return;
  const question = Object.fromEntries(
    ["scenario", "seed", ...chosen().options].map((name) => [name, fields[name].value]),
  );
  let refused = false;
  const onRefusal = ({ message }) => {
    refused = true;
    setText(byId("starting-trouble"), message);
  };
  setText(byId("starting-trouble"), "");
  [button.ariaBusy, button.textContent] = ["true", "Generating…"];
  const state = await change("start", question, { words: "Generating…", onRefusal });
  [button.ariaBusy, button.textContent] = [null, "Generate"];
  if (state) {
    fields.seed.value = ""; // it would remake the secrets
    update({ locked: new Set(), selected: null, details: null });
  }
  if (!refused) dialog.close();
});
