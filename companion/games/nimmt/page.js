// 6 nimmt! on the page: the four rows, the takes, and the trick under its players.

import { described, make } from "/dom.js";
import { player } from "/players.js";
import { enter } from "/stage.js";

const head = () => make("i", "head");

export function draw(board) {
  if (board.piles) return [make("div", "piles", board.piles.map(pile))];
  // From a card's number to its place under its player, whence it moves to its row.
  const played = new Map();
  const seats = board.seats.map((each) => seat(each, board.steps, played));
  const rows = board.rows.map((each) => row(each, board, played));
  const takes = board.takes.map((each) => take(each, board.steps, played, rows));
  const table = make(
    "div",
    "rows-and-takes",
    make("div", "rows", rows),
    make("div", "takes fitted", takes),
  );
  return [table, make("div", "seats", seats)];
}

function card({ number, heads, said }) {
  const icons = make("span", "heads", Array.from({ length: heads }, head));
  return described(
    make("div", `card heads-${heads}`, make("b", "", number), icons),
    said,
  );
}

function seat(shown, steps, played) {
  const blank = shown.laid ? "back" : "empty";
  const face = shown.card ? card(shown.card) : make("div", `card ${blank}`);
  const step = steps[shown.card?.number];
  if (shown.card) played.set(shown.card.number, face);
  const name = shown.player ? player(shown.player) : make("span", "player", "?");
  const fate = shown.cost
    ? make("small", "cost", `+${shown.cost}`, head())
    : make("small", "", shown.fate ?? shown.laid);
  const classes = ["seat", shown.awaited && "awaited", shown.asked && "asked"];
  return make("div", classes, name, face, enter(fate, step, "fade"));
}

function row(shown, { slots, steps }, played) {
  const cards = shown.cards.map((each) => {
    const face = card(each);
    face.classList.toggle("new", played.has(each.number));
    return enter(face, steps[each.number], played.get(each.number) ?? "fade");
  });
  const places = Array.from({ length: slots }, (_, at) =>
    make("div", "slot", cards[at]),
  );
  const price = make("span", "", shown.cost, head());
  const cost = make(
    "div",
    ["price", shown.full && "full"],
    shown.cards.length > 0 && described(price, shown.cost_said),
    shown.full && make("small", "", shown.full),
  );
  const number = described(make("span", "number", shown.number), shown.said);
  const classes = ["row", shown.choosing && "choosing", shown.pointed && "pointed"];
  return make("div", classes, number, places, cost);
}

function take(shown, steps, played, rows) {
  const step = steps[shown.card];
  const slots = rows[shown.row - 1].querySelectorAll(".slot");
  const cards = shown.cards.map((each, at) =>
    enter(card(each), step, played.get(each.number) ?? slots[at]),
  );
  const banner = make(
    "div",
    "taker",
    player(shown.player),
    make("small", "", shown.how),
    make("b", "", `+${shown.heads}`, head()),
  );
  return make("div", "take", enter(banner, step, "burst"), make("div", "taken", cards));
}

function pile(shown) {
  const cards = shown.cards.map((each) => {
    const face = card(each);
    face.classList.toggle("extra", each.extra);
    return face;
  });
  const missing = [shown.missing_caption, ...shown.missing].join(" ");
  const held = make(
    "div",
    "held",
    cards,
    shown.missing.length > 0 && make("small", "", missing),
  );
  const sum = described(
    make("b", "sum-of-pile", shown.heads, head()),
    shown.heads_said,
  );
  return make("div", ["pile", shown.open && "open"], player(shown.player), held, sum);
}
