// @ts-check
// Line drawings for buttons, each a path in a square of 24 units.

import { svg } from "./elements.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  check: "M5 13l4 4L19 7",
  close: "M6 6l12 12M18 6L6 18",
  dice: "M4 4h16v16H4zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  folder: "M3 6h6l2 2h10v11H3z",
  home: "M3 11l9-8 9 8M6 9v11h4v-6h4v6h4V9",
  minus: "M5 12h14",
  next: "M9 5l7 7-7 7",
  people: "M9 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6M3 20c0-8 12-8 12 0M16 5a3 3 0 0 1 0 6M18 14c2 1 3 3 3 6",
  plus: "M5 12h14M12 5v14",
  terrain: "M2 20h20M4 20V9h7v11M11 20V4h9v16M7.5 13v.01M15.5 8v.01M15.5 12v.01",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
};

/** A button with no words beside its icon needs an `aria-label`. @param {keyof typeof PATHS} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
