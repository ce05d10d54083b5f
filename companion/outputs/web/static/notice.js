// What this phone alone has to say, such as why a press did not count.

import { byId, given, setText } from "/dom.js";

const STAYS = 6000;
const TAKES_TO_READ = 3000;
let timer;
let shownAt = -Infinity;

/** `key` is one of the words of `shell.py`. With none, the notice goes. */
export function notify(key) {
  setText(byId("notice"), key ? given.words[key] : "");
  clearTimeout(timer);
  if (!key) return;
  timer = setTimeout(notify, STAYS);
  shownAt = performance.now();
}

/** A quick thumb must not wipe out the news that its last press did not count. */
export function dismissIfRead() {
  if (performance.now() - shownAt >= TAKES_TO_READ) notify(null);
}
