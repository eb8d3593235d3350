// @ts-check
// The screens, of which one shows at a time. Its name is the address's hash, so Back and a reload work.

import { html } from "./elements.js";
import { icon } from "./icons.js";
import { store } from "./store.js";

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(wish?: any) => unknown} [onShow] is given what `showScreen` was
 * @property {() => unknown} [onHide]
 * @property {() => unknown} [canShow] whether Back or a reload may lead to it now
 */

/** @type {Map<string, Screen>} */
const screens = new Map();
let shown = "";

export const currentScreen = () => shown;
export const isHost = () => store.state?.seat === "host";

/** An element that is not in the page yet is put there. @param {string} name @param {Screen} screen */
export function registerScreen(name, screen) {
  screens.set(name, screen);
  screen.element.classList.add("screen");
  screen.element.hidden = true;
  if (!screen.element.isConnected) document.body.append(screen.element);
}

/** @param {string} name @param {unknown} [wish] */
export function showScreen(name, wish) {
  if (location.hash !== `#${name}`) history[shown ? "pushState" : "replaceState"](null, "", `#${name}`);
  const [last, next] = [screens.get(shown), screens.get(name)];
  if (!next) throw new Error(`There is no screen "${name}".`);
  if (last !== next) {
    last?.onHide?.();
    if (last) last.element.hidden = true;
    [shown, document.body.dataset.screen, next.element.hidden] = [name, name, false];
    // The keyboard and a screen reader start again at the top.
    const top = next.element.querySelector("h1") ?? next.element;
    top.tabIndex = -1;
    top.focus({ preventScroll: true });
  }
  return next.onShow?.(wish);
}

/** Shows the screen that the address names, or else the first of `others` that can be shown. @param {string[]} others */
export function followAddress(others) {
  const canShow = (/** @type {string} */ name) => screens.has(name) && (screens.get(name)?.canShow ?? (() => true))();
  const name = [location.hash.slice(1), ...others].find(canShow) ?? "table";
  history.replaceState(null, "", `#${name}`);
  return showScreen(name);
}

/** The bar at the top of a screen, with the way back. @param {string} title @param {() => unknown} back */
export function screenBar(title, back = () => showScreen("home"), backWords = "Home") {
  const button = html("button", { class: "quiet", onclick: () => back() }, icon("back"), backWords);
  return html("div", { class: "bar" }, button, html("h1", {}, title));
}

/**
 * Registers a screen of a bar and one column that scrolls.
 * @param {string} name @param {string} title @param {Omit<Screen, "element">} screen
 * @param {() => unknown} [back] @param {string} [backWords]
 */
export function registerPage(name, title, screen, back, backWords) {
  const [bar, column] = [screenBar(title, back, backWords), html("div", { class: "column" })];
  const element = html("section", { id: `${name}-screen` }, bar, html("div", { class: "scroll" }, column));
  registerScreen(name, { ...screen, element });
  return { element, column, title: /** @type {HTMLElement} */ (bar.querySelector("h1")) };
}
