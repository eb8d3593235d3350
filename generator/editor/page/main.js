// Starting up.

import "./build.js";
import "./files.js";
import "./home.js";
import "./keys.js";
import "./layers.js";
import "./names.js";
import "./panels.js";
import "./photo.js";
import "./sharing.js";
import "./toolbar.js";
import { byId } from "./elements.js";
import { complain } from "./notices.js";
import { followAddress, registerScreen } from "./screens.js";
import { change, isBusy, keepInTouch } from "./server.js";
import { store, table, watch } from "./store.js";

for (const button of document.querySelectorAll("[data-closes]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}

window.addEventListener("beforeunload", (event) => {
  if (store.state?.unsaved || (isBusy() && table())) event.preventDefault();
});

watch(["state"], () => store.state.draftTrouble && store.state.unsaved && complain(store.state.draftTrouble));

registerScreen("table", { element: byId("table-screen"), canShow: table });
await change("state", {}, { words: "Loading…" });
followAddress(["table", "home"]);
window.addEventListener("popstate", () => followAddress(["home", "table"]));
keepInTouch();
// Whoever comes back from another window, or wakes their phone, should not look at an old table.
window.addEventListener("focus", keepInTouch);
document.addEventListener("visibilitychange", keepInTouch);
