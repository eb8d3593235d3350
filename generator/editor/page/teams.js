// @ts-check
// The user's own teams, a card for each.

import { html } from "./elements.js";
import { icon } from "./icons.js";
import { menu, typed } from "./questions.js";

/** @import { Belongings, Owned, OwnTeam, PickedTeam } from "./routes" */

/**
 * @param {Belongings & {owned: Required<Owned>}} shelf
 * @param {(notes?: string) => void} keep
 * @param {(use: (picked: PickedTeam) => void) => Node} fileButton
 */
export function teamCards({ owned: { teams }, teamColumns }, keep, fileButton) {
  const element = html("div", { class: "questions", id: "own-teams", tabindex: -1 });
  const changed = (notes = "") => {
    draw();
    element.focus({ preventScroll: true });
    keep(notes);
  };
  const button = (/** @type {Parameters<typeof icon>[0]} */ picture, words, action, attributes = {}) => {
    const onclick = () => {
      action();
      changed();
    };
    return html("button", { onclick, ...attributes }, icon(picture), words);
  };

  /** @param {Record<string, string>[]} rows */
  const modelRows = (rows) =>
    rows.map((row, index) => {
      const cells = teamColumns.map(({ key, label, hint, options }) =>
        options?.length ? menu(row, key, label, options) : typed(row, key, label, { placeholder: hint }),
      );
      const remove = button("trash", "", () => rows.splice(index, 1), { class: "quiet", "aria-label": `Remove ${row.name}` });
      return html("li", { class: "team-row" }, ...cells, remove);
    });

  /** @param {OwnTeam} team @param {number} index */
  function teamCard(team, index) {
    const rows = (team.rows ??= []);
    const add = teamColumns.length ? [button("plus", "Add a model", () => rows.push({ name: `Model ${rows.length + 1}` }))] : [];
    const remove = button("trash", "Remove the team", () => teams.splice(index, 1));
    const name = typed(/** @type {any} */ (team), "name", "Team");
    return html("div", { class: "card questions" }, name, html("ul", {}, ...modelRows(rows)), html("p", { class: "buttons" }, ...add, remove));
  }

  function draw() {
    const rank = teamColumns.find(({ key }) => key === "rank")?.options?.[1]?.[0]; // the highest
    const newTeam = () => teams.push({ name: `My team${teams.length ? ` ${teams.length + 1}` : ""}`, rows: [{ name: "Model 1", ...(rank && { rank }) }] });
    const read = fileButton(({ team, notes }) => {
      teams.push(team);
      changed(notes.join(" "));
    });
    const add = teamColumns.length ? [button("plus", "Add a team", newTeam)] : [];
    const hint = html("p", { class: "soft" }, "When you make a table, give your team a side. The other can be plain models.");
    element.replaceChildren(hint, ...teams.map(teamCard), html("p", { class: "buttons" }, ...add, read));
  }

  draw();
  return element;
}
