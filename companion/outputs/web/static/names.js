// A name in the longest of its forms that has room. `short_names.py` makes the forms.

import { make, setText } from "/dom.js";

const formsOf = new WeakMap();
const ruler = document.createElement("canvas").getContext("2d");

/** It takes the width of what it stands in. `forms` begins with the whole name. */
export function name(forms) {
  const label = make("bdi", "name", forms[0]);
  label.title = forms[0];
  formsOf.set(label, forms);
  return label;
}

/** Once the page is laid out. All are measured before any is changed. */
export function shortenNames() {
  const labels = [...document.querySelectorAll(".name")];
  for (const label of labels) setText(label, label.title);
  const tooLong = labels.filter((label) => label.scrollWidth > label.clientWidth);
  const forms = tooLong.map(longestThatFits);
  tooLong.forEach((label, index) => setText(label, forms[index]));
}

function longestThatFits(label) {
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(label);
  ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  const forms = formsOf.get(label).slice(1);
  const fits = (form) => ruler.measureText(form).width <= label.clientWidth - 1;
  return forms.find(fits) ?? forms.at(-1) ?? label.title;
}
