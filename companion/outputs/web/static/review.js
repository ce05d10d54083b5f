// The review. Each phone steps through it by itself, and a television takes turns with it.

import { byId, fill, make, picture, setText } from "/dom.js";
import { isTelevision } from "/layout.js";
import { shortenNames } from "/names.js";
import { player } from "/players.js";

const TELEVISION_TURNS_AFTER = 12000;
const section = byId("review");
let offer, wasOver, overview, drawnVersion, turning;
/** Whose plays are on show, and which. With no `player`, they are the turning points. */
let place = null;

export function drawReview({ review, state }) {
  const isOver = state === "finished";
  offer = review;
  section.hidden = !review;
  if (isOver !== wasOver) section.open = wasOver = isOver;
  if (review) setText(byId("review-title"), review.title);
  if (!review?.version || !isOver) stopTurning();
  refresh();
}

async function refresh() {
  if (!offer || !section.open) return;
  if (offer.progress) {
    drawnVersion = null;
    const bar = Object.assign(make("progress", ""), offer.progress);
    fill(byId("review-overview"), make("p", "", offer.working), bar);
    fill(byId("review-choice"));
    fill(byId("review-play"));
  } else if (offer.version !== drawnVersion) {
    drawnVersion = offer.version;
    overview = await ask({});
    if (overview) drawOverview();
    else drawnVersion = null;
  } else if (overview) startTurning();
}

/** Null if the table has moved on or is out of reach. The next drawing tries again. */
async function ask(query) {
  const version = offer.version;
  try {
    const answer = await fetch(`/page/review?${new URLSearchParams(query)}`);
    const part = await answer.json();
    return offer?.version === version ? part : null;
  } catch {
    return null;
  }
}

function drawOverview() {
  const { lines, legend, players, words } = overview;
  fill(
    byId("review-overview"),
    picture(overview.picture),
    lines.filter(Boolean).map((line) => make("p", "", line)),
    legend && make("p", "legend", legend),
  );
  const hasTurningPoints = overview.turning_points > 0;
  fill(
    byId("review-choice"),
    hasTurningPoints && goTo({ step: 0 }, words.turning_points),
    players.map(({ name, first_step: step }) =>
      goTo({ player: name, step }, player(name)),
    ),
  );
  shortenNames();
  fill(byId("review-play"));
  if (hasTurningPoints) show({ step: 0 });
  startTurning();
}

function goTo(wanted, caption) {
  const button = make("button", "", caption);
  button.type = "button";
  button.dataset.player = wanted.player ?? "";
  button.onclick = async () => {
    await show(wanted);
    byId("review-play").scrollIntoView({ block: "nearest" });
  };
  return button;
}

async function show(wanted) {
  place = wanted;
  const play = await ask(wanted);
  if (!play || place !== wanted) return;
  for (const button of byId("review-choice").children) {
    button.setAttribute(
      "aria-pressed",
      button.dataset.player === (wanted.player ?? ""),
    );
  }
  const stepper = (by, caption) => {
    const step = (wanted.step + by + play.steps) % play.steps;
    return goTo({ ...wanted, step }, caption);
  };
  const { previous, next } = overview.words;
  fill(
    byId("review-play"),
    make("div", "steps", stepper(-1, previous), play.count, stepper(1, next)),
    make("p", "", play.heading),
    picture(play.picture),
    make("p", "why", make("b", "", play.verdict), " ", play.why),
  );
}

/** The recap, then each turning point beside the bars, and round again. */
function startTurning() {
  if (turning || !wasOver) return;
  let turn = 0;
  turning = setInterval(() => {
    if (!isTelevision() || !overview) return;
    turn = (turn + 1) % (Math.max(1, overview.turning_points) + 1);
    document.body.classList.toggle("with-review", turn > 0);
    if (turn > 0 && overview.turning_points) show({ step: turn - 1 });
  }, TELEVISION_TURNS_AFTER);
}

function stopTurning() {
  clearInterval(turning);
  turning = null;
  document.body.classList.remove("with-review");
}

section.addEventListener("toggle", refresh);
