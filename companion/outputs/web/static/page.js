// Draws each view that the table sends. Everything from it goes in as text, never as HTML.

const STALE_AFTER = 10000;
const RETRY_AFTER = 1500;
const byId = (id) => document.getElementById(id);

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

const card = (kind, face = "", note = "") => make("div", `card ${kind}`, make("b", "", face), make("small", "", note));
const bullCard = (number, heads, kind = "") => card(`heads-${heads} ${kind}`, number, "▼".repeat(heads));
const seat = (view, name, ...below) =>
  make("div", "seat", make("span", name && name === view.awaited ? "awaited" : "", name ?? "?"), ...below);

function nimmt(view) {
  const placed = view.trick.map((play) => play.card);
  const rows = view.rows.map((cards, index) => {
    const heads = view.row_heads[index];
    const cost = `${heads.reduce((sum, each) => sum + each, 0)} ▼`;
    const slots = [0, 1, 2, 3, 4].map((at) =>
      at < cards.length ? bullCard(cards[at], heads[at], placed.includes(cards[at]) ? "new" : "") : card("empty"));
    const price = cards.length === 5 ? make("span", "full", `${cost}\nfull`) : make("span", "", cost);
    const kind = view.choosing.includes(index + 1) ? "row choosing" : "row";
    return make("div", kind, make("span", "", index + 1), ...slots, price);
  });
  const seats = view.seated.map((name, index) => {
    const anyOrder = view.options.order === "any";
    const play = anyOrder ? view.trick[index] : view.trick.find((each) => each.player === name);
    if (!play) return seat(view, anyOrder ? null : name, card("empty"));
    return seat(view, play.player, bullCard(play.card, play.heads),
      make("span", "", play.row ? `row ${play.row}` : ""), make("span", "takes", play.cost ? `+${play.cost} ▼` : ""));
  });
  return [...rows, make("div", "seats", ...seats)];
}

function inchiki(view) {
  const { reveal } = view;
  const instruction = reveal ? reveal.instruction : view.instruction;
  const cards = reveal
    ? reveal.cards.map((face) => (face === String(instruction) ? card("turned", face, "ok") : card("turned wrong", face, "wrong")))
    : Array.from({ length: view.face_down }, () => card("back"));
  const asked = instruction ? card("instruction", instruction, "instruction") : card("empty");
  const verdict = reveal ? [make("div", `verdict ${reveal.verdict}`, make("b", "", reveal.headline), reveal.outcome)] : [];
  const hands = Object.entries(view.hands).map(([name, held]) => seat(view, name, card("hand", held, "in hand")));
  return [make("div", "play", asked, ...cards), ...verdict, make("div", "seats", ...hands)];
}

const BOARDS = { "6nimmt": nimmt, inchiki };

function scores(view) {
  const rounds = view.rounds.map((round, index) => make("th", "", `R${index + 1}${round.entered ? "*" : ""}`));
  const title = view.limit === null ? "Player" : `Limit ${view.limit}`;
  const rows = view.players.map((name) => {
    const who = make("th", "", view.winners.includes(name) ? `★ ${name}` : name);
    if (view.limit !== null) {
      who.append(Object.assign(make("progress", ""), { max: view.limit + 1, value: view.scores[name] }));
    }
    const byRound = view.rounds.map(({ scores }) => make("td", "", Object.hasOwn(scores, name) ? scores[name] : "-"));
    return make("tr", "", who, ...byRound, make("td", "total", view.scores[name]));
  });
  const head = make("tr", "", make("th", "", title), ...rounds, make("th", "", "Total"));
  return [make("thead", "", head), make("tbody", "", ...rows)];
}

let charted = "";
function drawChart(view) {
  const totals = JSON.stringify(view.rounds);
  if (totals !== charted) byId("chart").src = `/chart.svg?${Date.now()}`;
  charted = totals;
  byId("chart").hidden = view.rounds.every((round) => Object.values(round.scores).every((score) => !score));
}

async function drawRecap(view) {
  byId("recap").hidden = !view.recap;
  byId("bgstats").hidden = true;
  if (!view.recap) return;
  const items = view.recap.highlights.flatMap(({ title, text }) => [make("dt", "", title), make("dd", "", text)]);
  byId("highlights").replaceChildren(...items);
  const { link } = await (await fetch("/api/bgstats")).json();
  Object.assign(byId("bgstats"), { href: link, hidden: !link });
}

function draw(view) {
  const variant = view.options.variant && view.options.variant !== "standard" ? ` ${view.options.variant}` : "";
  byId("title").textContent = `${view.title}${variant} · round ${view.round}`;
  byId("prompt").textContent = view.prompt;
  byId("news").textContent = view.refused ? `No! ${view.refused}` : view.happened.join(" ");
  byId("news").className = view.refused ? "refused" : "";
  byId("board").replaceChildren(...BOARDS[view.game](view));
  byId("scores").replaceChildren(...scores(view));
  drawChart(view);
  drawRecap(view);
}

let source;
let timer;

function setLink(live, waitFor, then) {
  document.body.classList.toggle("stale", !live);
  byId("link").textContent = live ? "Live" : "Out of date: reconnecting…";
  clearTimeout(timer);
  timer = setTimeout(then, waitFor);
}

function lose() {
  source.close();
  charted = "";
  setLink(false, RETRY_AFTER, connect);
}

function connect() {
  source?.close();
  source = new EventSource("/api/events?ping");
  clearTimeout(timer);
  timer = setTimeout(lose, STALE_AFTER);
  source.onerror = lose;
  source.addEventListener("ping", () => setLink(true, STALE_AFTER, lose));
  source.onmessage = (event) => {
    setLink(true, STALE_AFTER, lose);
    draw(JSON.parse(event.data));
  };
}

// A phone that wakes up has a dead connection, and does not know it yet.
document.addEventListener("visibilitychange", () => document.hidden || connect());
connect();
