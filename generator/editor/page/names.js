// Labels that can be read on a small screen, in place of those that the drawing has.

import { pixel, wholeView } from "./camera.js";
import { byId, svg } from "./elements.js";
import { outlineOf } from "./map.js";
import { store, table, watch } from "./store.js";
import { isNarrow } from "./tabs.js";

const SMALLEST_TYPE = 11; // pixels
const [LETTER_WIDTH, LINE_HEIGHT] = [8, 12]; // pixels
const MINOR_WIDTH = 6.4;
const MINOR = "text:not(.caption, .height, .square)";

const overlap = (a, b) => Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth && Math.abs(a.y - b.y) < a.half + b.half;

/** Small pieces choose first. An id with no room is left out until the map is zoomed or its piece is picked. */
function draw() {
  const unit = pixel();
  const drawn = new Map(table()?.pieces.filter((piece) => piece.path).map((piece) => [piece.id, piece]));
  const labels = [...byId("drawing").querySelectorAll("text.label")].filter((label) => drawn.has(label.textContent));
  const sizes = labels.map((label) => label.getAttribute("font-size") / unit).sort((a, b) => a - b);
  const small = sizes[Math.floor(sizes.length / 2)] < SMALLEST_TYPE && isNarrow();
  byId("map").classList.toggle("small", small);
  const pieces = small ? [...new Set(labels.map((label) => drawn.get(label.textContent)))] : [];
  const boxes = new Map([...(small ? drawn.values() : [])].map((piece) => [piece, outlineOf(piece.id).getBBox()]));
  const rank = (piece) => (piece.id === store.selected ? 0 : boxes.get(piece).width * boxes.get(piece).height);
  const names = [];
  for (const piece of pieces.sort((a, b) => rank(a) - rank(b))) {
    const { width, height } = boxes.get(piece);
    const [halfWidth, half] = [(piece.id.length * LETTER_WIDTH * unit) / 2, (LINE_HEIGHT * unit) / 2];
    const [across, down] = piece.round ? [width / 2 + halfWidth, height / 2 + half] : [2 * halfWidth, 2 * half];
    const beside = [
      [0, -down],
      [0, down],
      [across, 0],
      [-across, 0],
    ];
    // Beside a round piece, so that its colour and its value still show.
    const spot = (piece.round ? [...beside, [0, 0]] : [[0, 0], ...beside])
      .map(([east, south]) => ({ x: piece.middle[0] + east, y: piece.middle[1] + south, halfWidth, half }))
      .find((box) => !names.some((name) => overlap(name, box)) && !coversAnother(box, piece, boxes) && isWhole(box));
    if (spot) names.push({ ...spot, id: piece.id });
  }
  const others = small ? [...byId("drawing").querySelectorAll(MINOR)].filter((text) => !labels.includes(text)) : [];
  const taken = [...names];
  const order = (text) => [".ruler", ".band-label", ".floor"].findIndex((last) => text.matches(last));
  const minor = others.sort((a, b) => order(a) - order(b)).flatMap((text) => enlarged(text, taken, unit));
  byId("names").replaceChildren(...minor, ...names.map(({ x, y, id }) => svg("text", { x, y }, id)));
}

/** Another of the drawing's labels, where it has room, or else the number that it starts with. */
function enlarged(text, taken, unit) {
  const { x, y, width, height } = text.getBBox();
  const middle = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(text.transform.baseVal.consolidate()?.matrix);
  for (const words of [text.textContent, ...(text.textContent.match(/^\d+(?= )/) ?? [])]) {
    const halfWidth = ((words.length * MINOR_WIDTH + 4) * unit) / 2;
    const box = { x: middle.x, y: middle.y, halfWidth, half: (LINE_HEIGHT * unit) / 2 };
    if (taken.some((other) => overlap(other, box)) || (words.length > 3 && !isWhole(box))) continue;
    taken.push(box);
    return [svg("text", { x: box.x, y: box.y, class: "minor" }, words)];
  }
  return [];
}

function coversAnother(box, piece, boxes) {
  const core = ({ middle: [x, y] }, { width }) => ({ x, y, halfWidth: width / 3, half: width / 3 });
  const isOver = (other) => other !== piece && (other.round || other.layer > piece.layer);
  return [...boxes].some(([other, bounds]) => isOver(other) && overlap(box, core(other, bounds)));
}

/** Whether an id is clear of the drawing's edges, where it would be cut off. */
function isWhole({ x, y, halfWidth, half }) {
  const all = wholeView();
  return x - halfWidth > all.x && x + halfWidth < all.x + all.width && y - half > all.y && y + half < all.y + all.height;
}

watch(["state", "camera", "selected"], draw);
