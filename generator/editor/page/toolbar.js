// @ts-check
// The table screen's bar, its menu, and the buttons that act on the whole table.

import { byId, capitalised, setOptions, setText } from "./elements.js";
import { icon } from "./icons.js";
import { showScreen } from "./screens.js";
import { change } from "./server.js";
import { store, table, watch } from "./store.js";

const NEED_A_TABLE = ["reroll", "share", "build", "download", "save", "save-as"];

for (const element of byId("table-screen").querySelectorAll("[data-icon]")) element.prepend(icon(element.dataset.icon));

function fileWords({ file, unsaved, seat }) {
  if (seat !== "host") return seat === "player" ? `Your side: ${capitalised(store.view)}` : "You are the referee";
  return table() ? `${file ?? "No file yet"} · ${unsaved ? "not saved" : "saved"}` : (file ?? "");
}

function draw() {
  if (!store.state) return;
  const { file, unsaved, canUndo, canRedo, seat, shared, hasLocks } = store.state;
  const name = table()?.name ?? "Battlespace";
  document.title = `${unsaved ? "• " : ""}${file ?? name} – Battlespace`;
  document.body.dataset.seat = seat;
  setText(byId("name"), name);
  setText(byId("file"), fileWords({ file, unsaved, seat }));
  byId("file").classList.toggle("unsaved", unsaved);
  for (const id of NEED_A_TABLE) byId(id).disabled = !table();
  [byId("undo").disabled, byId("redo").disabled, byId("share").hidden] = [!canUndo, !canRedo, !shared];
  byId("secret-view").hidden = !table()?.showsSecrets;
  byId("view").hidden = !table()?.hasSecrets;
  setText(byId("reroll").lastChild, store.locked.size || hasLocks ? "Re-roll the rest" : "Re-roll");
  const views = (table()?.views ?? []).map((view) => [view, `${capitalised(view)} view`]);
  setOptions(byId("view"), views, store.view);
}

const BUTTONS = {
  "go-home": () => showScreen("home"),
  build: () => showScreen("build"),
  "check-photo": () => showScreen("photo"),
  help: () => byId("helping").showModal(),
  undo: () => change("undo"),
  redo: () => change("redo"),
  fix: () => change("fix", {}, { words: "Fixing…" }),
  reroll: () => change("reroll", {}, { words: "Re-rolling…" }),
  dismiss: () => change("dismiss"),
  share: () => change("state", { view: "public" }), // both players look at this screen for their links
  "skip-map": () => byId("side").querySelector("#fix:not([hidden]), [aria-selected=true]").focus(),
};

for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", () => action());
byId("view").addEventListener("change", () => change("state", { view: byId("view").value }));

const more = byId("more");

/** Returns whether it was open. */
export function closeMenu() {
  const wasOpen = more.ariaExpanded === "true";
  if (byId("menu").contains(document.activeElement)) more.focus();
  more.ariaExpanded = "false";
  return wasOpen;
}

// Ahead of a button's own action, so that a dialog which it opens gives the focus back to More.
document.addEventListener("click", ({ target }) => closeMenu() || (more.ariaExpanded = `${more.contains(target)}`), true);

watch(["state", "view", "locked"], draw);
