// What only a paired phone draws: the open menu, the buttons, the cards and the line.

import { byId, fill, make, setText } from "/dom.js";
import { nowShowing, press, send } from "/sending.js";

const line = byId("line");
const drawn = new Map();
let menuTitle = null;
let isForText = false;

/** `input` has the `word` or the `item` to send. */
export function button(input, classes = "", ...content) {
  const element = make(
    "button",
    classes,
    ...(content.length ? content : [input.label]),
  );
  element.type = "button";
  element.addEventListener("click", () => press(input));
  return element;
}

export function drawRemote({ id, menu, controls, trouble, title }) {
  byId("controls").hidden = !controls;
  byId("menu").hidden = !menu;
  setText(byId("trouble"), trouble ?? "");
  redraw("menu", menu, menuParts);
  if (!controls) return;
  nowShowing(id);
  redraw("buttons", controls.buttons, (inputs) => inputs.map((each) => button(each)));
  redraw("cards", controls.cards, (groups) => groups.map(cardGroup));
  byId("show-cards").hidden = controls.cards.length === 0;
  byId("typing").hidden = !controls.ask;
  isForText = Boolean(menu?.takes_text);
  line.placeholder = controls.ask ?? "";
  line.setAttribute("aria-label", line.placeholder);
  turnPage(menu ? title : null);
}

/** Only what has changed, and with the focus kept, for a keyboard or a screen reader. */
function redraw(id, value, partsOf) {
  const box = byId(id);
  const json = JSON.stringify(value);
  if (drawn.get(id) === json) return;
  drawn.set(id, json);
  const focused = [...box.querySelectorAll("button")].indexOf(document.activeElement);
  fill(box, value && partsOf(value));
  const buttons = box.querySelectorAll("button");
  if (focused >= 0) (buttons[focused] ?? buttons[0])?.focus({ preventScroll: true });
}

function turnPage(title) {
  if (title === menuTitle) return;
  menuTitle = title;
  showCards(false);
  document.querySelector("main").scrollTop = 0;
  byId("menu").scrollTop = 0;
}

function menuParts({ lines, grid, progress, keypad, items }) {
  const rows = grid.map((row) =>
    make(
      "tr",
      "",
      row.map((cell) => make("td", "", cell)),
    ),
  );
  return [
    ...lines.map((text) => make("p", "", text)),
    progress && Object.assign(make("progress", ""), { max: progress.max }, progress),
    rows.length > 0 && make("div", "grid", make("table", "", rows)),
    keypad && keys(keypad),
    make(
      "div",
      "items",
      items.map((item) => button(item)),
    ),
  ];
}

function keys({ entered, lines }) {
  const rows = lines.map((row) =>
    make(
      "div",
      "keys",
      row.map((key) => button(key)),
    ),
  );
  const keypad = make("div", "keypad", make("output", "", entered), rows);
  keypad.style.setProperty(
    "--longest-line",
    Math.max(...lines.map((row) => row.length)),
  );
  return keypad;
}

function cardGroup({ title, cards }) {
  const buttons = cards.map((card) => {
    const element = button(card);
    // Nothing on the phone may show afterwards which card it was.
    element.addEventListener("click", () => element.blur());
    return element;
  });
  return make("section", "", make("h2", "", title), make("div", "keys", buttons));
}

function showCards(shown) {
  byId("cards").hidden = !shown;
  byId("show-cards").setAttribute("aria-expanded", shown);
}

byId("show-cards").addEventListener("click", () => showCards(byId("cards").hidden));

byId("typing").addEventListener("submit", async (event) => {
  event.preventDefault();
  const word = line.value;
  if (!word.trim()) return;
  line.value = "";
  const isTaken = await send("/api/input", { word });
  // Names are worth a second try. A card may be a secret, and is soon typed again.
  if (!isTaken && isForText && !line.value) line.value = word;
});
