// The scores: the whole sheet, and the strip of totals that a phone keeps in view.

import { given, make } from "/dom.js";
import { player } from "/players.js";

const { words } = given;
const NEAR_THE_LIMIT = 0.75;

const marksOf = (line) => ["won", "left", "awaited"].filter((mark) => line[mark]);

export function totals(sheet) {
  return sheet.lines.map((line) =>
    make("li", marksOf(line), player(line.player), make("b", "total", line.total)),
  );
}

export function table(sheet) {
  const headings = make(
    "tr",
    "",
    make("th", "who", words.player),
    sheet.headings.map((heading) => make("th", "round", heading)),
    make("th", "sum", words.total),
  );
  const lines = sheet.lines.map((line) => scoreLine(line, sheet.limit));
  const scores = make(
    "table",
    "",
    make("thead", "", headings),
    make("tbody", "", lines),
  );
  const notes = sheet.notes.map((note) => make("span", "", note));
  return [make("div", "scroll", scores), make("p", "notes", notes)];
}

function scoreLine(line, limit) {
  const tags = ["won", "left"].filter((mark) => line[mark]);
  const name = make(
    "div",
    "",
    player(line.player),
    tags.map((tag) => make("small", "tag", words[tag])),
  );
  const who = make(
    "th",
    "who",
    name,
    limit !== null && gauge(line.total / (limit + 1)),
  );
  who.scope = "row";
  const rounds = line.rounds.map((score) => make("td", "round", score));
  return make("tr", marksOf(line), who, rounds, make("td", "sum total", line.total));
}

function gauge(share) {
  const bar = make("span", ["gauge", share >= NEAR_THE_LIMIT && "near"]);
  bar.style.setProperty("--share", Math.min(1, share));
  return bar;
}
