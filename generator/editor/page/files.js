// Opening, saving and downloading.

import { byId, html, setOptions, setText } from "./elements.js";
import { complain, troubleIn } from "./notices.js";
import { usualPaper } from "./questions.js";
import { showScreen } from "./screens.js";
import { ask, askInTurn, change, download } from "./server.js";
import { store, table, watch } from "./store.js";

const EXPORTS = [
  { to: "tiles", name: "Tiles", about: "A PDF of the board at true size, to tape together" },
  { to: "image", name: "A picture", about: "A PNG of the board alone" },
  { to: "uvtt", name: "Universal VTT", about: "A map with walls, for a virtual tabletop" },
  { to: "tokens", name: "Tokens", about: "Round pictures to move about on a virtual map" },
  { to: "tts", name: "Tabletop Simulator", about: "The table in three dimensions" },
];

const listing = () => ask("listing").catch(({ message }) => complain(message));

function offerWayOut({ message, cause }) {
  setText(byId("unsaved-cause"), message);
  byId("reload").hidden = cause !== "changed-on-disk";
  if (!byId("unsaved").open) byId("unsaved").showModal();
}

async function openNaming() {
  const found = await listing();
  if (!found) return;
  setText(byId("naming-folder"), `It goes in ${found.folder}. End the name with .json or .csv for those formats.`);
  setText(byId("naming-trouble"), "");
  const field = byId("naming").querySelector("input");
  field.value = store.state.file ?? `${table().scenario}.yaml`;
  byId("naming").showModal();
  field.setSelectionRange(0, field.value.lastIndexOf("."));
}

export async function openListing() {
  const found = await listing();
  if (!found) return;
  const open = async (name) => {
    const state = await change("open_file", { name }, troubleIn("opening-trouble"));
    if (!state) return;
    byId("opening").close();
    if (state.startWith) showScreen("make", { scenario: state.startWith });
    else showScreen("table");
  };
  const undone = store.state.unsaved ? " Your table is not saved. It stays under Carry on." : "";
  const where = found.names.length ? "The files in" : "There are no tables in";
  setText(byId("opening-folder"), `${where} ${found.folder}. A scenario of your own starts a new table.${undone}`);
  setText(byId("opening-trouble"), "");
  byId("file-names").replaceChildren(...found.names.map((name) => html("button", { onclick: () => open(name) }, name)));
  byId("opening").showModal();
}

async function openDownloads() {
  const found = await askInTurn("sheet_warning");
  if (!found) return;
  setText(byId("download-warning"), found.warning);
  const { view, showsSecrets, frames, units } = table();
  const button = ({ to, name, about }) => {
    const onclick = () => {
      byId("downloading").close();
      const floor = frames.length > 1 ? Number(byId("download-floor").value) : null;
      const figures = byId("download-figures").checked;
      const layers = [...byId("download-layers").querySelectorAll(":checked")].map((box) => box.value).join() || "none";
      const pixels = byId("download-pixels").value;
      download("export", { paper: byId("paper").value, to, floor, figures, layers, pixels }, "Drawing…");
    };
    return html("button", { onclick }, name, html("small", {}, about));
  };
  setText(byId("download-view"), `It shows the ${view} view${showsSecrets ? ", with its secrets" : ""}.`);
  byId("download-grid").defaultChecked = units === "sq";
  byId("download-floor-field").hidden = frames.length < 2;
  const floors = frames.map(({ floor, name }) => [`${floor}`, name]);
  setOptions(byId("download-floor"), floors, floors[0][0]);
  byId("downloads").replaceChildren(...EXPORTS.map(button));
  byId("exports").open = false;
  byId("downloading").showModal();
}

function downloadSheet() {
  byId("downloading").close();
  download("sheet", { paper: byId("paper").value }, "Drawing…");
}

const BUTTONS = {
  save: () => change("save", {}, { onRefusal: offerWayOut }),
  "save-as": openNaming,
  "save-elsewhere": openNaming,
  download: openDownloads,
  "download-sheet": downloadSheet,
  copy: () => download("copy", { view: "referee" }),
  reload: () => change("reload"),
  "load-changed": () => change("reload"),
};

for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", () => action());
byId("naming").addEventListener("submit", async (event) => {
  event.preventDefault();
  const name = event.target.elements.name.value;
  if (await change("save_as", { name }, troubleIn("naming-trouble"))) byId("naming").close();
});
byId("paper").value = usualPaper();

watch(["state"], () => (byId("changed").hidden = !store.state.changedOnDisk));
