// The dialog that shows each link of a shared editor, one at a time.

import { byId, capitalised, setOptions, setText, withAttributes } from "./elements.js";
import { complain } from "./notices.js";
import { ask, change } from "./server.js";

let links = [];

function draw() {
  const { link = "", code = ["", 1] } = links.find(({ view }) => view === byId("link-view").value) ?? {};
  const [path, side] = code;
  withAttributes(byId("link-code"), { viewBox: `0 0 ${side} ${side}` }).firstChild.setAttribute("d", path);
  setText(byId("link"), link);
}

byId("link-view").addEventListener("change", draw);
byId("end-sharing").addEventListener("click", () => change("end_sharing"));
byId("share").addEventListener("click", async () => {
  const answer = await ask("links").catch(({ message }) => complain(message));
  if (!answer) return;
  links = answer.links;
  const views = links.map(({ view }) => [view, capitalised(view)]);
  setOptions(byId("link-view"), [["", "Choose whose…"], ...views], "");
  draw();
  byId("sharing").showModal();
});
