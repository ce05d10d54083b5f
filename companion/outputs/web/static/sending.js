// Sends a remote's inputs. Each names the drawing that it answers, so it counts once.

import { byId, given, setText } from "/dom.js";
import { authorization } from "/pairing.js";

/**
 * A drawing takes no press until it has been in view this long. Sooner than that, it
 * is the second half of a double press, or was meant for the drawing before.
 */
const SETTLES_IN = 300;
const [TRIES, TRY_FOR, BETWEEN_TRIES] = [3, 4000, 500];
const NOTICE_STAYS = 8000;
const COMPLAINTS = { 401: "unpaired", 409: "behind", 413: "too_long", 429: "too_fast" };

const shown = document.body.dataset;
let isSending = false;
let settling = null;
let noticeTimer;
let catchUp;

export function whenBehind(reconnect) {
  catchUp = reconnect;
}

export function nowShowing(id) {
  if (id !== shown.id) settle();
  shown.id = id;
}

export function notify(key) {
  setText(byId("notice"), key ? given.words[key] : "");
  clearTimeout(noticeTimer);
  if (key) noticeTimer = setTimeout(notify, NOTICE_STAYS);
}

/** For a button: `{ word }` or `{ item }`. */
export function press({ word, item }) {
  if (settling) return;
  if (word === undefined) send("/page/pick", { item });
  else send("/page/press", { word });
}

/** Whether the table took the input. */
export async function send(route, input) {
  if (isSending) return false;
  isSending = true;
  showBusy();
  notify(null);
  const answer = await deliver(route, JSON.stringify({ ...input, after: shown.id }));
  isSending = false;
  settle();
  if (answer?.view) return !answer.view.refused;
  notify(COMPLAINTS[answer?.status] ?? "unsent");
  catchUp();
  return false;
}

/** The same bytes each time: if a lost answer hid a success, the table says 409. */
async function deliver(route, body) {
  const headers = { ...authorization(), "Content-Type": "application/json" };
  for (let tries = 0; tries < TRIES; tries++) {
    const connection = new AbortController();
    const { signal } = connection;
    const timer = setTimeout(() => connection.abort(), TRY_FOR);
    try {
      const response = await fetch(route, { method: "POST", headers, body, signal });
      return { status: response.status, view: response.ok && (await response.json()) };
    } catch {
      await new Promise((resume) => setTimeout(resume, BETWEEN_TRIES));
    } finally {
      clearTimeout(timer);
    }
  }
  return null;
}

function settle() {
  clearTimeout(settling);
  settling = setTimeout(() => {
    settling = null;
    showBusy();
  }, SETTLES_IN);
  showBusy();
}

function showBusy() {
  document.body.classList.toggle("busy", isSending || settling !== null);
}
