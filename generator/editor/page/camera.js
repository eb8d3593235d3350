// Which part of the drawing is on the screen.

import { byId, setOptions } from "./elements.js";
import { update } from "./store.js";
import { isNarrow } from "./tabs.js";

const MOST_ZOOM = 12;
const MARGIN = 2; // mm of the drawing
const RULERS = 9; // mm round a floor

const map = byId("map");
let whole = { x: 0, y: 0, width: 210, height: 160 };
let all = whole; // with every floor, of which `whole` may be one
let floors = [];
let zoom = 1;
let centre = [105, 80];

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** The size of a pixel of the screen on the drawing. */
export function pixel() {
  const { width, height } = map.getBoundingClientRect();
  return Math.max(whole.width / Math.max(width, 1), whole.height / Math.max(height, 1)) / zoom;
}

export const middleOfView = () => centre;
export const wholeView = () => whole;

export function pointOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(map.getScreenCTM().inverse());
  return [x, y];
}

function aim() {
  const [width, height] = [whole.width / zoom, whole.height / zoom];
  centre = [
    clamp(centre[0], whole.x + width / 2, whole.x + whole.width - width / 2),
    clamp(centre[1], whole.y + height / 2, whole.y + whole.height - height / 2),
  ];
  map.setAttribute("viewBox", `${centre[0] - width / 2} ${centre[1] - height / 2} ${width} ${height}`);
  map.style.setProperty("--pixel", `${pixel()}px`);
  update({ camera: true });
}

/** A narrow screen starts on the ground floor, since all floors side by side would be too small. */
export function frame({ x, y, width, height }, frames) {
  all = { x: x - MARGIN, y: y - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
  floors = frames.length > 1 ? frames : [];
  byId("floor-shown").hidden = !floors.length;
  setOptions(byId("floor-shown"), [["-1", "All floors"], ...floors.map(({ name }, index) => [`${index}`, name])]);
  showFloor(isNarrow() ? floors.findIndex(({ floor }) => floor === 0) : -1);
}

function showFloor(index) {
  const [x, y, width, height] = floors[index]?.box ?? [];
  const margin = RULERS + MARGIN;
  whole = floors[index] ? { x: x - RULERS, y: y - RULERS, width: width + margin, height: height + margin } : all;
  byId("floor-shown").value = index;
  zoom = 1;
  aim();
}

/** The point `about` stays where it is on the screen. A factor of 0 shows the whole. */
export function zoomBy(factor, about = centre) {
  const before = zoom;
  zoom = clamp(zoom * factor, 1, MOST_ZOOM);
  centre = centre.map((value, axis) => about[axis] + ((value - about[axis]) * before) / zoom);
  aim();
}

export function pan(rightPixels, downPixels) {
  centre = [centre[0] - rightPixels * pixel(), centre[1] - downPixels * pixel()];
  aim();
}

/** Fills the screen with a box of the drawing and a rim round it. */
export function zoomTo({ x, y, width, height }) {
  const middle = [x + width / 2, y + height / 2];
  bringIntoView(middle);
  const screen = map.getBoundingClientRect();
  const wanted = Math.max((width + 2 * RULERS) / screen.width, (height + 2 * RULERS) / screen.height);
  [zoom, centre] = [clamp((zoom * pixel()) / wanted, 1, MOST_ZOOM), middle];
  aim();
}

export function bringIntoView([x, y]) {
  const holds = ([left, top, across, down]) => x >= left && y >= top && x <= left + across && y <= top + down;
  const floor = floors.findIndex(({ box }) => holds(box));
  if (whole !== all && floor !== Number(byId("floor-shown").value)) showFloor(floor);
  const { width, height } = map.getBoundingClientRect();
  if (Math.abs(x - centre[0]) < 0.48 * width * pixel() && Math.abs(y - centre[1]) < 0.48 * height * pixel()) return;
  centre = [x, y];
  aim();
}

new ResizeObserver(aim).observe(byId("stage"));
byId("floor-shown").addEventListener("change", ({ target }) => showFloor(Number(target.value)));
byId("zoom-in").addEventListener("click", () => zoomBy(1.5));
byId("zoom-out").addEventListener("click", () => zoomBy(1 / 1.5));
byId("zoom-fit").addEventListener("click", () => zoomBy(0));
map.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    zoomBy(Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -100, 100) / 400), pointOf(event));
  },
  { passive: false },
);
