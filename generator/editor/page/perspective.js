// Straightening a picture of a flat rectangle, given where its four corners are.

/** The corners in clockwise order on the screen, so that no way of placing them mirrors or twists the picture. */
export function clockwise(corners) {
  const [x, y] = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
  const bearing = (corner) => Math.atan2(corner[1] - y, corner[0] - x);
  return [...corners].sort((a, b) => bearing(a) - bearing(b));
}

/** Whether clockwise corners could be those of a rectangle, seen from anywhere. */
export function isConvex(corners) {
  return corners.every(([x, y], n) => {
    const [[x1, y1], [x2, y2]] = [corners[(n + 1) % 4], corners[(n + 2) % 4]];
    return (x1 - x) * (y2 - y1) - (y1 - y) * (x2 - x1) > 1e-3;
  });
}

/** The projection that takes the unit square's top left, top right, bottom right and bottom left to the corners. */
function projection([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [sumX, sumY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (sumX * (y3 - y2) - (x3 - x2) * sumY) / determinant;
  const h = ((x1 - x2) * sumY - sumX * (y1 - y2)) / determinant;
  return [x1 - x0 + g * x1, x3 - x0 + h * x3, x0, y1 - y0 + g * y1, y3 - y0 + h * y3, y0, g, h];
}

/** `photo` is ImageData, and `corners` are shares of its width and height, north-west first and then clockwise. */
export function straightened(photo, corners, width, height) {
  const [a, b, c, d, e, f, g, h] = projection(corners.map(([x, y]) => [x * photo.width, y * photo.height]));
  const result = new ImageData(width, height);
  const [from, to, row] = [photo.data, result.data, photo.width * 4];
  for (let down = 0, at = 0; down < height; down++) {
    for (let across = 0; across < width; across++, at += 4) {
      const u = (across + 0.5) / width;
      const v = (down + 0.5) / height;
      const depth = g * u + h * v + 1;
      const x = (a * u + b * v + c) / depth - 0.5;
      const y = (d * u + e * v + f) / depth - 0.5;
      if (!(x >= 0 && y >= 0 && x < photo.width - 1 && y < photo.height - 1)) continue;
      const right = x % 1;
      const below = y % 1;
      for (let channel = 0, n = Math.floor(y) * row + Math.floor(x) * 4; channel < 4; channel++, n++) {
        const upper = from[n] + (from[n + 4] - from[n]) * right;
        const lower = from[n + row] + (from[n + row + 4] - from[n + row]) * right;
        to[at + channel] = upper + (lower - upper) * below;
      }
    }
  }
  return result;
}
