import { make } from "/dom.js";

export function draw(board) {
  return board.map((line) => make("p", "held", line));
}
