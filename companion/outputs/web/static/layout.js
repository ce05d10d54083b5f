// Chooses one of three layouts, as `data-layout` on the root. Each is made for its worst
// case, so nothing is ever scaled to fit.

const root = document.documentElement;
// An upright phone with its keyboard open is wide too, but not this wide.
const wide = matchMedia("(min-width: 540px) and (min-aspect-ratio: 5/4)");
const large = matchMedia("(min-width: 900px) and (min-height: 500px)");

export const isTelevision = () => root.dataset.layout === "television";

/** A screen with buttons is held in the hand, however large it is. */
export function chooseLayout({ hasButtons = false } = {}) {
  if (!wide.matches) root.dataset.layout = "upright";
  else if (large.matches && !hasButtons) root.dataset.layout = "television";
  else root.dataset.layout = "sideways";
}
