// Draws what the table sends. `drawing.py` makes it, and says what a game must add.

import { byId, fill, given, make, setText } from "/dom.js";
import { fitAll } from "/fit.js";
import { Follower } from "/follow.js";
import "/language.js";
import { openStream, takeFromLink } from "/pairing.js";
import { knowPlayers, player, shortenNames } from "/players.js";
import { button, drawRemote } from "/remote.js";
import { notify, whenBehind } from "/sending.js";
import { table, totals } from "/sheet.js";
import { endScene } from "/stage.js";

const MOST_BESIDE_A_CHART = 6;
const boards = new Map();
let laidOutFor;

function draw(drawing) {
  document.body.dataset.state = drawing.state;
  knowPlayers(drawing.players ?? []);
  setText(byId("title"), drawing.title);
  setText(byId("prompt"), drawing.prompt);
  drawChoices(drawing);
  drawRemote(drawing);
  drawBoard(drawing);
  drawScores(drawing);
  drawRecap(drawing);
  drawNews(drawing);
  layOut();
  endScene(drawing.staged, byId("news").firstChild);
}

function drawChoices({ choices = [], controls }) {
  const elements = choices.map((choice) => {
    const label = choice.player ? player(choice.player) : choice.label;
    const content = [label, choice.note && make("small", "", choice.note)];
    if (controls) return button(choice, "choice", ...content);
    return make("span", ["choice", choice.pointed && "pointed"], ...content);
  });
  fill(byId("choices"), elements);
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
  fill(
    byId("news"),
    news?.text ? make("p", news.refused && "refused", news.text) : null,
  );
  setText(byId("announcer"), [news?.in_full, prompt].filter(Boolean).join("\n"));
}

function roomOfMain() {
  const { clientWidth, clientHeight } = document.querySelector("main");
  return `${clientWidth}x${clientHeight}`;
}

/** Only if need be, since parts that are on the move would count as overflow. */
function layOutAgain() {
  if (roomOfMain() !== laidOutFor) layOut();
}

function layOut() {
  fitAll();
  shortenNames();
  laidOutFor = roomOfMain();
  // The latest rounds matter most.
  for (const sheet of document.querySelectorAll(".scroll")) {
    sheet.scrollLeft = sheet.scrollWidth;
  }
}

takeFromLink();
for (const game of given.games)
  boards.set(game, await import(`/games/${game}/page.js`));

const open = (signal) => openStream(signal, () => notify("unpaired"));
const follower = new Follower(open, draw);
whenBehind(() => follower.connect());
addEventListener("hashchange", () => takeFromLink() && follower.connect());
// Also when the cards or a notice take some of its room.
const resizing = new ResizeObserver(() => requestAnimationFrame(layOutAgain));
resizing.observe(document.querySelector("main"));
follower.connect();
