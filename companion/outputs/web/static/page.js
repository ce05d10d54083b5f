// Draws what the table sends. `drawing.py` makes it, and says what a game must add.

import { byId, fill, given, make, picture, setPassage, setText, update } from "/dom.js";
import { Follower } from "/follow.js";
import "/language.js";
import { chooseLayout } from "/layout.js";
import { shortenNames } from "/names.js";
import { notify } from "/notice.js";
import { openStream, takeFromLink } from "/pairing.js";
import { knowPlayers, player } from "/players.js";
import { button } from "/pressing.js";
import { drawRemote } from "/remote.js";
import { drawReview } from "/review.js";
import { whenBehind } from "/sending.js";
import { table, totals } from "/sheet.js";
import { planMoment, playMoment } from "/stage.js";

/** With more players than this, the styles use their tighter layout. */
const FEW_PLAYERS = 5;
/** The last trick or verdict stays this long before the recap takes its place. */
const LAST_LOOK = 3000;
/** A recap of more letters than this is set in smaller ones. */
const SHORT_RECAP = 300;
const games = new Map();
let timers = [];

function draw(drawing) {
  timers.forEach(clearTimeout);
  timers = [];
  const game = games.get(drawing.game);
  knowPlayers(drawing.players ?? []);
  document.body.classList.toggle("crowded", drawing.sheet?.lines.length > FEW_PLAYERS);
  byId("board").className = `game-${drawing.game}`;
  fill(byId("board"), drawing.board && game.draw(drawing.board));
  const offers =
    (drawing.takes_cards && drawing.board && game.offers?.(drawing.board)) || {};

  const { lasts, suspense } = planMoment(drawing.staged);
  if (suspense) {
    clearWhatWasAsked(drawing);
    later(suspense, () => drawOutcome(drawing, offers));
  } else {
    drawOutcome(drawing, offers);
  }
  const recapWaits = lasts > 0 && drawing.highlights;
  drawRecap(recapWaits ? {} : drawing);
  if (recapWaits) later(lasts + LAST_LOOK, () => drawRecap(drawing));
  layOut();
  playMoment(byId("news").firstChild);
}

function later(milliseconds, drawPart) {
  const drawAndLayOut = () => {
    drawPart();
    layOut();
  };
  timers.push(setTimeout(drawAndLayOut, milliseconds));
}

function clearWhatWasAsked(drawing) {
  drawRemote(drawing, {});
  drawChoices({}, {});
  drawQuestion({});
  fill(byId("news"));
}

/** All that would give a verdict away. */
function drawOutcome(drawing, offers) {
  document.body.dataset.state = drawing.state;
  setText(byId("game"), drawing.title);
  setText(byId("where"), drawing.where ?? "");
  setPassage(byId("prompt"), drawing.prompt);
  drawRemote(drawing, offers);
  drawChoices(drawing, offers);
  drawQuestion(drawing);
  drawWaiting(drawing);
  drawScores(drawing);
  drawReview(drawing);
  fill(byId("menu-picture"), picture(drawing.picture));
  drawNews(drawing);
}

/** A remote has them as buttons under the thumb, and a watcher under the prompt. */
function drawChoices({ choices = [], controls }, { calls = [] }) {
  fill(byId("choices"), controls ? [] : choices.map(chip));
  update(byId("answers"), controls ? [...choices, ...calls].map(answer) : []);
}

function drawQuestion({ question, controls }) {
  const replies = question?.replies ?? [];
  byId("question").hidden = !question;
  setPassage(byId("doubt"), question?.text);
  fill(byId("reply-choices"), controls ? [] : replies.map(chip));
  update(byId("replies"), controls ? replies.map(answer) : []);
}

function drawWaiting({ waiting }) {
  const card = (face) => make("span", ["card", face === null && "back"], face);
  fill(byId("waiting"), waiting && [waiting.caption, ...waiting.cards.map(card)]);
}

const captionOf = (choice) => [
  choice.player ? player(choice.player) : make("span", "", choice.label),
  choice.note && make("small", "", choice.note),
];
const chip = (choice) =>
  make("span", ["chip", choice.pointed && "pointed"], captionOf(choice));
const answer = (choice) => button(choice, "", ...captionOf(choice));

function drawScores({ sheet, chart }) {
  fill(byId("totals"), sheet && totals(sheet));
  fill(byId("sheet"), sheet && table(sheet));
  fill(byId("chart"), picture(chart));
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
  const letters = byId("highlights").textContent.length;
  byId("recap").classList.toggle("lengthy", letters > SHORT_RECAP);
}

function drawNews({ news, question, waiting, prompt }) {
  const line = make("p", [
    news?.refused && "refused",
    news?.questioned && "questioned",
  ]);
  setPassage(line, news);
  fill(byId("news"), news?.text ? line : null);
  const said = [
    news?.in_full,
    waiting && [waiting.caption, ...waiting.cards].join(" "),
    question?.text.in_full,
    prompt.in_full,
  ];
  setText(byId("announcer"), said.filter(Boolean).join("\n"));
}

function layOut() {
  chooseLayout({ hasButtons: !byId("controls").hidden });
  shortenNames();
  // The latest rounds matter most.
  for (const sheet of document.querySelectorAll(".scroll")) {
    sheet.scrollLeft = sheet.scrollWidth;
  }
}

layOut();
takeFromLink();
for (const game of given.games) games.set(game, await import(`/games/${game}/page.js`));

const open = (signal) => openStream(signal, () => notify("unpaired"));
const follower = new Follower(open, draw);
whenBehind(() => follower.connect());
addEventListener("hashchange", () => takeFromLink() && follower.connect());
addEventListener("resize", layOut);
follower.connect();
