// The keys for the cards that the table is waiting for.

import { byId, make, update } from "/dom.js";
import { button, forgetLastPress } from "/pressing.js";

const IN_A_LINE = 10;
let offered = [];
let areSecret = false;
let tens = 0;

/**
 * Each card has a `word` and a `label`, and may be `played`, or have a class as its
 * `look`, or a function that gives its `picture`. If a press turns the keys into other
 * cards, each `isFleeting`: pressed again meanwhile, it means the card with its label.
 */
export function offerCards(cards, mayBeSecret) {
  [offered, areSecret] = [cards, mayBeSecret];
  drawKeys();
}

export function cardKey(card) {
  const classes = ["card-key", card.look, card.played && "played"];
  const face = card.picture ? card.picture() : card.label;
  return button({ ...card, isCard: true }, classes, face);
}

/** Few cards have a key each. Many are numbers: first the tens, and then the card. */
function drawKeys() {
  if (offered.length <= IN_A_LINE) {
    update(
      byId("keys"),
      offered.length > 0 && make("div", "line", offered.map(cardKey)),
    );
    return;
  }
  const everyTens = [...new Set(offered.map(tensOf))];
  if (!everyTens.includes(tens)) tens = everyTens[0];
  const places = Array.from({ length: IN_A_LINE }, (_, units) => {
    const card = offered.find(({ word }) => Number(word) === tens + units);
    return card ? cardKey(card) : make("span", "");
  });
  const tabs = make("div", "line tens", everyTens.map(tensKey));
  update(byId("keys"), tabs, make("div", "line", places));
}

const tensOf = ({ word }) => Number(word) - (Number(word) % IN_A_LINE);

function tensKey(number) {
  const key = make("button", "", number);
  key.value = number;
  key.setAttribute("aria-pressed", number === tens);
  key.addEventListener("click", () => {
    tens = number;
    forgetLastPress();
    drawKeys();
    byId("keys").querySelector("[aria-pressed=true]").focus();
  });
  return key;
}

// The tens that stay chosen would give a face-down card half away.
byId("keys").addEventListener("click", ({ target }) => {
  if (!areSecret || !target.closest(".card-key")) return;
  tens = 0;
  drawKeys();
});
