// The dialog in which the table's corners are marked on a photo.

import { byId, html, setText } from "./elements.js";
import { clockwise, isConvex, straightened } from "./perspective.js";

const NAMES = [
  ["NW", "North-west"],
  ["NE", "North-east"],
  ["SE", "South-east"],
  ["SW", "South-west"],
];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const GLIMPSE = 200; // pixels
const MAGNIFIED = 4;
const BEYOND = 22; // pixels of the screen by which a corner may lie outside the picture

const dialog = byId("cornering");
const canvas = byId("corner-photo");
let marking = null; // {photo, corners, turns, aspect, use}

/** North-west first, once the picture has had so many quarter turns clockwise. */
export function inOrder({ corners, turns }) {
  const ring = clockwise(corners);
  return ring.map((_, n) => ring[(n + 4 - (turns % 4)) % 4]);
}

/** Onto a canvas whose longer side is `size`. */
export function drawStraightened(target, marked, aspect, size) {
  [target.width, target.height] = [Math.ceil(size * Math.min(aspect, 1)), Math.ceil(size / Math.max(aspect, 1))];
  target.getContext("2d").putImageData(straightened(marked.photo, inOrder(marked), target.width, target.height), 0, 0);
}

function drawCloseUp([x, y]) {
  const { width, height } = byId("close-up");
  const pen = byId("close-up").getContext("2d");
  const scale = (MAGNIFIED * canvas.clientWidth) / canvas.width;
  pen.fillStyle = "#1c2733";
  pen.fillRect(0, 0, width, height);
  const [across, down] = [canvas.width * scale, canvas.height * scale];
  pen.drawImage(canvas, width / 2 - x * across, height / 2 - y * down, across, down);
  pen.fillStyle = "#ffd75e";
  pen.fillRect(width / 2 - 0.5, 0, 1, height);
  pen.fillRect(0, height / 2 - 0.5, width, 1);
}

function draw(index = 0) {
  const ordered = inOrder(marking);
  marking.corners.forEach((corner, n) => {
    const [short, long] = NAMES[ordered.indexOf(corner)];
    Object.assign(handles[n].style, { left: `${corner[0] * 100}%`, top: `${corner[1] * 100}%` });
    handles[n].setAttribute("aria-label", `${long} corner. The arrow keys move it`);
    setText(handles[n].firstChild, short);
  });
  byId("corner-lines").setAttribute("points", ordered.join(" "));
  const usable = isConvex(ordered);
  byId("straighten").disabled = !usable;
  setText(byId("corner-trouble"), usable ? "" : "These cannot be the corners of a table. Put one ring on each corner.");
  if (usable) drawStraightened(byId("glimpse"), marking, marking.aspect, GLIMPSE);
  drawCloseUp(marking.corners[index]);
}

function shift(index, from, pixels) {
  const { width, height } = canvas.getBoundingClientRect();
  marking.corners[index] = [width, height].map((size, axis) =>
    Math.min(Math.max(from[axis] + pixels[axis] / size, -BEYOND / size), 1 + BEYOND / size),
  );
  draw(index);
}

const handles = NAMES.map((_, index) => {
  let grip = null;
  const listeners = {
    onpointerdown(event) {
      event.currentTarget.setPointerCapture(event.pointerId);
      grip = { from: marking.corners[index], x: event.clientX, y: event.clientY };
    },
    onpointermove: (event) => grip && shift(index, grip.from, [event.clientX - grip.x, event.clientY - grip.y]),
    onlostpointercapture: () => (grip = null),
    onfocus: () => drawCloseUp(marking.corners[index]),
    onkeydown(event) {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      shift(
        index,
        marking.corners[index],
        ARROWS[event.key].map((way) => way * (event.shiftKey ? 10 : 1)),
      );
    },
  };
  return html("button", listeners, html("span"));
});
byId("corner-picture").append(...handles);

/** `use` gets the photo with its corners and turns, unless the dialog is cancelled. */
export function markCorners({ photo, corners, turns }, aspect, use) {
  marking = { photo, corners: [...corners], turns, aspect, use };
  [canvas.width, canvas.height] = [photo.width, photo.height];
  canvas.getContext("2d").putImageData(photo, 0, 0);
  dialog.showModal();
  draw();
}

byId("corner-turn").addEventListener("click", () => {
  marking.turns += 1;
  draw();
});
byId("straighten").addEventListener("click", () => {
  dialog.close();
  marking.use(marking);
});
