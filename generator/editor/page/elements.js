// Making elements. Text only ever goes in as text, since ids and names come from users' files.

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

export function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined) element.setAttribute(name, value);
  }
  return element;
}

function filled(element, attributes, children) {
  withAttributes(element, attributes).append(...children);
  return element;
}

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes?: object, ...children: (Node | string)[]) => HTMLElementTagNameMap[Tag]} */
export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

/** @type {<Tag extends keyof SVGElementTagNameMap>(tag: Tag, attributes?: object, ...children: (Node | string)[]) => SVGElementTagNameMap[Tag]} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replaces the children, and keeps the keyboard's focus on the one with the same `data-key`. */
export function refill(parent, children) {
  const key = parent.contains(document.activeElement) ? document.activeElement.dataset.key : undefined;
  parent.replaceChildren(...children);
  if (key === undefined) return;
  [...parent.querySelectorAll("[data-key]")].find((child) => child.dataset.key === key)?.focus({ preventScroll: true });
}

/** A live region speaks whenever its text is set, even to the same words. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

const isOption = (option, key, words) => option.value === key && option.textContent === words;

export function setOptions(select, pairs, value) {
  const same = pairs.length === select.length && pairs.every(([key, words], n) => isOption(select[n], key, words));
  if (!same) select.replaceChildren(...pairs.map(([key, words]) => new Option(words, key)));
  select.value = value;
}

export function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups];
}

export const capitalised = (word) => word.charAt(0).toUpperCase() + word.slice(1).replaceAll("-", " ");
