// @ts-check
// The home screen.

import { html } from "./elements.js";
import { registerScreen } from "./screens.js";
import { openStarting } from "./starting.js";
import { store } from "./store.js";

const element = html("section", {}, html("button", { onclick: () => openStarting() }, "Make a table"));
registerScreen("home", { element, canShow: () => store.state?.seat === "host" });
