// The panels that take turns. On a narrow screen, the rules are one of them.

import { byId } from "./elements.js";
import { update } from "./store.js";

const narrow = matchMedia("(max-width: 900px)");
const tabs = [...document.querySelectorAll("[role=tab]")];

export const isNarrow = () => narrow.matches;
export const isOpen = (name) => byId(name).classList.contains("open");

export function openTab(name) {
  if (isOpen(name) || (!isNarrow() && byId(`${name}-tab`).classList.contains("narrow"))) return;
  for (const tab of tabs) {
    const panel = byId(tab.getAttribute("aria-controls"));
    tab.setAttribute("aria-selected", panel.id === name);
    tab.tabIndex = panel.id === name ? 0 : -1;
    panel.classList.toggle("open", panel.id === name);
  }
  update({ tab: name });
}

for (const tab of tabs) {
  tab.addEventListener("click", () => openTab(tab.getAttribute("aria-controls")));
  tab.addEventListener("keydown", ({ key }) => {
    const [step, shown] = [{ ArrowLeft: -1, ArrowRight: 1 }[key], tabs.filter((other) => other.offsetParent)];
    const next = step && shown.at((shown.indexOf(tab) + step) % shown.length);
    if (!next) return;
    next.click();
    next.focus();
  });
}

byId("verdict").addEventListener("click", () => openTab("rules"));
narrow.addEventListener("change", () => isOpen("rules") && openTab("selection"));
openTab("selection");
