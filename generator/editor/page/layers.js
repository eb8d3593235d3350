// The choice of picture: the plain map, shading over it, or the table in three dimensions in its place.

import { wholeView } from "./camera.js";
import { byId, setOptions, setText, withAttributes } from "./elements.js";
import { contentOf } from "./map.js";
import { looker } from "./server.js";
import { table, watch } from "./store.js";

const choice = byId("layer");

function show({ drawing, words = "", overTheMap } = {}) {
  const [shading, picture] = [byId("shading"), byId("picture")];
  for (const holder of [shading, picture]) holder.replaceChildren();
  byId("map").classList.toggle("pictured", Boolean(drawing) && !overTheMap);
  byId("layer-key").hidden = !words;
  setText(byId("layer-key"), words);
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
