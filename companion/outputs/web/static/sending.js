// Sends a remote's inputs, one after the other. Each names the view that it answers, so
// that of two phones pressing at once only the first counts.

import { make } from "/dom.js";
import { dismissIfRead, notify } from "/notice.js";
import { authorization, keep } from "/pairing.js";

/** A press sooner than this after a change was meant for the view before it. */
const TAKES_TO_SEE = 300;
const [TRIES, TRY_FOR, BETWEEN_TRIES] = [4, 4000, 500];
const COMPLAINTS = { 401: "unpaired", 409: "behind", 413: "too_long", 429: "too_fast" };

const queue = [];
/** The latest views, each with the time at which it was drawn. */
let drawn = [];
let items = [];
let keys = [];
/** The views that our own inputs have moved on from, and the one that they led to. */
const own = { passed: new Set(), latest: null };
let onDrawn = () => {};
let catchUp;

export function whenBehind(reconnect) {
  catchUp = reconnect;
}

/** `menuItems` are all that can be picked in that view, and `cardKeys` its cards. */
export function nowShowing(id, menuItems, cardKeys) {
  if (id !== drawn.at(-1)?.id)
    drawn = [...drawn.slice(-9), { id, at: performance.now() }];
  document.body.dataset.id = id;
  [items, keys] = [menuItems, cardKeys];
  onDrawn();
}

/**
 * `input` is a `line`, a `word`, or an `item` with its `label`. Gives whether it
 * `isTaken` by the table, or else whether it `isRefused`.
 */
export function send(input) {
  return new Promise((settle) => {
    dismissIfRead();
    queue.push({ input, seen: idSeen(), settle });
    if (queue.length === 1) workThroughQueue();
  });
}

function idSeen() {
  const inTime = drawn.filter(({ at }) => performance.now() - at >= TAKES_TO_SEE);
  return (inTime.at(-1) ?? drawn[0]).id;
}

async function workThroughQueue() {
  document.body.classList.add("sending");
  while (queue.length > 0) {
    const { reply, complaint } = await deliver(queue[0]);
    const isRefused = Boolean(reply?.refused) && !reply.waits;
    queue.shift().settle({ isTaken: Boolean(reply) && !isRefused, isRefused });
    if (reply && !isRefused) continue;
    // What follows was meant for a table that had taken this one.
    const dropped = queue.splice(0);
    for (const { settle } of dropped) settle({});
    if (complaint || dropped.length > 0) notify(complaint ?? "dropped");
    if (complaint) catchUp();
  }
  document.body.classList.remove("sending");
}

async function deliver({ input, seen }) {
  const request = await requestFor(input);
  if (!request) return { complaint: "behind" };
  const after = own.passed.has(seen) ? own.latest : seen;
  const { status, reply } = await post(request.route, { ...request.body, after });
  if (!reply) return { complaint: COMPLAINTS[status] ?? "unsent" };
  if (after !== own.latest) own.passed.clear();
  if (reply.id !== after) own.passed.add(after);
  own.latest = reply.id;
  if (reply.secret) stayPaired(reply.secret);
  if (reply.file) download(reply.file);
  return { reply };
}

/** Items and fleeting keys hold for one view only, so each is looked up in its turn. */
async function requestFor({ line, word, item, label, isFleeting }) {
  const pressing = (word) => ({ route: "/page/press", body: { word } });
  if (line !== undefined) return { route: "/page/type", body: { word: line } };
  if (word !== undefined && !isFleeting) return pressing(word);
  if (!(await isUpToDate())) return null;
  if (isFleeting)
    return pressing(keys.find((key) => key.label === label)?.word ?? word);
  const alike = items.filter((each) => each.label === label);
  const found = alike.find((each) => each.item === item) ?? alike[0];
  return found && { route: "/page/pick", body: { item: found.item } };
}

/** Waits for the drawing of our last input. */
function isUpToDate() {
  return new Promise((settle) => {
    setTimeout(settle, TRIES * TRY_FOR, false);
    onDrawn = () => own.passed.has(drawn.at(-1).id) || settle(true);
    onDrawn();
  });
}

/** By the `ticket` the table knows a second try, and gives the first one's answer. */
async function post(route, input) {
  const ticket = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const body = JSON.stringify({ ...input, ticket });
  const headers = { ...authorization(), "Content-Type": "application/json" };
  for (let tries = 0; tries < TRIES; tries++) {
    const connection = new AbortController();
    const { signal } = connection;
    const timer = setTimeout(() => connection.abort(), TRY_FOR);
    try {
      const response = await fetch(route, { method: "POST", headers, body, signal });
      return { status: response.status, reply: response.ok && (await response.json()) };
    } catch {
      await new Promise((resume) => setTimeout(resume, BETWEEN_TRIES));
    } finally {
      clearTimeout(timer);
    }
  }
  return {};
}

function stayPaired(secret) {
  keep(secret);
  catchUp();
}

function download({ name, text }) {
  const href = URL.createObjectURL(
    new Blob([text], { type: "application/octet-stream" }),
  );
  Object.assign(make("a", ""), { href, download: name }).click();
  notify("downloaded");
}
