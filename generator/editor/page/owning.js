// The dialog in which the user lists their terrain, lengths and teams.

import { byId, capitalised, html, setText } from "./elements.js";
import { control } from "./fields.js";
import { ask } from "./server.js";

let form = null; // {scenario, usualKit, hasTeams, owned, columns, use, before}

const cell = (row) => (column) =>
  control({ ...column, value: row[column.key] ?? "" }, (value) => (row[column.key] = value));

const blankRow = (columns) => Object.fromEntries(columns.map(({ key, options }) => [key, options[0]?.[0] ?? ""]));

function button(words, action) {
  const onclick = () => {
    action();
    draw();
  };
  return html("button", { type: "button", onclick }, words);
}

function rowsOf(rows, columns) {
  const remove = (index) => button("Remove", () => rows.splice(index, 1));
  return rows.map((row, index) => html("div", { class: "row" }, ...columns.map(cell(row)), remove(index)));
}

function teamOf(team, index) {
  const { owned, columns } = form;
  const addModel = columns.team.length ? [button("Add a model", () => team.rows.push(blankRow(columns.team)))] : [];
  const remove = button("Remove the team", () => owned.teams.splice(index, 1));
  return html(
    "div",
    { class: "team" },
    cell(team)({ key: "name", label: "Team" }),
    html("div", { class: "rows" }, ...rowsOf(team.rows, columns.team)),
    html("p", { class: "buttons" }, ...addModel, remove),
  );
}

function draw() {
  const { owned, columns, hasTeams } = form;
  byId("own-kit").replaceChildren(...rowsOf(owned.kit, columns.kit));
  byId("own-usual").hidden = owned.kit.length > 0 || !form.usualKit;
  // A kit file may have brought lengths that have no column.
  const others = Object.keys(owned.measures).filter((name) => !columns.measures.some(({ key }) => key === name));
  const lengths = [...columns.measures, ...others.map((key) => ({ key, label: capitalised(key) }))];
  byId("own-lengths").replaceChildren(...lengths.map(cell(owned.measures)));
  byId("own-lengths-title").hidden = !lengths.length;
  byId("own-teams").replaceChildren(...owned.teams.map(teamOf));
  [byId("own-teaming").hidden, byId("own-team").hidden] = [!hasTeams, !columns.team.length];
}

/** `use` gets the server's answer once the list is remembered. */
export function openOwning({ id, usualKit, options }, { owned, columns, keptIn }, use) {
  const hasTeams = options.includes("teams");
  form = { scenario: id, usualKit, hasTeams, owned: structuredClone(owned), columns, use, before: JSON.stringify(owned) };
  setText(byId("own-kept"), `This is kept for next time, in ${keptIn}.`);
  setText(byId("owning-trouble"), "");
  draw();
  byId("owning").showModal();
}

async function send(route, question, use) {
  setText(byId("owning-trouble"), "");
  try {
    const answer = await ask(route, { scenario: form.scenario, ...question });
    setText(byId("owning-trouble"), answer.notes?.join("\n") ?? "");
    use(answer);
  } catch ({ message }) {
    setText(byId("owning-trouble"), message || "The editor is not answering.");
  }
  draw();
}

function pickFile(route, use) {
  const picker = byId("own-file");
  picker.value = "";
  picker.onchange = () => {
    const [[file], reader] = [picker.files, new FileReader()];
    reader.onload = () => send(route, { name: file.name, content: reader.result.split(",")[1] ?? "" }, use);
    if (file) reader.readAsDataURL(file);
  };
  picker.click();
}

function addToKit({ rows, measures }) {
  form.owned.kit.push(...rows);
  Object.assign(form.owned.measures, measures);
}

const BUTTONS = {
  "own-row": () => form.owned.kit.push(blankRow(form.columns.kit)),
  "own-usual": () => send("read_kit", { name: form.usualKit }, addToKit),
  "own-kit-file": () => pickFile("read_kit", addToKit),
  "own-team": () => form.owned.teams.push({ name: "My team", rows: [blankRow(form.columns.team)] }),
  "own-team-file": () => pickFile("read_team", ({ team }) => form.owned.teams.push(team)),
};

for (const [id, action] of Object.entries(BUTTONS)) {
  byId(id).addEventListener("click", () => {
    action();
    draw();
  });
}
// A stray Esc, or a phone's Back, must not throw a long list away.
byId("owning").addEventListener("cancel", (event) => {
  document.activeElement?.blur(); // which enters the cell that was being typed
  if (JSON.stringify(form.owned) === form.before) return;
  event.preventDefault();
  setText(byId("owning-trouble"), "This is not kept yet. Remember keeps it, and Cancel throws it away.");
});
byId("owning").addEventListener("submit", (event) => {
  event.preventDefault();
  send("own", { owned: form.owned }, (answer) => {
    byId("owning").close();
    form.use(answer);
  });
});
