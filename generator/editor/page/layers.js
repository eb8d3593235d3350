// The choice of picture: the plain map, shading over it, or the table in three dimensions in its place.

import { wholeView } from "./camera.js";
import { byId, capitalised, html, setOptions, withAttributes } from "./elements.js";
import { contentOf } from "./map.js";
import { looker } from "./server.js";
import { table, watch } from "./store.js";

const choice = byId("layer");

/** A line of a key: a sample of some `sort`, which the stylesheet draws, and what it means. */
export function keyEntry(sort, words, colour = null) {
  const sample = html("i", { class: sort });
  sample.style.setProperty("--colour", colour);
  return html("span", {}, sample, words);
}

const sightKey = () => [
  ...Object.entries(table().colours).map(([role, colour]) => keyEntry("seen", `${capitalised(role)} zone sees`, colour)),
  keyEntry("seen", "Both see", "#96877d"),
  keyEntry("", "Hidden"),
  keyEntry("lane", "Longest lane"),
  html("span", {}, "☆ Best view"),
];

function show({ drawing, words = "", overTheMap } = {}) {
  const [shading, picture] = [byId("shading"), byId("picture")];
  for (const holder of [shading, picture]) holder.replaceChildren();
  byId("map").classList.toggle("pictured", Boolean(drawing) && !overTheMap);
  byId("layer-key").hidden = !words && !overTheMap;
  byId("layer-key").replaceChildren(...(overTheMap ? sightKey() : [words]));
  if (drawing) (overTheMap ? shading : picture).append(contentOf(drawing));
  if (!isPictured()) return;
  const { x, y, width, height } = picture.firstChild.getBBox();
  withAttributes(picture, { ...wholeView(), viewBox: [x - 2, y - 2, width + 4, height + 4] });
}

export const isPictured = () => byId("map").classList.contains("pictured");

/** Puts the map back in the place of a picture, for something that is to be seen on it. */
export function showMap() {
  if (!isPictured()) return;
  choice.value = "";
  show();
}

const askLayer = looker("layer", (answer, { name }) => name === choice.value && show(answer));

function refresh() {
  const layers = [["", "Map"], ...(table()?.layers ?? [])];
  choice.hidden = layers.length < 2;
  setOptions(choice, layers, layers.some(([name]) => name === choice.value) ? choice.value : "");
  if (choice.value) askLayer({ name: choice.value });
  else show();
}

choice.addEventListener("change", () => {
  show({ words: "Drawing…" });
  refresh();
});
watch(["state"], refresh);
// A picture of another view must not linger, even for a moment.
watch(["anotherView"], () => show());
