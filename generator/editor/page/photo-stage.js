// @ts-check
// A photo to zoom, tap and drag marks on, by finger, mouse or keyboard. Points are in the photo's pixels.

import { html, svg, withAttributes } from "./elements.js";
import { icon } from "./icons.js";

/** @import { Point } from "./perspective.js" */

const SLIP = 8; // pixels of the screen that a finger may move in a tap
const GRIP = 22;
const HOLD = 300; // ms after which a finger aims, and no longer pans
const MAGNIFIED = 3;
const MOST_ZOOM = 10;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {object} owner
 * @param {(point: Point) => void} owner.tap
 * @param {() => Point[]} owner.marks those that may be dragged, which changes them in place
 * @param {() => void} owner.lifted before a mark is moved
 * @param {() => void} owner.dropped
 * @param {(toScreen: (point: Point) => Point) => SVGElement[]} owner.overlay
 */
export function photoStage(owner) {
  const [image, closeUp] = [svg("image"), svg("image")];
  const [overlay, sight] = [svg("g"), svg("path", { class: "sight" })];
  const label = "Your photo. The arrow keys aim, with Shift faster, and Enter marks";
  const surface = svg(
    "svg",
    { class: "surface", tabindex: 0, role: "application", "aria-label": label },
    image,
    overlay,
    sight,
  );
  const loupe = svg("svg", { class: "loupe", viewBox: "-60 -60 120 120", "aria-hidden": "true" }, closeUp);
  loupe.append(svg("path", { d: "M-60 0h55M5 0h55M0-60v55M0 5v55" }));
  const zoomer = (name, words, factor) =>
    html("button", { class: "quiet", "aria-label": words, onclick: () => zoom(factor) }, icon(name));
  const buttons = [zoomer("minus", "Zoom out", 1 / 1.6), zoomer("plus", "Zoom in", 1.6)];
  const element = html("div", { class: "photo-stage" }, surface, loupe);

  let size = [1, 1];
  let framed = [0, 0, 1, 1]; // what is to be in sight: left, top, right and bottom
  let [magnified, centre, cursor] = [1, [0, 0], [0, 0]];
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {{start: Point, mode: string, mark?: Point, from?: Point, timer?: number} | null} */
  let gesture = null;

  const half = () => [element.clientWidth / 2, element.clientHeight / 2];
  const scale = () => magnified * Math.min(...half().map((room, n) => (2 * room - 32) / (framed[n + 2] - framed[n])));
  const toScreen = (point) => half().map((middle, n) => middle + (point[n] - centre[n]) * scale());
  const toPhoto = (point) => half().map((middle, n) => centre[n] + (point[n] - middle) / scale());
  const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const pointOf = ({ clientX, clientY }) => {
    const { left, top } = surface.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  function draw() {
    if (!element.clientWidth) return;
    centre = centre.map((value, n) => Math.min(Math.max(value, 0), size[n]));
    const [x, y] = toScreen([0, 0]);
    withAttributes(image, { x, y, width: size[0] * scale(), height: size[1] * scale() });
    overlay.replaceChildren(...owner.overlay(toScreen));
    sight.setAttribute("d", `M${toScreen(cursor)}m-16 0h12m8 0h12m-16-16v12m0 8v12`);
  }

  /** Shows a point enlarged, in the corner that the finger is not in. @param {Point | null} point */
  function enlarge(point) {
    loupe.classList.toggle("up", Boolean(point));
    if (!point) return;
    const times = MAGNIFIED * scale();
    withAttributes(closeUp, {
      x: -point[0] * times,
      y: -point[1] * times,
      width: size[0] * times,
      height: size[1] * times,
    });
    loupe.classList.toggle("right", toScreen(point)[0] < half()[0]);
  }

  function zoom(factor, about = half()) {
    const fixed = toPhoto(about);
    magnified = Math.min(Math.max(magnified * factor, 0.6), MOST_ZOOM);
    centre = half().map((middle, n) => fixed[n] - (about[n] - middle) / scale());
    draw();
  }

  function pan(from, to) {
    centre = centre.map((value, n) => value - (to[n] - from[n]) / scale());
    draw();
  }

  surface.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    surface.setPointerCapture(event.pointerId);
    const start = pointOf(event);
    fingers.set(event.pointerId, start);
    if (gesture?.mode === "drag") owner.dropped();
    const [mark] = owner.marks().sort((a, b) => apart(toScreen(a), start) - apart(toScreen(b), start));
    const gripped = mark && apart(toScreen(mark), start) <= GRIP ? { mark, from: toScreen(mark) } : {};
    const begun = { start, mode: fingers.size > 1 ? "pinch" : "tap", ...gripped };
    gesture = begun;
    setTimeout(() => {
      if (gesture !== begun || begun.mode !== "tap") return;
      if (!gesture.mark) begun.mode = "aim";
      enlarge(gesture.mark ?? toPhoto(start));
    }, HOLD);
  });

  surface.addEventListener("pointermove", (event) => {
    const [last, now] = [fingers.get(event.pointerId), pointOf(event)];
    if (!gesture || !last) return;
    const { start, mark, from } = gesture;
    if (gesture.mode === "tap" && apart(start, now) > SLIP) {
      gesture.mode = mark ? "drag" : "pan";
      if (mark) owner.lifted();
    }
    fingers.set(event.pointerId, now);
    const other = [...fingers.values()].find((finger) => finger !== now);
    if (other) zoom(apart(now, other) / Math.max(apart(last, other), 1), other);
    else if (gesture.mode === "pan") pan(last, now);
    else if (gesture.mode === "aim") enlarge(toPhoto(now));
    else if (gesture.mode === "drag" && mark && from) {
      mark.splice(0, 2, ...toPhoto(from.map((value, n) => value + now[n] - start[n])));
      enlarge(mark);
      draw();
    }
  });

  for (const name of ["pointerup", "pointercancel"]) {
    surface.addEventListener(name, (/** @type {any} */ event) => {
      if (!fingers.delete(event.pointerId) || !gesture || fingers.size) return;
      const { mode, start } = gesture;
      gesture = null;
      enlarge(null);
      if (mode === "drag") owner.dropped();
      else if (name === "pointerup" && ["tap", "aim"].includes(mode))
        owner.tap(toPhoto(mode === "tap" ? start : pointOf(event)));
    });
  }

  surface.addEventListener("keydown", (event) => {
    if (event.key in ARROWS) {
      cursor = cursor.map((value, n) => value + (ARROWS[event.key][n] * (event.shiftKey ? 24 : 2)) / scale());
      if (toScreen(cursor).some((value, n) => Math.abs(value - half()[n]) > half()[n])) centre = cursor;
      enlarge(cursor);
      draw();
    } else if (["Enter", " "].includes(event.key)) owner.tap([...cursor]);
    else return;
    event.preventDefault();
  });
  surface.addEventListener("blur", () => enlarge(null));
  surface.addEventListener("contextmenu", (event) => event.preventDefault()); // a held finger would open it
  surface.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, pointOf(event));
  });
  new ResizeObserver(draw).observe(element);

  /** Brings these points into sight, as large as they fit. @param {Point[]} points */
  function frame(points) {
    framed = [Math.min, Math.max].flatMap((end) => [0, 1].map((n) => end(...points.map((point) => point[n]))));
    [magnified, centre] = [1, [0, 1].map((n) => (framed[n] + framed[n + 2]) / 2)];
    draw();
  }

  /** @param {string} address @param {Point} pixels */
  function show(address, pixels) {
    for (const one of [image, closeUp]) one.setAttribute("href", address);
    [size, cursor] = [pixels, pixels.map((side) => side / 2)];
    frame([[0, 0], size]);
  }

  return { element, buttons, draw, frame, show };
}
