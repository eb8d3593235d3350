// The fields of whatever is picked, or of the table. The server says which there are.

import { byId, grouped, html, refill } from "./elements.js";
import { change, looker } from "./server.js";
import { store, table, watch } from "./store.js";

const opened = new Set(); // the groups that are unfolded
let drawnFor = null;

/**
 * A labelled control. `use` gets its value as text, which for a tick is "yes" or nothing.
 * @param {{key: string, label: string, value: any, control?: string, options?: unknown[][], hint?: string, fixed?: boolean, secret?: boolean}} field
 */
export function control({ key, label, value, control: sort, options, hint, fixed, secret }, use) {
  const attributes = { "data-key": key, disabled: fixed ? "" : null, autocomplete: "off", placeholder: hint || null };
  if (secret) return html("label", { class: "wide" }, label, html("output", {}, value));
  if (sort === "tick") {
    const onchange = ({ target }) => use(target.checked ? "yes" : "");
    const box = html("input", { ...attributes, type: "checkbox", checked: value ? "" : null, onchange });
    return html("label", { class: label.length > 18 ? "tick wide" : "tick" }, box, label);
  }
  const tag = options?.length ? "select" : sort === "lines" ? "textarea" : "input";
  const choices = (options ?? []).map(([option, words]) => new Option(words, option));
  const input = html(tag, { ...attributes, "aria-label": label, onchange: () => use(input.value) }, ...choices);
  input.value = input.dataset.given = value;
  const isLong = tag === "textarea" || [label, hint ?? "", ...choices.map(({ text }) => text)].some(({ length }) => length > 20);
  return html("label", { class: isLong ? "wide" : null }, html("span", {}, label), input);
}

function group([name, fields], id) {
  const set = (key) => async (value) => {
    if (!(await change("set_field", { id, key, value }))) askFields({ id: store.selected });
  };
  const controls = html("div", { class: "fields" }, ...fields.map((field) => control(field, set(field.key))));
  if (!name) return controls;
  const ontoggle = ({ target }) => (target.open ? opened.add(name) : opened.delete(name));
  return html("details", { open: opened.has(name) ? "" : null, ontoggle }, html("summary", {}, name), controls);
}

const askFields = looker("fields", ({ fields }, { id }) => {
  if (id !== store.selected) return;
  const parts = grouped(fields, (field) => field.group).map((entry) => group(entry, id));
  // The field that is being typed in is left alone, so that another's step takes no words away.
  const typing = byId("fields").querySelector("input:not([type]):focus, textarea:focus");
  if (typing && typing.value !== typing.dataset.given && typing.dataset.entered !== typing.value) return;
  refill(byId("fields"), parts);
});

byId("fields").addEventListener("change", ({ target }) => (target.dataset.entered = target.value));

watch(["state", "selected"], () => {
  // Fields of another view must not linger, even for a moment.
  const subject = JSON.stringify([store.state?.tableKey, store.view, store.selected]);
  if (subject !== drawnFor) byId("fields").replaceChildren();
  drawnFor = subject;
  if (table()) askFields({ id: store.selected });
});
