// The scores: the whole sheet, and the strip of totals that a phone keeps in view.

import { given, make } from "/dom.js";
import { player } from "/players.js";

const { words } = given;
const NEAR_THE_LIMIT = 0.75;

const marksOf = (line) => ["won", "left", "awaited"].filter((mark) => line[mark]);

export function totals(sheet) {
  const seated = sheet.lines.filter((line) => !line.left);
  return seated.map((line) =>
    make("li", marksOf(line), player(line.player), make("b", "total", line.total)),
  );
}

export function table(sheet) {
  const headings = make(
    "tr",
    "",
    make("th", "who", sheet.headings.length > 0 && words.round),
    sheet.headings.map((heading) => make("th", "round", heading)),
    make("th", "sum", sheet.total_heading),
  );
  const lines = sheet.lines.map(scoreLine);
  const scores = make(
    "table",
    "",
    make("thead", "", headings),
    make("tbody", "", lines),
  );
  const notes = sheet.notes.map((note) => make("span", "", note));
  return [make("div", "scroll", scores), make("p", "notes", notes)];
}

function scoreLine(line) {
  const share = line.share !== null && !line.won && gauge(line.share);
  // The style shows both without a word, so that the name keeps its room.
  const mark = ["won", "left"].find((each) => line[each]);
  const said = mark && make("span", "unseen", words[mark]);
  const who = make("th", "who", player(line.player), share, said);
  who.scope = "row";
  const rounds = line.rounds.map((score) => make("td", "round", score));
  return make("tr", marksOf(line), who, rounds, make("td", "sum total", line.total));
}

function gauge(share) {
  const bar = make("span", ["gauge", share >= NEAR_THE_LIMIT && "near"]);
  bar.style.setProperty("--share", Math.min(1, share));
  return bar;
}
