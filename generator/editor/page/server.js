// Asking the server. Changes go one at a time and in order; of looks, only the newest counts.

import { byId, html, setText } from "./elements.js";
import { complain, showWork, tell } from "./notices.js";
import { adopt, store, update } from "./store.js";

/** @import { Routes } from "./routes" (made by .ci/page from the server's types) */

const HEARTBEAT = { alone: 2500, shared: 800 }; // ms
const PATIENCE = 500; // ms before the page says that it is busy
const LONGEST_PRESS = 5000; // ms. A browser may miss a release, as under its own menu.

const GONE =
  "The editor is not answering. If it was ended, start it again in the same way. " +
  "This page carries on as soon as it answers.";
const EMPTY = "The editor was started again without this table. To work on another, load the page again.";
const FOLLOWED = ["revision", "unsaved", "changedOnDisk", "canUndo", "draftTrouble"];

export class Refusal extends Error {}

let unanswered = false; // a request was lost, so a report or a piece's figures may be out of date
let losses = 0;

function showGone(words) {
  byId("gone").hidden = !words;
  setText(byId("gone"), words);
  if (store.gone !== Boolean(words)) update({ gone: Boolean(words) });
}

/** Waits while a control is held down, since one that is redrawn between press and release gets no click. */
async function untilLetGo() {
  const end = Date.now() + LONGEST_PRESS;
  while (Date.now() < end && document.querySelector(":is(button, summary, a, label, input):active"))
    await new Promise((resolve) => setTimeout(resolve, 20));
}

async function post(route, question) {
  const lossesBefore = losses;
  let response, answer;
  try {
    response = await fetch(`api/${route}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ view: store.view, revision: store.state?.revision ?? "", ...question }),
    });
    const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
    answer = await (isJson ? response.json() : response.blob());
    await untilLetGo();
  } catch {
    unanswered = true;
    losses += 1;
    showGone(GONE);
    throw new Refusal("", { cause: "gone" });
  }
  if (store.state?.table && answer?.revision === "") {
    showGone(EMPTY);
    throw new Refusal("", { cause: "gone" });
  }
  // An answer that was on its way when the server went is no sign that it is back.
  if (losses === lossesBefore) showGone(answer?.cause === "no-link" ? answer.error : "");
  if (response.status === 413) throw new Refusal("That is larger than the limit of 200 kB.");
  if (!response.ok) throw new Refusal(answer.error ?? "The editor refused that.", { cause: answer.cause });
  if (!(answer instanceof Blob)) return answer;
  const name = response.headers.get("Content-Disposition").split("''")[1];
  return { content: answer, name: decodeURIComponent(name) };
}

let queue = Promise.resolve();
let waiting = 0;
let last = null;

export const isBusy = () => waiting > 0;

/** Whether nothing has been asked since this change. */
export const isLatest = (changing) => changing === last;

function countWaiting(more) {
  waiting += more;
  byId("map").setAttribute("aria-busy", isBusy());
}

function inTurn(work, words) {
  countWaiting(1);
  const done = queue.then(async () => {
    const slow = setTimeout(() => showWork(words ?? "Working…"), words ? 0 : PATIENCE);
    try {
      return await work();
    } finally {
      clearTimeout(slow);
      showWork("");
      countWaiting(-1);
    }
  });
  [queue, last] = [done.catch(() => {}), done];
  return done;
}

async function recover(error, onRefusal) {
  if (!(error instanceof Refusal)) throw error;
  if (error.cause === "out-of-date") {
    await post("state", {}).then(adopt, () => {});
    complain(error.message);
  } else if (!store.gone) {
    onRefusal(error);
  }
  // Whatever was dragged or typed goes back to what the table has.
  update({ preview: null, details: store.details, view: store.state?.table?.view ?? "public" });
  return null;
}

const complainOf = (error) => complain(error.message);

/**
 * Resolves to the new state, or to null if it was refused. A `question` that is a function is called at its turn.
 * @template {keyof Routes} Name
 * @param {Name} route
 * @param {Routes[Name]["question"] | (() => Routes[Name]["question"])} [question]
 * @param {{words?: string, quietly?: boolean, onRefusal?: (refusal: Error) => unknown}} [options]
 * @returns {Promise<Routes[Name]["reply"] | null>}
 */
export function change(route, question = {}, { words, quietly, onRefusal = complainOf } = {}) {
  return inTurn(async () => {
    try {
      const state = await post(route, typeof question === "function" ? question() : question);
      if (!quietly) complain("");
      adopt(state);
      if (!quietly || state.news) tell(state.news);
      return state;
    } catch (error) {
      return recover(error, onRefusal);
    }
  }, words);
}

/** The page shows it at once. The server keeps it, and a change that was already waiting is not bound by it. */
export function setLocked(ids, on) {
  const rest = [...store.locked].filter((id) => !ids.includes(id));
  update({ locked: new Set(on ? [...rest, ...ids] : rest) });
  change("lock", { ids, on }, { quietly: true });
}

export function download(route, question, words) {
  return inTurn(async () => {
    try {
      const { content, name } = await post(route, question);
      const address = URL.createObjectURL(content);
      html("a", { href: address, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(address), 60_000);
      tell(`${name} is in your downloads.`);
      return name;
    } catch (error) {
      return recover(error, complainOf);
    }
  }, words);
}

/** @type {<Name extends keyof Routes>(route: Name, question?: Routes[Name]["question"]) => Promise<Routes[Name]["reply"]>} */
export const ask = (route, question = {}) => post(route, question);

/** Asks about the table as the waiting changes will leave it. Resolves to null if it was refused. */
export const askInTurn = (route) => inTurn(() => post(route, {}).catch((error) => recover(error, complainOf)));

/**
 * A function that asks `route`, with one request under way at most: of those that pile up behind it, the last is sent.
 * An answer about a table or a view that the page has left behind is dropped.
 */
export function looker(route, use) {
  let next = null;
  let asking = false;
  return async (question = {}) => {
    next = question;
    if (asking) return;
    asking = true;
    try {
      while (next) {
        await queue;
        const [asked, state] = [next, store.state];
        next = null;
        const answer = await post(route, asked).catch(() => null);
        if (answer && state === store.state) use(answer, asked);
      }
    } finally {
      asking = false;
    }
  };
}

let heartbeat;

/** Notices that the server has gone or come back, and a change on another page or on disk. */
export async function keepInTouch() {
  const state = store.state;
  const now = isBusy() || document.hidden ? null : await post("revision", {}).catch(() => null);
  const differs = now && (unanswered || FOLLOWED.some((key) => now[key] !== state?.[key]));
  if (differs && state === store.state && !isBusy()) {
    unanswered = false;
    await change("state", {}, { quietly: true });
  }
  clearTimeout(heartbeat);
  heartbeat = setTimeout(keepInTouch, store.state?.shared ? HEARTBEAT.shared : HEARTBEAT.alone);
}
