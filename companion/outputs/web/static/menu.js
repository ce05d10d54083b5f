// The table's open menu, as a remote draws it.

import { make } from "/dom.js";
import { button } from "/pressing.js";

const MOST_IN_A_LINE = 10;

export function menuParts({ lines, grid, progress, keypad, items }) {
  const cell = (text) => make("td", "", text);
  const rows = grid.map((row) => make("tr", "", row.map(cell)));
  return [
    ...lines.map((text) => make("p", "", text)),
    progress && Object.assign(make("progress", ""), { max: progress.max }, progress),
    rows.length > 0 && make("div", "grid", make("table", "", rows)),
    keypad && keys(keypad),
    make("div", "items", buttons(items)),
  ];
}

/** All that can be picked. */
export function menuItems({ keypad, items }) {
  return [...(keypad?.lines.flat() ?? []), ...items];
}

export const buttons = (inputs) => inputs.map((input) => button(input));

function keys({ entered, lines }) {
  const rows = lines.map((line) => make("div", "keys", buttons(line)));
  const keypad = make("div", "keypad", make("output", "", entered), rows);
  const longest = Math.max(...lines.map((line) => line.length));
  const columns = longest <= MOST_IN_A_LINE ? longest : Math.ceil(longest / 2);
  keypad.style.setProperty("--columns", columns);
  return keypad;
}
