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
const CLOSE_UP = 0.45; // of the board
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

/** Pales the map, less for what is built already, and not at all for this step. */
function drawVeil(/** @type {BuildPage} */ { box, rows, lit }, /** @type {BuildRow[]} */ built) {
  const board = { x: box.left, y: box.top, width: box.right - box.left, height: box.bottom - box.top };
  // Each piece is its own hole, since pieces that are stacked would cancel out in one path.
  const holes = [lit, ...rows.map((row) => row.path)]
    .filter(Boolean)
    .map((d) => svg("path", { d, "fill-rule": "evenodd" }));
  const thinner = built.map(({ path }) => svg("path", { d: path, fill: "#999" }));
  const mask = svg("mask", { id: "build-veil" }, svg("rect", { ...board, fill: "#fff" }), ...thinner, ...holes);
  return holes.length ? [mask, svg("rect", { ...board, class: "veil", mask: "url(#build-veil)" })] : [];
}

/** The whole board, to measure from its edges. A piece that is set against others is shown from near. */
function viewOf(/** @type {BuildPage} */ { box, rows }, /** @type {DOMRect} */ piece) {
  const [width, height] = [box.right - box.left + 1.5 * MARGIN, box.bottom - box.top + 1.5 * MARGIN];
  const [x, y] = [box.left - MARGIN, box.top - MARGIN / 2];
  if (!rows[picked]?.path || rows[picked].tape?.length || isOnSquares()) return [x, y, width, height];
  const share = Math.min(1, Math.max(CLOSE_UP, (1.5 * piece.width) / width, (1.5 * piece.height) / height));
  const about = (middle, start, side) =>
    Math.min(Math.max(middle - (share * side) / 2, start), start + (1 - share) * side);
  return [
    about(piece.x + piece.width / 2, x, width),
    about(piece.y + piece.height / 2, y, height),
    share * width,
    share * height,
  ];
}

function drawMap() {
  const step = steps[index];
  if (!step || !map.clientWidth) return marks.replaceChildren();
  const built = steps.slice(0, index).flatMap(({ rows }) => rows);
  const { where = "", tape = [] } = step.rows[picked] ?? {};
  const hosts = built.filter(({ ids }) => where.split(/[ ,']/).includes(ids?.[0] ?? " "));
  const named = [...step.rows, ...hosts];
  const kindOf = (n) => (n === picked ? "lit picked" : n < step.rows.length ? "lit" : "host");
  const outlines = named.map((row, n) => svg("path", { d: row.path, class: kindOf(n) }));
  marks.replaceChildren(...drawVeil(step, built), svg("path", { d: step.lit, class: "lit" }), ...outlines);
  const [x, y, width, height] = viewOf(step, outlines[picked]?.getBBox());
  picture.setAttribute("href", pictures[Number(step.rows.every((row) => !row.path))]);
  map.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);

  const pixel = Math.max(width / map.clientWidth, height / map.clientHeight);
  const write = (across, down, words, size, kind) =>
    marks.append(
      svg("text", { x: across, y: down, class: kind, "font-size": size * pixel, "stroke-width": 5 * pixel }, words),
    );
  named.forEach(({ ids, path }, n) => {
    const box = outlines[n].getBBox();
    const isSmall = Math.max(box.width, box.height) < 24 * pixel;
    // In a crowd of small pieces, only the one in hand is named.
    if (!path || (isSmall && n !== picked && step.rows.length > 6)) return;
    write(box.x + box.width / 2, isSmall ? box.y - 9 * pixel : box.y + box.height / 2, ids?.[0] ?? "", 13, "id");
  });
  if (!isOnSquares()) write(x + width - 40 * pixel, Math.max(y + 10 * pixel, step.box.top), "↑ North", 13, "id");
  for (const { from, to, words } of tape) {
    const line = svg("path", { d: `M${from} ${to}`, class: "tape" });
    marks.append(line, svg("circle", { cx: to[0], cy: to[1], r: 4 * pixel }));
    if (line.getTotalLength() < 36 * pixel) continue; // its figure would hide the piece
    const [across, down] = from.map((value, axis) => (value + to[axis]) / 2);
    if (from[1] === to[1]) write(across, down + (down > y + height / 2 ? -14 : 14) * pixel, words, 16, "figure");
    else write(across + (across > x + width / 2 ? -32 : 32) * pixel, down, words, 16, "figure");
  }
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
      ? [html("p", { class: "soft" }, "Measure to the dot on the map. Tap a piece in the list to find it.")]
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
    drawing.querySelectorAll("text:not(.ruler), .leader").forEach((part) => part.remove());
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
