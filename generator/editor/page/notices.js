// What the page tells the user: news, trouble, and that it is busy.

import { byId, setText } from "./elements.js";

const trouble = byId("trouble");
let fading;

trouble.querySelector("button").addEventListener("click", () => complain(""));

export function tell(text) {
  clearTimeout(fading);
  byId("news").textContent = text;
  fading = setTimeout(() => setText(byId("news"), ""), 3000 + 50 * text.length);
}

/** It stays until it is closed, or something else has worked. */
export function complain(text) {
  trouble.hidden = !text;
  trouble.querySelector("p").textContent = text;
}

/** Options for `change` that put a refusal in a dialog, and not behind it. */
export function troubleIn(id) {
  setText(byId(id), "");
  return { onRefusal: ({ message }) => setText(byId(id), message) };
}

export function showWork(text) {
  setText(byId("working"), text);
  document.body.classList.toggle("working", Boolean(text));
}

/** For those who cannot see the map. */
export function speak(text) {
  setText(byId("spoken"), text);
}
