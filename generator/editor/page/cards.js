// @ts-check
// Small maps, and the scenarios as cards.

import { grouped, html } from "./elements.js";
import { ask } from "./server.js";

/** @import { Picture, ScenarioCard } from "./routes" */

const MARGIN = 0.6; // mm round the part that is shown, for its rim

/** A drawing with no lettering, which could not be read at this size. @param {Picture} picture */
export function imageOf({ svg, bounds: [left, top, right, bottom] }) {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  for (const part of root.querySelectorAll("text, style, .plate, .leader")) part.remove();
  const [width, height] = [right - left + 2 * MARGIN, bottom - top + 2 * MARGIN];
  root.setAttribute("viewBox", [left - MARGIN, top - MARGIN, width, height].join(" "));
  root.setAttribute("width", `${width}mm`);
  root.setAttribute("height", `${height}mm`);
  const src = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(root)], { type: "image/svg+xml" }));
  return html("img", { src, alt: "", onload: () => URL.revokeObjectURL(src) });
}

/** @type {Map<string, Picture>} */
const drawn = new Map();
/** @type {Promise<unknown>} */
let lastAsked = Promise.resolve();

/**
 * A frame that gets a scenario's map once it is in sight. Maps are asked for one at a time, and none for a frame that
 * has left the screen, so that a click never waits behind them.
 * @param {ScenarioCard} scenario
 */
export function scenarioMap({ id, isOwn }) {
  const frame = html("span", { class: "small-map" });
  const fill = async () => {
    if (frame.firstChild || !frame.offsetParent) return;
    const picture = drawn.get(id) ?? (await ask("scenario_picture", { scenario: id }).catch(() => null));
    if (!picture) return;
    if (!isOwn) drawn.set(id, picture); // the file of one's own may change
    frame.append(imageOf(picture));
    watcher.disconnect();
  };
  const watcher = new IntersectionObserver((entries) => {
    if (entries.some(({ isIntersecting }) => isIntersecting)) lastAsked = lastAsked.then(fill);
  });
  watcher.observe(frame);
  return frame;
}

/** @param {ScenarioCard} scenario */
export const boardWords = ({ board, units }) => `${board.join(" × ")} ${units === "sq" ? "squares" : units}`;

/** A button with a picture, a name and some lines. @param {Node} picture @param {string[]} lines */
export function pictureCard(picture, [name, ...lines], onclick) {
  const words = html("span", { class: "words" }, html("b", {}, name), ...lines.map((line) => html("span", {}, line)));
  return html("button", { type: "button", class: "card picture-card", onclick }, picture, words);
}

/**
 * The scenarios, game by game, under a field that narrows them down.
 * @param {ScenarioCard[]} scenarios
 * @param {(scenario: ScenarioCard) => unknown} pick
 */
export function scenarioCards(scenarios, pick) {
  const card = (/** @type {ScenarioCard} */ scenario) => {
    const facts = `${scenario.roles.length} players${scenario.units === "sq" ? "" : ` · ${boardWords(scenario)}`}`;
    return pictureCard(scenarioMap(scenario), [scenario.name, scenario.summary ?? "", facts], () => pick(scenario));
  };
  const games = grouped(scenarios, ({ isOwn, game, credit }) => (isOwn ? `Your own, for ${game}` : credit));
  const parts = games.map(([game, own]) => ({ title: html("h2", {}, game), cards: own.map(card) }));
  const none = html("p", { role: "status" });
  const narrow = () => {
    const wanted = search.value.trim().toLowerCase();
    for (const { title, cards } of parts) {
      for (const one of cards) one.hidden = !`${title.textContent} ${one.textContent}`.toLowerCase().includes(wanted);
      title.hidden = cards.every((one) => one.hidden);
    }
    none.textContent = parts.every(({ title }) => title.hidden) ? "No scenario has those words." : "";
  };
  const search = html("input", { "aria-label": "Find a scenario", placeholder: "Find a scenario", oninput: narrow });
  return html("div", { class: "cards scenarios" }, search, ...parts.flatMap(({ title, cards }) => [title, ...cards]), none);
}
