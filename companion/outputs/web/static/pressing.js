// A remote's buttons. Every press counts, except the second half of a double press.

import { make } from "/dom.js";
import { speak } from "/language.js";
import { notify } from "/notice.js";
import { send } from "/sending.js";

const DOUBLE_WITHIN = 300;
let last = { at: -Infinity };

/**
 * `input` has a `label`, and the `word` or the `item` to send. A key that `types`
 * counts however fast it is pressed, as on a keyboard.
 */
export function button(input, classes = "", ...content) {
  const parts = content.length ? content : [input.label];
  const element = make("button", classes, ...parts);
  element.type = "button";
  // By this `update` tells it from a button that only looks the same.
  element.dataset.sends = JSON.stringify([input.word, input.item, input.label]);
  element.addEventListener("click", (click) => {
    if (isDoubled(input, click)) notify("doubled");
    else press(input, element);
  });
  return element;
}

/** For a button that sends nothing: what is pressed next is no double press. */
export function forgetLastPress() {
  last = { at: -Infinity };
}

async function press(input, element) {
  const box = element.getBoundingClientRect();
  const own = { input, at: performance.now(), box, isOnItsWay: true };
  last = own;
  // Nothing on the phone may show which card it was.
  if (input.isCard) element.blur();
  else if (!input.types) element.classList.add("sent");
  const { isTaken } = await send(input);
  own.isOnItsWay = false;
  element.classList.remove("sent");
  if (isTaken && input.language) speak(input.language);
}

function isDoubled(input, click) {
  if (!last.input || (input.types && last.input.types)) return false;
  const isSame = input.word === last.input.word && input.label === last.input.label;
  // Someone who sees no answer yet presses again. But a hand may hold two cards alike.
  if (isSame && last.isOnItsWay && !input.isCard) return true;
  // By now another button may have come under the thumb.
  const isSoon = performance.now() - last.at < DOUBLE_WITHIN;
  return isSoon && (isSame || isWithin(last.box, click));
}

function isWithin({ left, right, top, bottom }, { clientX: x, clientY: y }) {
  return left <= x && x <= right && top <= y && y <= bottom;
}
