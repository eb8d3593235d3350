// @ts-check
// What is drawn over the photo: the table's edges, the zones, the pieces, and the distances that the server measured.

import { svg } from "./elements.js";

/** @import { PhotoVerdict } from "./routes" */
/** @import { Point, cameraFor } from "./perspective.js" */

const [LETTER, LINE] = [8, 15]; // pixels
const between = (a, b, share = 0.5) => a.map((value, n) => value + (b[n] - value) * share);

/** A line with a pale rim, which shows on any ground. */
const line = (d, attributes) => [svg("path", { d, class: "rim" }), svg("path", { d, ...attributes })];

/** Writes labels in order, each within the screen and clear of those before. One with no room near its place is left out. */
function write(labels, room) {
  const taken = [];
  return labels.flatMap(({ at: [across, down], words, kind }) => {
    const half = (words.length * LETTER) / 2 + 2;
    const isOutOfSight = Math.abs(across - room / 2) > room / 2 + 4 * LINE;
    const x = isOutOfSight ? across : Math.min(Math.max(across, half), room - half);
    const isClear = (y) =>
      taken.every((other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.y - y) >= LINE);
    const y = [0, 1, -1, 2].map((lines) => down + lines * LINE).find(isClear);
    if (y === undefined) return [];
    taken.push({ x, y, half });
    return [svg("text", { x, y, class: kind }, words)];
  });
}

/** The points that were tapped, on the screen. @param {Point[]} points */
export const drawTaps = (points, kind, fill) =>
  points.map(([cx, cy]) => svg("circle", { cx, cy, r: kind === "corner" ? 9 : 3, class: kind, fill }));

/**
 * @param {PhotoVerdict} verdict
 * @param {ReturnType<typeof cameraFor>} camera
 * @param {{foot: number, top: number}[]} heights of each of its pieces
 * @param {(point: Point) => Point} toScreen
 * @param {boolean} judged whether to draw the zones and distances too
 * @param {number} room the width of the screen
 */
export function drawVerdict(verdict, camera, heights, toScreen, judged, room) {
  const at = (point, height = 0) => toScreen(camera.toPhoto(point, height));
  const path = (lines, height = 0) =>
    lines.map((run) => `M${run.map((point) => at(point, height)).join(" ")}`).join("");
  const [width, depth] = verdict.size;
  const ring = [
    [0, depth],
    [width, depth],
    [width, 0],
    [0, 0],
    [0, depth],
  ];
  const middle = [width / 2, depth / 2];
  const drawn = [...line(path([ring]), { class: "edge" })];
  const compass = [..."NESW"].map((letter, n) => ({
    at: at(between(middle, between(ring[n], ring[n + 1]), 1.1)),
    words: judged ? letter : verdict.sides[n % 2],
    kind: "compass",
  }));
  const labels = [];
  const faults = judged ? verdict.faults : [];

  if (judged) {
    drawn.push(
      ...verdict.zones.map(({ lines, colour }) => svg("path", { d: path(lines), class: "zone", fill: colour })),
    );
    for (const { lines, colour } of verdict.bands) drawn.push(...line(path(lines), { class: "band", stroke: colour }));
    drawn.push(
      ...line(
        path(
          [
            [-0.4, 0],
            [0, -0.4],
          ].map(([x, y]) => [1, -1].map((s) => [middle[0] + s * x, middle[1] + s * y])),
        ),
        { class: "edge" },
      ),
    );
  }
  verdict.pieces.forEach(({ lines, colour, words: id }, n) => {
    const { foot, top } = heights[n] ?? { foot: 0, top: 0 };
    const grade = faults.find((fault) => fault.pieces[0] === id)?.grade ?? "";
    if (top > foot) {
      const posts = lines[0].map((corner) => `M${at(corner, foot)} ${at(corner, top)}`).join("");
      drawn.push(svg("path", { d: path(lines, foot) + posts, class: "foot" }));
    }
    drawn.push(...line(path(lines, top), { class: `piece ${grade}`, stroke: colour || "#1b2026", "data-id": id }));
    const [x, y] = lines[0].map((point) => at(point, top)).reduce((a, b) => (b[1] < a[1] ? b : a));
    const isNamed = faults.some((fault) => fault.pieces.includes(id));
    if (isNamed) labels.push({ at: [x, y - 10], words: id, kind: "id" });
  });
  for (const { grade, span, figures, move } of faults) {
    if (span.length) {
      drawn.push(...line(path([span]), { class: `span ${grade}` }));
      const [x, y] = between(at(span[0]), at(span[1]));
      labels.push({ at: [x, y + LINE], words: figures, kind: `figure ${grade}` });
    }
    if (move.length && grade === "error") {
      const [from, to] = move.map((point) => at(point));
      const way = Math.atan2(to[1] - from[1], to[0] - from[0]);
      const [left, right] = [0.5, -0.5].map((turn) => [
        to[0] - 9 * Math.cos(way + turn),
        to[1] - 9 * Math.sin(way + turn),
      ]);
      drawn.push(...line(`M${from} ${to}M${left} ${to} ${right}`, { class: "move" }));
    }
  }
  const bands = (judged ? verdict.bands : []).map(({ lines: [run], words }) => ({
    at: at(run[run.length >> 2]),
    words,
    kind: "id",
  }));
  return [...drawn, ...write([...labels, ...compass, ...bands], room)];
}
