// @ts-check
// Building the table with a phone in hand: one step at a time, lit on the map. The words are the sheet's.

import { html, refill, setText, svg, withAttributes } from "./elements.js";
import { icon } from "./icons.js";
import { currentScreen, registerScreen, screenBar, showScreen } from "./screens.js";
import { ask, Refusal } from "./server.js";
import { store, watch } from "./store.js";

/** @import { BuildPage, BuildRow } from "./routes" */

const EDGES = { N: "north", E: "east", S: "south", W: "west" };
const DRAWING = { width: 210, height: 160 }; // mm
const MARGIN = 9; // mm round the board, for its rulers

let steps = /** @type {BuildPage[]} */ ([]);
let [index, picked] = [0, 0];
let pictures = /** @type {string[]} */ ([]); // the addresses of the map, without its ids and with them
let loaded = ""; // the table and view that the steps are of

const picture = svg("image", DRAWING);
const marks = svg("g");
const map = svg(
  "svg",
  { role: "img", "aria-label": "The map, with north at the top and this step lit" },
  picture,
  marks,
);
const progress = html("progress", { "aria-label": "Steps" });
const [count, title] = [html("p", { class: "soft" }), html("h2", { "aria-live": "polite" })];
const body = html("div", { class: "words" });
const text = html("div", { class: "scroll" }, count, title, body);
const previous = html("button", { class: "large", onclick: () => turnTo(index - 1) }, icon("back"), "Previous");
const next = html("button", {
  class: "large primary",
  onclick: () => (isLast() ? showScreen("table") : turnTo(index + 1)),
});
const panel = html("div", { class: "build-panel" }, progress, text, html("div", { class: "actions" }, previous, next));
const bar = screenBar("Build the table", () => showScreen("table"), "Back");
const element = html(
  "section",
  { id: "build-screen" },
  bar,
  html("div", { class: "building" }, html("div", { class: "build-map" }, map), panel),
);

const addressOf = (drawing) =>
  URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(drawing)], { type: "image/svg+xml" }));
const isLast = () => index >= steps.length - 1;
const isOnSquares = () => store.state?.table?.units === "sq";

function turnTo(wanted) {
  [index, picked] = [Math.max(0, Math.min(wanted, steps.length - 1)), 0];
  text.scrollTop = 0;
  draw();
}

function drawMap() {
  const step = steps[index];
  if (!step || !map.clientWidth) return marks.replaceChildren();
  const { left, top, right, bottom } = step.box;
  const [x, y, width, height] = [
    left - MARGIN,
    top - MARGIN / 2,
    right - left + 1.5 * MARGIN,
    bottom - top + 1.5 * MARGIN,
  ];
  picture.setAttribute("href", pictures[Number(step.rows.every((row) => !row.path))]);
  map.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  const pixel = Math.max(width / map.clientWidth, height / map.clientHeight);
  const label = (/** @type {number[]} */ [across, down], words, size, kind) => {
    const half = (words.length * size * pixel) / 3;
    const place = { x: Math.min(Math.max(across, x + half), x + width - half), y: down };
    return svg("text", { ...place, class: kind, "font-size": size * pixel, "stroke-width": 5 * pixel }, words);
  };
  const lit = step.lit + step.rows.map((row) => row.path).join("");
  // Each piece is its own hole in the veil, since pieces that are stacked would cancel out in one path.
  const holes = [step.lit, ...step.rows.map((row) => row.path)].map((d) => svg("path", { d, "fill-rule": "evenodd" }));
  const built = steps
    .slice(0, index)
    .flatMap(({ rows }) => rows.map(({ path }) => svg("path", { d: path, fill: "#999" })));
  const board = { x: left, y: top, width: right - left, height: bottom - top };
  const mask = svg("mask", { id: "build-veil" }, svg("rect", { ...board, fill: "#fff" }), ...built, ...holes);
  const outlines = step.rows.map((row, n) => svg("path", { d: row.path, class: n === picked ? "lit picked" : "lit" }));
  const veil = lit ? [svg("rect", { ...board, class: "veil", mask: "url(#build-veil)" })] : [];
  marks.replaceChildren(mask, ...veil, svg("path", { d: step.lit, class: "lit" }), ...outlines);
  const tape = step.rows[picked]?.tape ?? [];
  for (const { from, to } of tape) {
    marks.append(
      svg("path", { d: `M${from} ${to}`, class: "tape" }),
      svg("circle", { cx: to[0], cy: to[1], r: 4 * pixel }),
    );
  }
  step.rows.forEach(({ ids, path }, n) => {
    const box = outlines[n].getBBox();
    if (path)
      marks.append(
        label(
          [
            box.x + box.width / 2,
            box.y + box.height / 2 - (Math.min(box.width, box.height) < 24 * pixel ? 14 * pixel : 0),
          ],
          ids?.[0] ?? "",
          13,
          "id",
        ),
      );
  });
  for (const { from, to, words } of tape) {
    // At the edge, where the tape is hooked, and aside from a line too short to hold it.
    const aside =
      from[1] === to[1]
        ? [0, (to[1] > y + height / 2 ? -14 : 14) * pixel]
        : [(to[0] > x + width / 2 ? -32 : 32) * pixel, 0];
    marks.append(
      label(
        from.map((value, axis) => value + (to[axis] - value) * 0.3 + aside[axis]),
        words,
        16,
        "figure",
      ),
    );
  }
  marks.append(label([(left + right) / 2, top], "N", 14, "id"));
}

