// The photo under the map. Nothing here talks to the server.

import { drawStraightened, markCorners } from "./corners.js";
import { byId, html, setOptions, withAttributes } from "./elements.js";
import { complain, tell } from "./notices.js";
import { table, watch } from "./store.js";

const LONGEST = 2400; // pixels: a phone's photo is shrunk to this, which still shows a fortieth of an inch
const STRAIGHTENED = 1600;
const FIRST_CORNERS = [
  [0.15, 0.15],
  [0.85, 0.15],
  [0.85, 0.85],
  [0.15, 0.85],
];

const image = byId("photo");
let marked = null; // {photo, corners, turns}
let layings = 0;

const box = () => (table().frames[byId("photo-floor").value] ?? table().frames[0]).box;
const aspect = () => box()[2] / box()[3];

async function pixelsOf(file) {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  const pen = html("canvas", { width, height }).getContext("2d");
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return pen.getImageData(0, 0, width, height);
}

async function open(file) {
  const photo = await pixelsOf(file).catch(() => null);
  if (!photo) return complain(`${file.name} cannot be read as a picture. Choose a JPEG or PNG file.`);
  complain("");
  markCorners({ photo, corners: FIRST_CORNERS, turns: 0 }, aspect(), (newly) => {
    lay(newly);
    tell("Now drag each piece onto its base in the photo.");
  });
}

async function lay(newly) {
  const laying = ++layings;
  marked = newly;
  let picture = null;
  if (marked) {
    const canvas = html("canvas");
    drawStraightened(canvas, marked, aspect(), STRAIGHTENED);
    picture = await new Promise((resolve) => canvas.toBlob(resolve));
  }
  if (laying !== layings) return;
  URL.revokeObjectURL(image.getAttribute("href") ?? "");
  if (picture) image.setAttribute("href", URL.createObjectURL(picture));
  else image.removeAttribute("href");
  draw();
}

function draw() {
  byId("choose-photo").disabled = !table();
  byId("photo-controls").hidden = !marked || !table();
  byId("photo-hint").hidden = Boolean(marked);
  byId("map").classList.toggle("tracing", Boolean(marked));
  if (!table()) return;
  const floors = table().frames.map(({ name }, n) => [`${n}`, name]);
  byId("photo-floor-field").hidden = floors.length < 2;
  setOptions(byId("photo-floor"), floors, byId("photo-floor").value in floors ? byId("photo-floor").value : "0");
  const [x, y, width, height] = marked ? box() : [0, 0, 0, 0];
  withAttributes(image, { x, y, width, height, opacity: byId("photo-opacity").value / 100 });
}

byId("choose-photo").addEventListener("click", () => byId("photo-file").click());
byId("photo-file").addEventListener("change", ({ target }) => {
  if (target.files.length) open(target.files[0]);
  target.value = "";
});
byId("photo-opacity").addEventListener("input", draw);
byId("photo-floor").addEventListener("change", draw);
byId("photo-turn").addEventListener("click", () => lay({ ...marked, turns: marked.turns + 1 }));
byId("photo-corners").addEventListener("click", () => markCorners(marked, aspect(), lay));
byId("photo-remove").addEventListener("click", () => lay(null).then(() => byId("choose-photo").focus()));

// Left to the browser, a photo that is dropped on the page would take its place.
window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener("drop", (event) => {
  event.preventDefault();
  const [file] = event.dataTransfer.files;
  if (!file || !table() || document.querySelector("dialog[open]")) return;
  byId("tracing-tab").click();
  open(file);
});

watch(["state"], draw);
watch(["anotherTable"], () => lay(null));
