// @ts-check
// Checking a real table: the scenario, a photo, taps on it, and the verdict. The photo stays in the browser.

import { grouped, html, refill, setText } from "./elements.js";
import { icon } from "./icons.js";
import { cameraFor, couldBeTable, isInBox } from "./perspective.js";
import { drawTaps, drawVerdict } from "./photo-overlay.js";
import { photoStage } from "./photo-stage.js";
import { currentScreen, registerScreen, screenBar, showScreen } from "./screens.js";
import { ask, Refusal } from "./server.js";
import { store } from "./store.js";

/** @import { PhotoStep, PhotoVerdict } from "./routes" */
/** @import { Point } from "./perspective.js" */

const TITLE = "Check a real table";
const LONGEST = 2400; // pixels: a phone's photo is shrunk to this, which still shows a fortieth of an inch
const CORNERS = -1; // the step before those of the scenario
const BEYOND = 3; // inches from the table at which a tap cannot mean a piece
const POOR_FIT = 0.02;
const HOW = {
  round: "Tap the middle of each base, where it stands.",
  box: "Tap three corners of the top, going round it.",
  walls: "At the ground, tap the end of one wall, the outer angle, then the end of the other.",
};

/** Everything that Undo brings back. */
const blank = () => ({
  step: CORNERS,
  swapped: false,
  corners: /** @type {Point[]} */ ([]),
  taps: /** @type {Point[][]} */ ([]),
  heights: /** @type {number[]} */ ([]),
});
let work = blank();
let past = /** @type {(typeof work)[]} */ ([]);
let scenario = { id: "", name: "" };
let board = "";
let photo = /** @type {{address: string, size: Point} | null} */ (null);
let verdict = /** @type {PhotoVerdict | null} */ (null);
let asked = 0;
let answered = 0;
let underWay = /** @type {unknown} */ (null);
let cameFromHome = false;

const leave = () => showScreen(store.state?.seat === "host" && (cameFromHome || !store.state.table) ? "home" : "table");
const steps = () => verdict?.steps ?? [];
const tapsAt = (n) => (work.taps[n] ??= []);
const tapsEach = (/** @type {PhotoStep} */ step) => (step.shape === "round" ? 1 : 3);
const countAt = (n) => Math.floor(tapsAt(n).length / tapsEach(steps()[n]));
const heightAt = (n) => work.heights[n] ?? steps()[n].height;
const isJudged = () => work.step === steps().length;
/** A verdict is shown only if it answers the last question. */
const isCurrent = () => asked === answered;
const stepNames = () => steps().map((step) => step.name);
/** The rings would hide the models of the verdict. */
const cornerRings = () => (isJudged() ? [] : work.corners);
const camera = () =>
  verdict && photo && couldBeTable(work.corners)
    ? cameraFor(work.corners, verdict.size, photo.size, work.swapped)
    : null;

/** The taps on the table. One on a roof is that much above the ground, so it leans away from the camera. */
function onTable() {
  const lens = camera();
  const roofs = [];
  const heights = [];
  const taps = steps().map((step, n) =>
    Array.from({ length: lens ? countAt(n) : 0 }, (_, piece) => {
      const tapped = tapsAt(n).slice(piece * tapsEach(step), (piece + 1) * tapsEach(step));
      const standing = (foot) => tapped.map((point) => lens?.toTable(point, foot + heightAt(n)) ?? point);
      const middle = (points) => [0, 1].map((axis) => (points[0][axis] + points.at(-1)[axis]) / 2);
      const mayBeUp = step.shape === "round" || step.stacks;
      const foot = (mayBeUp && roofs.findLast((roof) => isInBox(middle(standing(roof.top)), roof.corners))?.top) || 0;
      if (step.shape === "box") roofs.push({ corners: standing(foot), top: foot + heightAt(n) });
      heights.push({ foot, top: foot + heightAt(n) });
      return standing(foot);
    }).flat(),
  );
  return { taps, heights };
}

// The three parts of the screen, of which one shows.

const trouble = html("p", { class: "wrong", role: "alert" });
const cards = html("div", { class: "column" }, html("p", {}, "Loading the scenarios…"));
const choosing = html("div", { class: "scroll" }, cards);

const sizeField = html("input", { id: "photo-size", autocomplete: "off", onchange: () => setBoard(sizeField.value) });
const picker = (attributes) => {
  const input = html("input", { type: "file", accept: "image/*", hidden: "", ...attributes });
  input.addEventListener("change", async () => {
    if (input.files?.length) await openPhoto(input.files[0]);
    input.value = "";
  });
  return input;
};
const shot = picker({ capture: "environment" });
const file = picker({ id: "photo-file" });
const button = (words, onclick, kind = "", ...before) =>
  html("button", { class: kind, onclick, "data-key": words }, ...before, words);
