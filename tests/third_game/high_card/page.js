import { make } from "/dom.js";

export function draw(board) {
  return board.lines.map((line) => make("p", "held", line));
}
