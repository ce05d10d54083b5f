// Draws what the table sends. `drawing.py` makes it, and says what a game must add.

import { byId, fill, given, make, setText } from "/dom.js";
import { fitAll } from "/fit.js";
import { Follower } from "/follow.js";
import "/language.js";
import { knowPlayers, player, shortenNames } from "/players.js";
import { table, totals } from "/sheet.js";
import { endScene } from "/stage.js";

const MOST_BESIDE_A_CHART = 6;
const boards = new Map();

function draw(drawing) {
  document.body.dataset.state = drawing.state;
  knowPlayers(drawing.players ?? []);
  setText(byId("title"), drawing.title);
  setText(byId("prompt"), drawing.prompt);
  fill(byId("choices"), (drawing.choices ?? []).map(choice));
  drawBoard(drawing);
  drawScores(drawing);
  drawRecap(drawing);
  drawNews(drawing);
  layOut();
  endScene(drawing.staged);
}

function choice({ label, note, player: name, pointed }) {
  const classes = ["choice", pointed && "pointed"];
  return make("span", classes, name ? player(name) : label, note && make("small", "", note));
}

function drawBoard({ game, board }) {
  byId("board").className = `fitted game-${game}`;
  fill(byId("board"), board && boards.get(game).draw(board));
}

function drawScores({ sheet, chart }) {
  fill(byId("totals"), sheet && totals(sheet));
  fill(byId("sheet"), sheet && table(sheet));
  document.body.classList.toggle("crowded", sheet?.lines.length > MOST_BESIDE_A_CHART);
  const picture = chart && new DOMParser().parseFromString(chart, "image/svg+xml");
  fill(byId("chart"), picture && picture.documentElement);
}

function drawRecap({ highlights, bgstats }) {
  byId("recap").hidden = !highlights;
  byId("actions").hidden = !bgstats;
  byId("bgstats").href = bgstats ?? "";
  document.body.classList.toggle("with-recap", Boolean(highlights));
  const lines = (highlights ?? []).map(({ title, text }) =>
    make("div", "", make("dt", "", title), make("dd", "", text)),
  );
  fill(byId("highlights"), lines);
}

function drawNews({ news, prompt }) {
  fill(byId("news"), news?.text ? make("p", news.refused && "refused", news.text) : null);
  setText(byId("announcer"), [news?.in_full, prompt].filter(Boolean).join("\n"));
}

function layOut() {
  fitAll();
  shortenNames();
  // The latest rounds matter most.
  for (const sheet of document.querySelectorAll(".scroll")) {
    sheet.scrollLeft = sheet.scrollWidth;
  }
}

for (const game of given.games) boards.set(game, await import(`/games/${game}/page.js`));
addEventListener("resize", layOut);
new Follower((signal) => fetch("/page/events", { signal }), draw).connect();