const takingTitle = html("h2", { tabindex: -1 });
const again = button("Carry on with the same photo", () => showPart(marking), "large");
const takingCard = html(
  "div",
  { class: "card taking" },
  takingTitle,
  html("label", {}, "The size of your table", sizeField),
  html("p", {}, "Hold the phone as high as you can, with all four corners of the table in the picture."),
  button("Take a photo", () => shot.click(), "large primary by-touch", icon("camera")),
  button("Choose a photo", () => file.click(), "large choose", icon("folder")),
  again,
  button("Another scenario", () => showPart(choosing), "quiet", icon("back")),
  html("p", { class: "soft" }, "The photo stays on this device, and a table that is open stays as it is."),
  shot,
  file,
);
const taking = html("div", { class: "scroll" }, html("div", { class: "column" }, takingCard));

const stage = photoStage({
  tap,
  marks: () => [...cornerRings(), ...work.taps.flat()],
  lifted: remember,
  dropped: judge,
  overlay(toScreen) {
    const lens = camera();
    return [
      ...(lens && verdict
        ? drawVerdict(verdict, lens, onTable().heights, toScreen, isJudged() && isCurrent(), stage.element.clientWidth)
        : []),
      ...drawTaps(cornerRings().map(toScreen), "corner", "none"),
      ...steps().flatMap((step, n) => drawTaps(tapsAt(n).map(toScreen), "tap", step.colour ?? "#ffd75e")),
    ];
  },
});
const chips = html("nav", { "aria-label": "Steps" });
const panelWords = html("div", { class: "words" });
const actions = html("div", { class: "actions" });
const heading = html("h2", { "aria-live": "polite" });
const panelText = html("div", { class: "scroll" }, heading, panelWords);
const marking = html(
  "div",
  { class: "marking" },
  stage.element,
  html("div", { class: "photo-panel" }, chips, panelText, actions),
);

const bar = screenBar(TITLE, stepBack, "Back");
const retake = html(
  "button",
  { class: "quiet", onclick: () => showPart(taking) },
  icon("camera"),
  html("span", {}, "New photo"),
);
const tools = html("div", { class: "tools" }, ...stage.buttons, retake);
bar.append(tools);
const element = html("section", { id: "photo-screen" }, bar, choosing, taking, marking);

function showPart(part) {
  for (const one of [choosing, taking, marking]) one.hidden = one !== part;
  tools.hidden = part !== marking;
  again.hidden = !photo;
  setText(bar.children[1], part === marking ? scenario.name : TITLE);
  setText(trouble, "");
  part.querySelector("h2")?.after(trouble);
  if (part === taking) takingTitle.focus();
  if (part !== marking) return;
  draw();
  stage.element.querySelector("svg")?.focus({ preventScroll: true });
}

/** Resolves to whether the server took it. */
async function judge() {
  const question = ++asked;
  draw();
  await underWay;
  if (question !== asked) return true; // quick taps are asked about together
  try {
    const asking = ask("photo", { scenario: scenario.id, board, taps: /** @type {any} */ (onTable().taps) });
    underWay = asking.catch(() => null);
    const answer = await asking;
    if (question === asked) {
      verdict = answer;
      answered = question;
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (question === asked) setText(trouble, error.message);
    return false;
  }
  draw();
  return true;
}

async function listScenarios() {
  const card = (one) =>
    html(
      "button",
      { class: "card", onclick: () => choose(one) },
      html("b", {}, one.name),
      html("span", { class: "soft" }, one.summary),
    );
  const scenarios = await ask("photo_scenarios").catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    setText(trouble, error.message);
    return [];
  });
  const games = grouped(scenarios, (one) => one.game);
  cards.replaceChildren(
    html("h2", {}, "Which scenario is on the table?"),
    ...(choosing.hidden ? [] : [trouble]),
    ...games.map(([game, some]) =>
      html("section", {}, html("h3", {}, game), html("div", { class: "scenarios" }, ...some.map(card))),
    ),
  );
}

/** Forgets the taps on pieces, and all that Undo would bring back. */
function startAgain(corners) {
  work = { ...blank(), corners };
  past = [];
}

async function choose({ id, name }) {
  if (id !== scenario.id) {
    scenario = { id, name };
    board = "";
    verdict = null;
    startAgain(work.corners);
  }
  if (!(await judge())) return;
  sizeField.value = verdict?.sides.join(" x ") ?? "";
  setText(takingTitle, name);
  showPart(taking);
}

/** A size that cannot be read is not kept, and a size may change what the scenario asks for. */
async function setBoard(typed) {
  const before = board;
  const namesBefore = stepNames().join();
  board = typed;
  setText(trouble, "");
  if (!(await judge())) board = before;
  else if (stepNames().join() !== namesBefore) startAgain(work.corners);
  sizeField.value = verdict?.sides.join(" x ") ?? "";
  const refusal = trouble.textContent ?? "";
  await judge();
  setText(trouble, refusal);
}

