// A player's name with their badge, in the longest form that there is room for.

import { make } from "/dom.js";

const SVG = "http://www.w3.org/2000/svg";
const ruler = document.createElement("canvas").getContext("2d");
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
  for (const label of labels) label.textContent = label.title;
  const forms = labels.map(formThatFits);
  labels.forEach((label, index) => (label.textContent = forms[index]));
}

function formThatFits(label) {
  if (label.scrollWidth <= label.clientWidth) return label.title;
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(label);
  ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  const { forms } = known.get(label.title);
  const fits = (form) => ruler.measureText(form).width < label.clientWidth;
  return forms.find(fits) ?? forms.at(-1);
}
