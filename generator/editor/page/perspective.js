// @ts-check
// The camera that took a photo, worked out from the table's four corners (a homography, and a pinhole's focal length).

/** @typedef {number[]} Point */

const USUAL_LENS = 0.75; // the focal length of a phone's camera, as a share of the picture's longer side
const LENSES = Array.from({ length: 61 }, (_, n) => USUAL_LENS * 1.03 ** (n - 20));
const ODD_LENS = 1e-3; // what it costs to believe in another lens, where the picture cannot tell

/** The corners in clockwise order on the screen, so that no order of tapping mirrors or twists the table. */
export function clockwise(/** @type {Point[]} */ corners) {
  const [x, y] = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
  const bearing = (corner) => Math.atan2(corner[1] - y, corner[0] - x);
  return [...corners].sort((a, b) => bearing(a) - bearing(b));
}

/** How sharply each corner of a ring turns, as a sine: all are positive if it is convex and clockwise. */
function turns(/** @type {Point[]} */ ring) {
  return ring.map(([x, y], n) => {
    const [[x1, y1], [x2, y2]] = [ring[(n + 1) % ring.length], ring[(n + 2) % ring.length]];
    return ((x1 - x) * (y2 - y1) - (y1 - y) * (x2 - x1)) / Math.hypot(x1 - x, y1 - y) / Math.hypot(x2 - x1, y2 - y1);
  });
}

/** Whether four points could be the corners of a rectangle, seen from anywhere that is of use. */
export const couldBeTable = (corners) => corners.length === 4 && turns(clockwise(corners)).every((turn) => turn > 0.1);

/** Whether a point is within the parallelogram that has these three corners, the second between the others. */
export function isInBox(point, corners) {
  const [[x, y], [[ax, ay], [bx, by], [cx, cy]]] = [point, corners];
  const area = (ax - bx) * (cy - by) - (ay - by) * (cx - bx);
  const shares = [(x - bx) * (cy - by) - (y - by) * (cx - bx), (ax - bx) * (y - by) - (ay - by) * (x - bx)];
  return shares.every((share) => share / area >= 0 && share / area <= 1);
}

/** The columns that take east, north and 1 on the table to the photo. The corners run clockwise from north-west. */
function homography(corners, size) {
  const [[[x0, y0], [x1, y1], [x2, y2], [x3, y3]], [width, height]] = [corners, size];
  const [sumX, sumY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (sumX * (y3 - y2) - (x3 - x2) * sumY) / determinant;
  const h = ((x1 - x2) * sumY - sumX * (y1 - y2)) / determinant;
  const east = [x1 - x0 + g * x1, y1 - y0 + g * y1, g].map((part) => part / width);
  const north = [x3 - x0 + h * x3, y3 - y0 + h * y3, h].map((part) => -part / height);
  return [east, north, [x3 * (1 + h), y3 * (1 + h), 1 + h]];
}

/** The lens through which east and north are most nearly square and equal, and the column for height that it gives. */
function fitLens(columns, photoSize) {
  const [[east, north], [across, down]] = [columns, photoSize];
  const fits = LENSES.map((lens) => {
    const focal = lens * Math.max(across, down);
    const [a, b] = [east, north].map(([x, y, z]) => [(x - (z * across) / 2) / focal, (y - (z * down) / 2) / focal, z]);
    const [lengthA, lengthB] = [Math.hypot(...a), Math.hypot(...b)];
    const skew = (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) / lengthA / lengthB;
    const cross = (i, j) => (a[i] * b[j] - a[j] * b[i]) / Math.sqrt(lengthA * lengthB);
    const [x, y, z] = [cross(1, 2), cross(2, 0), cross(0, 1)];
    const misfit = skew ** 2 + Math.log(lengthA / lengthB) ** 2 + ODD_LENS * Math.log(lens / USUAL_LENS) ** 2;
    return { misfit, up: [x * focal + (z * across) / 2, y * focal + (z * down) / 2, z] };
  });
  return fits.reduce((best, fit) => (fit.misfit < best.misfit ? fit : best));
}

/**
 * The camera for a table of this `size`. Its long sides are those that fit best, or with `swapped` the others,
 * and north is the farther one. `misfit` is small if a table of that shape can look so.
 * @param {Point[]} corners @param {Point} size @param {Point} photoSize @param {boolean} swapped
 */
export function cameraFor(corners, size, photoSize, swapped) {
  const ring = clockwise(corners);
  const ways = [0, 1].map((first) => {
    const top = (n) => ring[n][1] + ring[(n + 1) % 4][1];
    const start = top(first) <= top(first + 2) ? first : first + 2;
    const columns = homography([...ring.slice(start), ...ring.slice(0, start)], size);
    return { columns, ...fitLens(columns, photoSize) };
  });
  const { columns, up, misfit } = ways.sort((a, b) => a.misfit - b.misfit)[Number(swapped)];
  const [east, north, origin] = columns;
  return {
    misfit,
    /** Where a point so high above the table is in the photo. @returns {Point} */
    toPhoto(/** @type {Point} */ [x, y], height = 0) {
      const [u, v, depth] = origin.map((part, n) => part + east[n] * x + north[n] * y + up[n] * height);
      return [u / depth, v / depth];
    },
    /** What a point of the photo is above, if it is so high above the table. @returns {Point} */
    toTable(/** @type {Point} */ point, height = 0) {
      const start = origin.map((part, n) => part + up[n] * height);
      const [[a, b, c], [d, e, f]] = [0, 1].map((n) => [east, north, start].map((col) => col[n] - point[n] * col[2]));
      return [(b * f - c * e) / (a * e - b * d), (c * d - a * f) / (a * e - b * d)];
    },
  };
}