async function openPhoto(chosen) {
  const bitmap = await createImageBitmap(chosen).catch(() => null);
  if (!bitmap) return setText(trouble, `${chosen.name} cannot be read as a picture. Choose a JPEG or PNG file.`);
  const shrunk = Math.min(1, LONGEST / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * shrunk));
  const canvas = html("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  const picture = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.92));
  URL.revokeObjectURL(photo?.address ?? "");
  photo = { address: URL.createObjectURL(picture), size: [width, height] };
  startAgain([]);
  stage.show(photo.address, photo.size);
  showPart(marking);
  await judge();
}

// Marking.

function remember() {
  past.push(structuredClone(work));
  setText(trouble, "");
}

function undo() {
  const wasFramed = work.step !== CORNERS;
  work = past.pop() ?? work;
  setText(trouble, "");
  if (wasFramed && work.step === CORNERS && photo) stage.frame([[0, 0], photo.size]);
  judge();
}

function goTo(step) {
  if (work.step === CORNERS) stage.frame(work.corners);
  if (step === CORNERS && photo) stage.frame([[0, 0], photo.size]);
  // A piece of which only some corners were tapped is no piece.
  steps().forEach((one, n) => tapsAt(n).splice(countAt(n) * tapsEach(one)));
  work.step = step;
  panelText.scrollTop = 0;
}

function jumpTo(step) {
  remember();
  goTo(step);
  judge();
}

function stepBack() {
  if (!choosing.hidden) return leave();
  if (!taking.hidden) return showPart(choosing);
  if (work.step === CORNERS) return showPart(taking);
  jumpTo(work.step - 1);
}

function tap(/** @type {Point} */ point) {
  const n = work.step;
  const lens = camera();
  if (isJudged() || (n === CORNERS && work.corners.length === 4)) return;
  const isOff = lens
    ?.toTable(point, heightAt(n))
    .some((value, axis) => value < -BEYOND || value > (verdict?.size[axis] ?? 0) + BEYOND);
  if (isOff) return setText(trouble, "That is off the table, so it was not marked.");
  remember();
  (n === CORNERS ? work.corners : tapsAt(n)).push(point);
  const isDone = n === CORNERS ? camera() : tapsAt(n).length === (steps()[n].count ?? 0) * tapsEach(steps()[n]);
  if (isDone) goTo(n + 1);
  judge();
}

const note = (text, kind = "soft") => html("p", { class: kind }, text);

function heightSlider(n) {
  const { height, name } = steps()[n];
  const range = { min: 0, max: 3 * height, step: 0.05, value: heightAt(n), "data-key": `height ${n}` };
  const slider = html("input", { type: "range", ...range });
  slider.addEventListener("change", () => {
    remember();
    work.heights[n] = slider.valueAsNumber;
    judge();
  });
  return html("label", { class: "soft height" }, `${name}: slide until the dashed outline meets its foot`, slider);
}

/** The sliders for the terrain that has been marked at these steps. */
const sliders = (...some) =>
  some.filter((n) => steps()[n]?.shape === "box" && steps()[n].height && countAt(n)).map(heightSlider);

function swapButton() {
  const swap = () => {
    remember();
    work.swapped = !work.swapped;
    judge();
  };
  return button("Swap the long and short sides", swap);
}

function shapeDoubts() {
  if (work.corners.length < 4) return [];
  const lens = camera();
  if (!lens) return [note("These cannot be a table's corners. Drag the rings, or undo.", "wrong")];
  const size = verdict?.sides.join(" by ");
  return lens.misfit > POOR_FIT
    ? [note(`This does not look like a table of ${size}. Check its corners and its size.`, "wrong")]
    : [];
}

function askingWords() {
  if (work.step === CORNERS) {
    const how = camera() ? "Drag a ring to correct it." : "In any order. Hold a finger down to aim with a magnifier.";
    return ["Tap the table's four corners", note(how, ""), ...(camera() ? [swapButton()] : [])];
  }
  const n = work.step;
  const step = steps()[n];
  const stack = step.stacks && step.shape === "round" ? " Tap a stack once for each piece in it." : "";
  const tally = step.count ? `${countAt(n)} of ${step.count}` : `${countAt(n)} marked`;
  const corner = step.shape === "round" ? "" : ` Now corner ${(tapsAt(n).length % 3) + 1} of 3.`;
  const more = sliders(countAt(n) ? n : n - 1);
  const tip = more.length || step.deploys ? [] : [note("Drag a mark to correct it. Pinch or scroll to zoom.")];
  const whose = step.deploys ? [note(`${step.deploys} The players settle who takes which role.`)] : [];
  return [`${step.name}: ${tally}`, note(HOW[step.shape] + stack + corner, ""), ...whose, ...more, ...tip];
}

