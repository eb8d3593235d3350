// The toolbar, and starting up.

import "./keys.js";
import "./panels.js";
import "./photo.js";
import { byId, capitalised, setOptions, setText } from "./elements.js";
import { change, download, isBusy, keepInTouch } from "./server.js";
import { openStarting } from "./starting.js";
import { store, table, watch } from "./store.js";

const LETTER_PAPER = /-(US|CA|MX|PH|CL|CO)$/;

function drawToolbar() {
  if (!store.state) return;
  const { file, unsaved, canUndo, canRedo } = store.state;
  const name = table()?.name ?? "Battlespace";
  document.title = `${unsaved ? "• " : ""}${file ?? name} – Battlespace`;
  setText(byId("name"), name);
  setText(byId("file"), table() ? `${file ?? "No file yet"} · ${unsaved ? "not saved" : "saved"}` : (file ?? ""));
  byId("file").classList.toggle("unsaved", unsaved);
  const enabled = {
    undo: canUndo,
    redo: canRedo,
    fix: table(),
    reroll: table(),
    view: table(),
    sheet: table(),
    save: table(),
  };
  for (const [id, wanted] of Object.entries(enabled)) byId(id).disabled = !wanted;
  if (!table()) return;
  setText(byId("reroll"), store.locked.size ? "Re-roll the rest" : "Re-roll");
  setOptions(
    byId("view"),
    table().views.map((view) => [view, capitalised(view)]),
    store.view,
  );
  byId("secret-view").hidden = store.view === "public" || !table().hasSecrets;
  setText(byId("secret-view"), `${capitalised(store.view)} view: secrets are showing`);
}

function offerWayOut({ message, cause }) {
  setText(byId("unsaved-cause"), message);
  byId("reload").hidden = byId("reload-advice").hidden = cause !== "changed-on-disk";
  if (!byId("unsaved").open) byId("unsaved").showModal();
}

const withLocks = () => ({ locked: [...store.locked] });

const BUTTONS = {
  new: openStarting,
  undo: () => change("undo"),
  redo: () => change("redo"),
  fix: () => change("fix", withLocks, { words: "Fixing…" }),
  reroll: () => change("reroll", withLocks, { words: "Re-rolling…" }),
  sheet: () =>
    download("sheet", { paper: LETTER_PAPER.test(navigator.language) ? "letter" : "a4" }, "Drawing the sheet…"),
  save: () => change("save", {}, { onRefusal: offerWayOut }),
  copy: () => download("copy", { view: "referee" }),
  reload: () => change("reload"),
};

for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", () => action());
for (const button of document.querySelectorAll("[data-closes], #copy, #reload")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
byId("view").addEventListener("change", ({ target }) => change("state", { view: target.value }));

window.addEventListener("beforeunload", (event) => {
  if (store.state?.unsaved || (isBusy() && table())) event.preventDefault();
});

watch(["state", "view", "locked"], drawToolbar);

await change("state", {}, { words: "Loading…" });
if (store.state && !table()) openStarting();
keepInTouch();
