// A player's name with their badge, or their short label where the name has no room.

import { make } from "/dom.js";

const SVG = "http://www.w3.org/2000/svg";
// Widths are rounded, and small letters are not exactly to scale.
const SNUG = 0.95;
let known = new Map();

export function knowPlayers(players) {
  known = new Map(players.map((each) => [each.name, each]));
}

/** It takes the width of what it stands in. */
export function player(name) {
  const label = make("bdi", "name", name);
  label.title = name;
  return make("span", "player", badge(name), label);
}

export function badge(name) {
  const { picture, colour } = known.get(name);
  const svg = document.createElementNS(SVG, "svg");
  const path = svg.appendChild(document.createElementNS(SVG, "path"));
  svg.setAttribute("class", "badge");
  svg.setAttribute("viewBox", "0 0 100 100");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", picture);
  path.setAttribute("fill", colour);
  return svg;
}

/** Once the sizes are settled. All is measured before anything is changed. */
export function shortenNames() {
  const labels = [...document.querySelectorAll(".name")];
  for (const label of labels) {
    label.textContent = label.title;
    label.style.fontSize = "";
  }
  const tooLong = labels.filter((label) => shareThatShows(label) < 1);
  for (const label of tooLong) label.textContent = known.get(label.title).label;
  // Cut again, it would be another label. So it gets smaller letters.
  const shares = tooLong.map(shareThatShows);
  tooLong.forEach((label, index) => {
    if (shares[index] < 1) label.style.fontSize = `${shares[index] * SNUG}em`;
  });
}

function shareThatShows({ clientWidth, scrollWidth }) {
  return scrollWidth ? clientWidth / scrollWidth : 1;
}
