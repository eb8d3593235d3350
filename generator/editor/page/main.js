// The toolbar, and starting up.

import "./files.js";
import "./home.js";
import "./keys.js";
import "./layers.js";
import "./names.js";
import "./panels.js";
import "./photo.js";
import "./sharing.js";
import { byId, capitalised, setOptions, setText } from "./elements.js";
import { complain } from "./notices.js";
import { followAddress, registerScreen } from "./screens.js";
import { change, isBusy, keepInTouch } from "./server.js";
import { openStarting } from "./starting.js";
import { store, table, watch } from "./store.js";

const NEED_A_TABLE = ["fix", "reroll", "view", "share", "download", "save", "save-as"];

function fileWords() {
  const { file, unsaved, seat } = store.state;
  if (seat !== "host") return seat === "player" ? `Your side: ${capitalised(store.view)}` : "You are the referee";
  return table() ? `${file ?? "No file yet"} · ${unsaved ? "not saved" : "saved"}` : (file ?? "");
}

function drawToolbar() {
  if (!store.state) return;
  const { file, unsaved, canUndo, canRedo, seat, shared } = store.state;
  const name = table()?.name ?? "Battlespace";
  document.title = `${unsaved ? "• " : ""}${file ?? name} – Battlespace`;
  document.body.dataset.seat = seat;
  setText(byId("name"), name);
  setText(byId("file"), fileWords());
  byId("file").classList.toggle("unsaved", unsaved);
  for (const id of NEED_A_TABLE) byId(id).disabled = !table();
  [byId("undo").disabled, byId("redo").disabled, byId("share").hidden] = [!canUndo, !canRedo, !shared];
  byId("secret-view").hidden = !table()?.showsSecrets;
  if (!table()) return;
  setText(byId("reroll"), store.locked.size || store.state.hasLocks ? "Re-roll the rest" : "Re-roll");
  const views = table().views.map((view) => [view, capitalised(view)]);
  setOptions(byId("view"), views, store.view);
}

const BUTTONS = {
  new: openStarting,
  undo: () => change("undo"),
  redo: () => change("redo"),
  fix: () => change("fix", {}, { words: "Fixing…" }),
  reroll: () => change("reroll", {}, { words: "Re-rolling…" }),
  dismiss: () => change("dismiss"),
  share: () => change("state", { view: "public" }), // both players look at this screen for their links
};

for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", () => action());
for (const button of document.querySelectorAll("[data-closes]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}

const showMenu = (open) => byId("more").setAttribute("aria-expanded", open);

byId("view").addEventListener("change", ({ target }) => {
  showMenu(false);
  change("state", { view: target.value });
});
document.addEventListener("click", ({ target }) => {
  if (target === byId("more")) showMenu(target.getAttribute("aria-expanded") === "false");
  else if (!target.closest("#menu label")) showMenu(false);
});

window.addEventListener("beforeunload", (event) => {
  if (store.state?.unsaved || (isBusy() && table())) event.preventDefault();
});

watch(["state", "view", "locked"], drawToolbar);
watch(["state"], () => store.state.draftTrouble && store.state.unsaved && complain(store.state.draftTrouble));

registerScreen("table", { element: byId("table-screen") });
followAddress(["table"]);
await change("state", {}, { words: "Loading…" });
window.addEventListener("popstate", () => followAddress(["table", "home"]));
if (store.state?.seat === "host" && !table()) openStarting();
keepInTouch();
// Whoever comes back from another window, or wakes their phone, should not look at an old table.
window.addEventListener("focus", keepInTouch);
document.addEventListener("visibilitychange", keepInTouch);
