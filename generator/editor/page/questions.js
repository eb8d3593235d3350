// @ts-check
// The controls of the forms. Each reads and writes one key of a plain object of answers, as text.

import { capitalised, html, setOptions } from "./elements.js";
import { icon } from "./icons.js";

/** @import { ScenarioCard } from "./routes" */
/** @typedef {Record<string, string>} Answers */

const BOARDS = ["30x22in", "44x30in", "36x36in", "48x48in", "60x44in", "72x48in", "90x60cm", "120x90cm"];
const OTHER = "other";
export const TICKED = "yes";
export const OWN_KIT = "own";

const labelled = (words, control) => html("label", { class: "question" }, html("span", {}, words), control);

/** @param {Answers} answers @param {string} key */
export function typed(answers, key, words, attributes = {}) {
  const oninput = () => (answers[key] = input.value);
  const input = html("input", { name: key, autocomplete: "off", value: answers[key] ?? "", oninput, ...attributes });
  return labelled(words, input);
}

/** An answer that is not on offer becomes the first that is. @param {Answers} answers @param {string[][]} options */
function settle(answers, key, options) {
  if (!options.some(([value]) => value === answers[key])) answers[key] = options[0][0];
}

/** @param {Answers} answers @param {string} key @param {string[][]} options */
export function menu(answers, key, words, options) {
  settle(answers, key, options);
  const select = html("select", { name: key, onchange: () => (answers[key] = select.value) });
  setOptions(select, options, answers[key]);
  return labelled(words, select);
}

/** A few options, all in sight. @param {Answers} answers @param {string} key @param {string[][]} options */
export function chips(answers, key, words, options) {
  settle(answers, key, options);
  const chip = ([value, name]) => {
    const [checked, onchange] = [value === answers[key] ? "" : null, () => (answers[key] = value)];
    return html("label", {}, html("input", { type: "radio", name: key, value, checked, onchange }), name);
  };
  const all = html("div", { class: "chips" }, ...options.map(([value, name]) => chip([value, name])));
  return html("fieldset", { class: "question" }, html("legend", {}, words), all);
}

/** @param {Answers} answers @param {string} key */
export function tick(answers, key, words) {
  const onchange = () => (answers[key] = box.checked ? TICKED : "");
  const box = html("input", { type: "checkbox", name: key, checked: answers[key] ? "" : null, onchange });
  return html("label", { class: "tick" }, box, words);
}

/** A number between two buttons. A blank stands for `usual`. @param {Answers} answers @param {string} key */
export function counter(answers, key, words, { usual = 1, least = 1, placeholder = `${usual}` } = {}) {
  const [value, oninput] = [answers[key] ?? "", () => (answers[key] = input.value)];
  const attributes = { name: key, "aria-label": words, inputmode: "numeric", autocomplete: "off" };
  const input = html("input", { ...attributes, value, placeholder, oninput });
  const button = (step) => {
    const onclick = () => {
      const now = Number.parseInt(input.value);
      answers[key] = input.value = `${Math.max((Number.isNaN(now) ? usual : now) + step, least)}`;
      input.dispatchEvent(new Event("change", { bubbles: true }));
    };
    const label = `${words}: one ${step > 0 ? "more" : "fewer"}`;
    return html("button", { type: "button", "aria-label": label, onclick }, icon(step > 0 ? "plus" : "minus"));
  };
  const row = html("div", { class: "stepper" }, button(-1), input, button(1));
  return html("div", { class: "question" }, html("span", { "aria-hidden": "true" }, words), row);
}

/** The common sizes of table, or one that is typed. @param {Answers} answers @param {string} usual @param {string} units */
export function boardQuestion(answers, usual, units) {
  const common = units === "sq" ? [] : BOARDS.map((size) => [size, size.replace(/(\d+)x(\d+)/, "$1 × $2 ")]);
  const sizes = menu(answers, "size", "Board size", [["", usual], ...common, [OTHER, "Another size…"]]);
  const other = typed(answers, "board", `Length × width (${units === "sq" ? "squares" : "in or cm"})`, {
    placeholder: units === "sq" ? "20x14" : "40x28 in",
  });
  const showOther = () => (other.hidden = answers.size !== OTHER);
  showOther();
  return html("div", { class: "pair", onchange: showOther }, sizes, other);
}

/** @param {Answers} answers */
export const boardOf = ({ size, board }) => (size === OTHER ? (board ?? "") : (size ?? ""));

/** @param {ScenarioCard} scenario */
export const kitsOf = ({ kits }) => kits.map((id) => [id, `${capitalised(id)} kit`]);

export const AMOUNTS = [["light", "Sparse"], ["normal", "Normal"], ["dense", "Crowded"]];
export const UNITS = [["", "As the game does"], ["in", "Inches"], ["cm", "Centimetres"]];
export const PAPERS = [["a4", "A4"], ["letter", "Letter"], ["a3", "A3"]];
export const usualPaper = () => (/-(US|CA|MX|PH|CL|CO)$/.test(navigator.language) ? "letter" : "a4");

/** What is folded away. @param {Node[]} questions */
export const folded = (words, questions, open = false) =>
  html("details", { open: open ? "" : null }, html("summary", {}, words), html("div", { class: "pair" }, ...questions));
