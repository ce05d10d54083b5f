// What only a paired phone draws: the open menu, the buttons, the cards and the line.

import { followMenu } from "/back.js";
import { cardKey, offerCards } from "/cards.js";
import { byId, make, setText, update } from "/dom.js";
import { buttons, menuItems, menuParts } from "/menu.js";
import { nowShowing, send } from "/sending.js";

const line = byId("line");
const drawn = new Map();
let menuTitle = null;
let typing = {};

export function drawRemote({ id, menu, controls, trouble }, { cards = [] }) {
  byId("controls").hidden = !controls;
  byId("menu").hidden = !menu;
  setText(byId("trouble"), trouble ?? "");
  redraw("menu", menu, menuParts);
  followMenu(Boolean(menu));
  if (!controls) return;
  nowShowing(id, menu ? menuItems(menu) : [], cards);
  offerCards(cards, controls.typing.may_be_secret);
  redraw("buttons", controls.buttons, buttons);
  redraw("cards", controls.cards, (groups) => groups.map(cardGroup));
  byId("more").hidden = controls.cards.length === 0;
  typing = controls.typing;
  byId("controls").classList.toggle("asks-for-text", typing.is_asked_for);
  line.placeholder = typing.ask;
  line.setAttribute("aria-label", typing.ask);
  turnPage(menu?.title ?? null);
}

/** Only what has changed, and with the focus kept, for a keyboard or a screen reader. */
function redraw(id, value, partsOf) {
  const box = byId(id);
  const json = JSON.stringify(value);
  if (drawn.get(id) === json) return;
  drawn.set(id, json);
  const focused = [...box.querySelectorAll("button")].indexOf(document.activeElement);
  update(box, value && partsOf(value));
  const now = box.querySelectorAll("button");
  if (focused >= 0) (now[focused] ?? now[0])?.focus({ preventScroll: true });
}

function turnPage(title) {
  if (title === menuTitle) return;
  menuTitle = title;
  showMore(false);
  document.querySelector("main").scrollTop = 0;
}

function cardGroup({ title, cards }) {
  const keys = make("div", "keys", cards.map(cardKey));
  return make("section", "", make("h2", "", title), keys);
}

function showMore(isShown) {
  byId("controls").classList.toggle("with-more", isShown);
  byId("more").setAttribute("aria-expanded", isShown);
}

byId("more").addEventListener("click", ({ target }) =>
  showMore(target.getAttribute("aria-expanded") === "false"),
);

byId("typing").addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = line.value;
  const { is_asked_for: isAskedFor, may_be_secret: mayBeSecret } = typing;
  if (!text.trim()) return;
  line.value = "";
  const { isTaken, isRefused } = await send({ line: text });
  // Of a refused line of cards, the first ones have been played.
  const isWorthAnotherTry = !isTaken && (isAskedFor || !isRefused);
  if (isWorthAnotherTry && !mayBeSecret) line.value = `${line.value} ${text}`.trim();
});
