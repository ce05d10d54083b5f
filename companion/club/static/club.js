// Draws the board that `page.py` sends. A phone scrolls. On a television nobody can,
// so there the tables shrink to fit, and what still does not fit takes turns.

import { byId, fill, given, make, setText } from "/dom.js";
import { Follower } from "/follow.js";
import "/language.js";

const TURNS_EVERY = 8000;
const ROWS_IN_A_BLOCK = 16;
// Or the leaders would be out of sight for minutes.
const MOST_BLOCKS = 2;
const SIZES = ["huge", "large", "medium", "small", "brief"];
const television = matchMedia("(min-width: 700px) and (min-aspect-ratio: 5/4)");
let turns = 0;
let turning = setTimeout(turn, TURNS_EVERY);
let drawnSheets;

function draw({ trouble, tables, sheets }) {
  byId("trouble").hidden = !trouble;
  setText(byId("trouble"), trouble ?? "");
  fill(byId("tables"), orElse(tables.map(card), given.words.no_tables));
  if (JSON.stringify(sheets) !== drawnSheets) {
    drawnSheets = JSON.stringify(sheets);
    fill(byId("standings"), orElse(sheets.flatMap(blocks), given.words.no_results));
  }
  layOut();
}

const orElse = (items, words) => (items.length ? items : make("p", "nothing", words));

/** If it must be cut, it keeps its end, which is where names most often differ. */
function named(name) {
  const [, beginning, end] = name.match(/^(.*?)((?:\P{M}\p{M}*){0,2})$/su);
  return make("span", "named", make("span", "", beginning), end);
}

function card({ name, mood, heading, status, seats }) {
  return make(
    "article",
    mood,
    make("h2", "", named(name)),
    make("p", "heading", heading),
    make("ol", "", seats.map(seat)),
    make("p", "status", status),
  );
}

function seat({ name, score, leads }) {
  return make("li", leads && "leads", named(name), make("b", "", score));
}

function blocks({ title, rows }) {
  const size = television.matches ? ROWS_IN_A_BLOCK : rows.length;
  const [player, ...figures] = given.words.columns;
  const length = Math.min(Math.ceil(rows.length / size), MOST_BLOCKS);
  return Array.from({ length }, (_, index) =>
    make(
      "table",
      "",
      make("caption", "", title),
      make("thead", "", line("th", { rank: "", name: player, figures })),
      make(
        "tbody",
        "",
        rows.slice(index * size, (index + 1) * size).map((row) => line("td", row)),
      ),
    ),
  );
}

function line(cell, { rank, name, figures }) {
  return make(
    "tr",
    rank === 1 && "leads",
    make(cell, "rank", rank),
    make("th", "name", named(name)),
    figures.map((figure) => make(cell, "", figure)),
  );
}

function layOut() {
  const [tables, standings] = [byId("tables"), byId("standings")];
  for (const item of [...tables.children, ...standings.children]) item.hidden = false;
  tables.className = "";
  if (!television.matches) return;
  for (const size of SIZES) {
    tables.className = size;
    if (tables.scrollHeight <= tables.clientHeight) break;
  }
  showOnePage(tables);
  showOnePage(standings);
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
  pages.forEach((page, index) => page.forEach((item) => (item.hidden = index !== shown)));
  const folio = pages.length > 1 ? `${shown + 1}/${pages.length}` : "";
  setText(byId(`${pane.id}-folio`), folio);
}

function turn() {
  turns += 1;
  clearTimeout(turning);
  turning = setTimeout(turn, TURNS_EVERY);
  layOut();
}

addEventListener("resize", layOut);
document.querySelector("main").addEventListener("click", turn);
new Follower((signal) => fetch("/page/events", { signal }), draw).connect();
