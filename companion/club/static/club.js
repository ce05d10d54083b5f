// Draws the board that `page.py` sends. A phone scrolls. On a television nobody can, so
// there the tables get the roomiest design that holds them all, or else take turns.

import { byId, fill, given, make, setText } from "/dom.js";
import { Follower } from "/follow.js";
import "/language.js";
import { chooseLayout, isTelevision } from "/layout.js";
import { name, shortenNames } from "/names.js";

const TURNS_EVERY = 8000;
const ROWS_IN_A_BLOCK = 16;
const DESIGNS = ["huge", "large", "medium", "brief"];
let turns = 0;
let turning = setTimeout(turn, TURNS_EVERY);
let latest;
let drawnSheets;

function draw(board) {
  latest = board;
  const { trouble, tables, sheets } = board;
  chooseLayout();
  byId("trouble").hidden = !trouble;
  setText(byId("trouble"), trouble ?? "");
  fill(byId("tables"), orElse(tables.map(card), given.words.no_tables));
  const wanted = JSON.stringify([sheets, isTelevision()]);
  if (wanted !== drawnSheets) {
    drawnSheets = wanted;
    fill(byId("standings"), orElse(sheets.flatMap(blocks), given.words.no_results));
  }
  layOut();
}

const orElse = (items, words) => (items.length ? items : make("p", "nothing", words));

function card({ name: forms, mood, heading, status, seats }) {
  return make(
    "article",
    mood,
    make("h2", "", name(forms)),
    make("p", "heading", heading),
    make("ol", "", seats.map(seat)),
    make("p", "status", status),
  );
}

function seat({ name: forms, score, leads }) {
  return make("li", leads && "leads", name(forms), make("b", "", score));
}

function blocks({ title, rows, rest, television }) {
  if (!isTelevision()) return [block(title, rows, rest)];
  const shown = rows.slice(0, television.rows);
  const length = Math.ceil(shown.length / ROWS_IN_A_BLOCK);
  return Array.from({ length }, (_, index) => {
    const part = shown.slice(index * ROWS_IN_A_BLOCK, (index + 1) * ROWS_IN_A_BLOCK);
    return block(title, part, index === length - 1 && television.rest);
  });
}

function block(title, rows, rest) {
  const [player, ...figures] = given.words.columns;
  const table = make(
    "table",
    "",
    make("caption", "", title),
    make("thead", "", line("th", { rank: "", name: [player], figures })),
    make(
      "tbody",
      "",
      rows.map((row) => line("td", row)),
    ),
  );
  return make("div", "", table, rest && make("p", "rest", rest));
}

function line(cell, { rank, name: forms, figures }) {
  return make(
    "tr",
    rank === 1 && "leads",
    make(cell, "rank", rank),
    make("th", "who", name(forms)),
    figures.map((figure) => make(cell, "", figure)),
  );
}

function layOut() {
  const [tables, standings] = [byId("tables"), byId("standings")];
  for (const item of [...tables.children, ...standings.children]) item.hidden = false;
  tables.className = "";
  if (isTelevision()) {
    for (const design of DESIGNS) {
      tables.className = design;
      if (tables.scrollHeight <= tables.clientHeight) break;
    }
    showOnePage(tables);
    showOnePage(standings);
  }
  shortenNames();
}

function showOnePage(pane) {
  const pages = [];
  for (const item of pane.children) {
    const top = pages.at(-1)?.[0].offsetTop;
    const fits = item.offsetTop + item.offsetHeight <= top + pane.clientHeight;
    if (fits) pages.at(-1).push(item);
    else pages.push([item]);
  }
  const shown = turns % pages.length;
  pages.forEach((page, index) =>
    page.forEach((item) => (item.hidden = index !== shown)),
  );
  const folio = pages.length > 1 ? `${shown + 1}/${pages.length}` : "";
  setText(byId(`${pane.id}-folio`), folio);
}

function turn() {
  turns += 1;
  clearTimeout(turning);
  turning = setTimeout(turn, TURNS_EVERY);
  layOut();
}

chooseLayout();
addEventListener("resize", () => (latest ? draw(latest) : chooseLayout()));
document.querySelector("main").addEventListener("click", turn);
new Follower((signal) => fetch("/page/events", { signal }), draw).connect();