function drawRow(/** @type {BuildRow} */ { ids = [], what, where, tape = [], path }, n) {
  if (!ids.length) return what ? html("h3", {}, what) : html("p", {}, where);
  const figures = tape.slice(0, 2).map(({ words }) => words);
  const figure = (words) =>
    html(
      "span",
      { class: "figure" },
      html("b", {}, words.slice(2), html("small", {}, ` ${store.state?.table?.units}`)),
      `from the ${EDGES[words[0]]} edge`,
    );
  const rest = where
    .split(", ")
    .filter((part) => !figures.includes(part))
    .join(", ");
  const pick = () => {
    picked = n;
    draw();
  };
  const attributes = { class: "row", "data-key": n, "aria-current": `${n === picked && Boolean(path)}`, onclick: pick };
  return html(
    "button",
    attributes,
    html("span", {}, html("b", { class: "id" }, ids.join(", ")), ` ${what}`),
    ...(figures.length ? [html("span", { class: "figures" }, ...figures.map(figure))] : []),
    ...(rest ? [html("span", { class: isOnSquares() ? "square" : "where" }, rest)] : []),
  );
}

function draw() {
  const step = steps[index];
  withAttributes(progress, { max: steps.length || 1, value: index + 1 });
  setText(count, step ? `Step ${index + 1} of ${steps.length}` : "");
  setText(title, step?.title ?? "");
  setText(next, isLast() ? "Done" : "Next");
  previous.disabled = !index;
  const fetch = (step?.fetch ?? []).map(([what, number]) => html("li", {}, html("b", {}, `${number} × `), what));
  const check = html("button", { onclick: () => showScreen("photo") }, icon("camera"), "Check it with a photo");
  refill(body, [
    ...(fetch.length ? [html("div", { class: "fetch" }, html("h3", {}, "Fetch"), html("ul", {}, ...fetch))] : []),
    ...(step?.rows ?? []).map(drawRow),
    ...(step?.rows.some((row) => row.tape?.length)
      ? [html("p", { class: "soft" }, "Measure to the dot on the map. Tap a piece in the list to see its dot.")]
      : []),
    ...(step && isLast() && !isOnSquares() ? [check] : []),
  ]);
  drawMap();
}

/** Follows the table and the view. What the last view showed is gone before the next is asked for. */
async function load() {
  const now = [store.state?.tableKey, store.state?.revision, store.view].join();
  if (now === loaded) return;
  [loaded, steps] = [now, []];
  pictures.forEach((address) => URL.revokeObjectURL(address));
  picture.removeAttribute("href");
  if (currentScreen() !== "build" || !store.state?.table) loaded = "";
  draw();
  if (!loaded) return;
  try {
    const answer = await ask("build");
    if (now !== loaded) return;
    // The drawing's own ids are too small for a phone, and would lie under those of the lit pieces.
    const drawing = new DOMParser().parseFromString(answer.map, "image/svg+xml");
    const lettered = addressOf(drawing);
    drawing.querySelectorAll(".id, .leader, .caption").forEach((part) => part.remove());
    pictures = [addressOf(drawing), lettered];
    steps = answer.steps;
    turnTo(index);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (now === loaded) loaded = "";
    setText(title, error.message);
  }
}

document.addEventListener("keydown", ({ key, altKey }) => {
  if (currentScreen() !== "build" || altKey) return;
  if (key === "ArrowRight" || key === "ArrowLeft") turnTo(index + (key === "ArrowRight" ? 1 : -1));
});
new ResizeObserver(drawMap).observe(map);
watch(["anotherTable"], () => (index = 0));
watch(["state"], load);
registerScreen("build", { element, onShow: load, canShow: () => store.state?.table });
