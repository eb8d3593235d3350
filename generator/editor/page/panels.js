// Beside the map: the violations, the report, the kit and the list of pieces.

import { middleOfView } from "./camera.js";
import { byId, capitalised, grouped, html, refill, setText, svg } from "./elements.js";
import { tell } from "./notices.js";
import { showPiece, takeUp } from "./selection.js";
import { change, looker, setLocked } from "./server.js";
import { judgement, pickable, select, store, table, update, watch } from "./store.js";
import { isOpen, openTab } from "./tabs.js";

let reportRows = [];

const askMarks = looker("violation", ({ marks }, { index }) => {
  if (store.shown?.key !== `violation ${index}`) return;
  update({ shown: { ...store.shown, marks } });
  if (!byId("marks").querySelector("path")) tell("That is about no one place on the map.");
});

const askReport = looker("report", ({ rows }) => {
  reportRows = rows.length ? rows : [{ name: "", text: "This view shows too little for a report.", pieces: [] }];
  byId("report-rows").classList.remove("stale");
  drawReport();
});

/** A button that points pieces out on the map, and stops when it is clicked again. */
function pointer(key, pieces, attributes, then, ...children) {
  const current = store.shown?.key === key;
  const onclick = () => {
    select(null);
    update({ shown: current ? null : { key, pieces } });
    if (current) return;
    showPiece(pieces[0]);
    then();
  };
  return html(
    "button",
    { ...attributes, "data-key": key, "aria-current": current, title: "Show on the map", onclick },
    ...children,
  );
}

function drawVerdict() {
  const hadFocus = document.activeElement === byId("fix");
  byId("fix").hidden = !table()?.violations.length || store.gone;
  if (hadFocus && byId("fix").hidden) byId("undo").focus();
  if (!table() || store.gone) {
    setText(byId("verdict"), store.gone ? "Not checked" : "No table yet");
    byId("verdict").className = "";
    return;
  }
  const { legal, violations } = judgement();
  const good = table().turn ? "✓ Legal so far" : table().seesAll ? "✓ Legal" : "✓ Legal as far as this view shows";
  const counts = ["error", "warning"].flatMap((word) => {
    const count = violations.filter(({ severity }) => severity === word).length;
    return count ? [`${count} ${word}${count > 1 ? "s" : ""}`] : [];
  });
  setText(byId("verdict"), `${legal ? good : "✗ Not legal"}${counts.length ? `: ${counts.join(" and ")}` : ""}`);
  byId("verdict").className = legal ? (violations.length ? "warning" : "legal") : "error";
}

function drawViolations() {
  const violations = judgement()?.violations ?? [];
  const item = ({ severity, message, pieces }, index) => {
    const label = html("b", {}, `${index + 1}. ${capitalised(severity)}: `);
    return html(
      "li",
      {},
      pointer(`violation ${index}`, pieces, { class: severity }, () => askMarks({ index }), label, message),
    );
  };
  refill(byId("violations"), violations.map(item));
  byId("notes").replaceChildren(...(table()?.notes ?? []).map((note) => html("p", {}, note)));
}

function drawSteps() {
  const { steps, changed } = store.state;
  if (changed?.length) openTab("rules");
  byId("mended").hidden = !steps.length;
  byId("steps").replaceChildren(...steps.map((step) => html("li", {}, step)));
}

function drawReport() {
  const item = ({ name, text, pieces }, index) => {
    const words = [html("b", {}, name), " ", text];
    return html(
      "li",
      {},
      pieces.length ? pointer(`report ${index}`, pieces, {}, () => {}, ...words) : html("p", {}, ...words),
    );
  };
  refill(byId("report-rows"), reportRows.map(item));
}

let reportedView = null;

function refreshReport() {
  // Rows of another view must not linger, even for a moment.
  if (reportedView !== table()?.view) reportRows = [];
  reportedView = table()?.view;
  drawReport();
  byId("report-rows").classList.add("stale");
  if (table() && isOpen("report")) askReport();
}

function drawShelf() {
  const button = ({ index, group, name, detail, path, fill }) => {
    const onclick = async () => {
      const state = await change("add", { index, near: middleOfView() });
      if (state) takeUp(state.select);
    };
    const picture = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: path, fill }));
    const words = html("span", {}, name, " ", html("small", {}, detail));
    return html(
      "button",
      { "data-key": index, "aria-label": `Add ${name} ${detail} (${group})`, onclick },
      picture,
      words,
    );
  };
  const groups = grouped(
    (table()?.shelf ?? []).map((entry, index) => ({ ...entry, index })).filter((entry) => entry.mine),
    (entry) => entry.group,
  );
  const hint = groups.length ? "Pick a piece to put it on the table. The usual sizes are assumed." : "";
  setText(byId("shelf-hint"), hint || "There is nothing for you to add now.");
  refill(
    byId("shelf"),
    groups.flatMap(([group, entries]) => [html("h3", {}, group), html("div", {}, ...entries.map(button))]),
  );
}

function drawList() {
  const tick = (key, ids, label) => {
    const onchange = ({ target }) => setLocked(ids, target.checked);
    const box = html("input", { type: "checkbox", "data-key": key, "aria-label": label, onchange });
    box.checked = ids.every((id) => store.locked.has(id));
    box.indeterminate = !box.checked && ids.some((id) => store.locked.has(id));
    return box;
  };
  const item = ({ id, called, words, part }) => {
    const onclick = () => {
      select(id);
      showPiece(id);
      openTab("selection");
    };
    const attributes = { "data-key": `piece ${id}`, "aria-current": id === store.selected, onclick };
    return html(
      "li",
      {},
      part ? "" : html("label", { class: "tick" }, tick(`lock ${id}`, [id], `Lock ${id}`)),
      html("button", attributes, html("b", {}, called ?? id), ` ${words}`),
    );
  };
  const section = ([group, pieces]) => {
    const ids = pieces.map(({ id }) => id);
    const all = pieces[0].part ? "" : tick(`all ${group}`, ids, `Lock all: ${group}`);
    return [html("h3", {}, html("label", { class: "tick" }, all, group)), html("ul", {}, ...pieces.map(item))];
  };
  refill(byId("piece-list"), grouped(pickable(), (piece) => piece.group).flatMap(section));
}

watch(["state", "preview", "gone"], drawVerdict);
watch(["state", "preview", "shown"], drawViolations);
watch(["state"], drawSteps);
watch(["state", "tab"], refreshReport);
watch(["shown"], drawReport);
watch(["state"], drawShelf);
watch(["state", "selected", "locked"], drawList);
