// A player's name with their badge.

import { make } from "/dom.js";
import { name } from "/names.js";

const SVG = "http://www.w3.org/2000/svg";
let known = new Map();

export function knowPlayers(players) {
  known = new Map(players.map((each) => [each.name, each]));
}

/** It takes the width of what it stands in. */
export function player(who) {
  const { forms, picture, colour } = known.get(who);
  return make("span", "player", badge(picture, colour), name(forms));
}

function badge(picture, colour) {
  const svg = document.createElementNS(SVG, "svg");
  const path = svg.appendChild(document.createElementNS(SVG, "path"));
  svg.setAttribute("class", "badge");
  svg.setAttribute("viewBox", "0 0 100 100");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", picture);
  path.setAttribute("fill", colour);
  return svg;
}
