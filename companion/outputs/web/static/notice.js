// What this phone alone has to say, such as why a press did not count.

import { byId, given, setText } from "/dom.js";

const STAYS = 6000;
let timer;

/** `key` is one of the words of `shell.py`. With none, the notice goes. */
export function notify(key) {
  setText(byId("notice"), key ? given.words[key] : "");
  clearTimeout(timer);
  if (key) timer = setTimeout(notify, STAYS);
}
