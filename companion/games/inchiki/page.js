// Inchiki ha Nashi on the page: the instruction, the play and the hands.

import { described, make } from "/dom.js";
import { player } from "/players.js";
import { enter, keepInSuspense } from "/stage.js";

/** More backs than this are only counted. */
const MOST_BACKS = 6;

export function draw(board) {
  const instruction = board.instruction
    ? make("div", "card instruction", make("b", "", board.instruction))
    : make("div", "card empty");
  const play = make(
    "div",
    "play",
    captioned(board.instruction_caption, [instruction]),
    board.reveal ? turnedUp(board.reveal, board.is_news) : faceDown(board),
  );
  const verdict = make("div", "verdict-place", board.reveal && verdictOf(board));
  const seats = make("div", "seats", board.seats.map(seat));
  if (board.is_news) {
    // The hands tell who had to draw.
    enter(seats, board.reveal.cards.length, "fade");
    keepInSuspense();
  }
  return [play, verdict, seats];
}

export function offers({ offers: { cards, calls } }) {
  const key = (card) => ({
    ...card,
    // Or a quick thumb's secret card would be sent, and shown, as a new instruction.
    isFleeting: card.look === "instruction",
    picture: card.word === "ant" && (() => described(antPicture(), card.label)),
  });
  return { cards: cards.map(key), calls };
}

function captioned(caption, cards) {
  return make("div", "", make("p", "caption", caption), make("div", "cards", cards));
}

function faceDown({ face_down: count, face_down_caption: caption }) {
  if (!count) return null;
  const backs = Array.from({ length: Math.min(count, MOST_BACKS) }, () =>
    make("div", "card back"),
  );
  enter(backs.at(-1), 0, "burst");
  const place = captioned(caption, backs);
  place.className = "face-down";
  return place;
}

function turnedUp(reveal, isNews) {
  const cards = reveal.cards.map(({ face, ant, wrong, mark }, step) => {
    const picture = ant ? described(antPicture(), face) : make("b", "", face);
    const card = make(
      "div",
      ["card", wrong && "wrong"],
      picture,
      make("small", "", mark),
    );
    const back = make("div", "card back");
    return make("div", "turning", back, enter(card, isNews && step, "turn"));
  });
  return captioned(reveal.caption, cards);
}

function antPicture() {
  const picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = picture.appendChild(
    document.createElementNS(picture.namespaceURI, "path"),
  );
  const body = "M17 19a3 3 0 1 0 6 0 3 3 0 1 0-6 0M16 10a4 4 0 1 0 8 0 4 4 0 1 0-8 0";
  const tail = "M15 30a5 7 0 1 0 10 0 5 7 0 1 0-10 0";
  const legs = "M9 13 31 26M31 13 9 26M8 20H32M18 7 13 2M22 7 27 2";
  picture.setAttribute("viewBox", "0 0 40 40");
  picture.setAttribute("class", "ant");
  path.setAttribute("d", body + tail + legs);
  return picture;
}

function verdictOf({ reveal, is_news: isNews }) {
  const headline = make("b", "", reveal.headline);
  const banner = make("div", `verdict ${reveal.verdict}`, headline, reveal.outcome);
  return enter(banner, isNews && reveal.cards.length, "burst");
}

function seat(shown) {
  const count = make("b", "", shown.held);
  const hand = make("div", "card hand", count, make("small", "", shown.held_caption));
  const job = make("small", "", make("span", "word", shown.job));
  return make(
    "div",
    ["seat", shown.awaited && "awaited"],
    player(shown.player),
    hand,
    job,
  );
}
