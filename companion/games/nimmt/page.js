// 6 nimmt! on the page: the four rows with their takes, and the trick under its players.

import { described, fill, make } from "/dom.js";
import { player } from "/players.js";
import { enter } from "/stage.js";

const head = () => make("i", "head");
let countsCards = false;

export function draw(board) {
  if (board.piles) return piles(board.piles);
  // From a card's number to its place under its player, whence it moves to its row.
  const played = new Map();
  const seats = board.seats.map((each) => seat(each, board.steps, played));
  const rows = board.rows.map((each) => row(each, board, played));
  return [
    make("div", "rows", rows),
    make("div", ["seats", board.is_last_trick && "past"], seats),
    board.unseen && unseenCards(board.unseen, board.played),
  ];
}

/** Folded away until this phone asks for it. A card that was seen leaves a gap. */
function unseenCards({ title, highest }, played) {
  const grid = make("div", "");
  const counter = make("details", "card-count", make("summary", "", title), grid);
  const numbers = Array.from({ length: highest }, (_, index) => index + 1);
  const place = (number) => make("span", "", !played.includes(number) && number);
  const fillGrid = () => fill(grid, countsCards ? numbers.map(place) : []);
  counter.open = countsCards;
  counter.ontoggle = () => {
    countsCards = counter.open;
    fillGrid();
  };
  fillGrid();
  return counter;
}

export function offers({ highest, played }) {
  const numbers = Array.from({ length: highest }, (_, index) => index + 1);
  const cards = numbers.map((number) => ({
    word: String(number),
    label: String(number),
    played: played.includes(number),
  }));
  return { cards };
}

function card({ number, heads, said }) {
  const icons = make("span", "heads", Array.from({ length: heads }, head));
  const face = make("div", `card heads-${heads}`, make("b", "", number), icons);
  return described(face, said);
}

function seat(shown, steps, played) {
  const blank = shown.laid ? "back" : "empty";
  const face = shown.card ? card(shown.card) : make("div", `card ${blank}`);
  const step = steps[shown.card?.number];
  if (shown.card) played.set(shown.card.number, face);
  const name = shown.player ? player(shown.player) : make("span", "player");
  const fate = shown.cost
    ? make("small", "cost", head(), shown.cost)
    : make("small", "", make("span", "word", shown.fate ?? shown.laid));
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
  const price = make(
    "div",
    ["price", shown.full && "full"],
    shown.cards.length > 0 && heads(shown.cost, shown.cost_said),
    shown.full && make("small", "", shown.full),
  );
  const takes = shown.takes.map((each) => take(each, steps[each.card], played, places));
  const number = described(make("span", "number", shown.number), shown.said);
  const classes = ["row", shown.choosing && "choosing", shown.pointed && "pointed"];
  return make("div", classes, number, places, price, make("div", "takes", takes));
}

function heads(count, said) {
  return described(make("b", "cost", head(), count), said);
}

function take(shown, step, played, places) {
  const cards = shown.cards.map((each, at) =>
    enter(card(each), step, played.get(each.number) ?? places[at]),
  );
  const taker = make(
    "div",
    "taker",
    player(shown.player),
    heads(shown.heads, shown.said),
  );
  return make("div", "take", enter(taker, step, "burst"), make("div", "taken", cards));
}

/** Every player's sum, and the cards of the one pile that is being counted. */
function piles(shown) {
  const open = shown.find((each) => each.open);
  return [make("div", "piles", shown.map(pile)), open && held(open)];
}

function pile(shown) {
  return make(
    "div",
    ["pile", shown.open && "open"],
    player(shown.player),
    heads(shown.heads, shown.heads_said),
    make("small", "", shown.differs),
  );
}

function held({ cards, missing, missing_caption: caption }) {
  const faces = cards.map((each) => {
    const face = card(each);
    face.classList.toggle("extra", each.extra);
    return face;
  });
  const lacking = make("small", "", [caption, ...missing].join(" "));
  return make("div", "held", faces, missing.length > 0 && lacking);
}