/** The class and the words of the verdict's heading. */
function outcomeOf(faults, anyMarked, anySkipped) {
  if (faults.some((fault) => fault.grade === "error")) return ["error", "Not legal"];
  if (faults.some((fault) => fault.grade === "close")) return ["close", "Too close to call"];
  if (!anyMarked) return ["close", "Nothing is marked yet"];
  return anySkipped ? ["close", "No fault in what you marked"] : ["legal", "Legal, as far as a photo shows"];
}

function verdictWords(/** @type {PhotoVerdict} */ { faults, unjudged, notes, sides, pieces }) {
  const graded = (grade) => faults.filter((fault) => fault.grade === grade).map((fault) => fault.message);
  const list = (title, kind, items) =>
    items.length
      ? [html("h3", {}, title), html("ul", { class: kind }, ...items.map((item) => html("li", {}, item)))]
      : [];
  const skipped = steps().filter((step, n) => !countAt(n) && (step.count || step.shape === "round"));
  const marked = steps().flatMap((step, n) => (countAt(n) ? [`${step.name}: ${countAt(n)}`] : []));
  const [grade, title] = outcomeOf(faults, pieces.length > 0, skipped.length > 0);
  heading.className = grade;
  return [
    title,
    ...list("Put right", "error", graded("error")),
    ...list("Check with a tape", "close", graded("close")),
    ...list("Worth a look", "close", graded("warning")),
    note([`The table is ${sides.join(" by ")}`, ...marked, "N, E, S and W on the photo name its edges."].join(". ")),
    ...list("Not judged: see to these yourself", "plain", [
      ...skipped.map((step) => `${step.name}: not marked.`),
      ...unjudged.map((rule) => `Check that ${rule.replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase())}`),
      "Terrain that you were not asked to tap, models in reserve, and what the teams cost.",
    ]),
    ...sliders(...steps().keys()),
    ...notes.map((line) => note(line)),
  ];
}

/** The panel's heading, and then what stands under it. */
function panelContents(/** @type {PhotoVerdict} */ shown) {
  if (!isJudged()) return askingWords();
  if (!camera()) return ["No verdict"];
  return isCurrent() ? verdictWords(shown) : ["Checking…", ...sliders(...steps().keys())];
}

function stepChip(name, n) {
  const isDone = n === CORNERS ? camera() : n < steps().length && countAt(n);
  const chip = button(name, () => jumpTo(n), "quiet", ...(isDone ? [icon("check")] : []));
  chip.setAttribute("aria-current", n === work.step ? "step" : "false");
  chip.disabled = n !== CORNERS && !camera();
  return chip;
}

function onwardButton() {
  if (isJudged()) return button("Done", leave, "large primary");
  const goOn = () => jumpTo(work.step + 1);
  if (work.step !== CORNERS && !countAt(work.step)) return button("Skip", goOn, "large");
  return button(work.step === steps().length - 1 ? "See the verdict" : "Next", goOn, "large primary");
}

function draw() {
  if (marking.hidden || !verdict) return;
  marking.classList.toggle("judged", isJudged());
  marking.setAttribute("aria-busy", `${!isCurrent()}`);
  heading.className = "";
  const [title, ...rest] = panelContents(verdict);
  setText(heading, `${title}`);
  refill(panelWords, [...shapeDoubts(), ...rest]);
  const stepChips = ["Corners", ...stepNames(), "Verdict"].map((name, index) => stepChip(name, CORNERS + index));
  refill(chips, stepChips);
  const back = button("Undo", undo, "large", icon("undo"));
  back.disabled = !past.length;
  const next = onwardButton();
  next.disabled = !camera();
  next.dataset.key = "next"; // so that it keeps the focus when its words change
  refill(actions, [back, next]);
  stage.draw();
}

document.addEventListener("keydown", (event) => {
  const isUndo = event.key === "Backspace" || (event.key === "z" && (event.ctrlKey || event.metaKey));
  if (isUndo && currentScreen() === "photo" && !marking.hidden) undo();
});
// Left to the browser, a photo that is dropped on the page would take its place.
window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener("drop", (event) => {
  event.preventDefault();
  const dropped = event.dataTransfer?.files[0];
  if (dropped && currentScreen() === "photo" && choosing.hidden) openPhoto(dropped);
});

showPart(choosing);
registerScreen("photo", {
  element,
  onShow(wish) {
    cameFromHome = Boolean(wish?.fresh);
    // Taps that have not come to a verdict are carried on with.
    if (!photo || isJudged()) showPart(choosing);
    return listScenarios();
  },
});
