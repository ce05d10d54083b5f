// Plays a moment step by step. The board is drawn as it ends, and each part is only
// held back until its step. So nothing is missing without motion, or after a quick tap.

const STEP = 450;
const LONGEST_MOMENT = 3000;
const ENTRANCES = {
  fade: { opacity: 0 },
  turn: { transform: "scaleX(0)" },
  burst: { opacity: 0, transform: "scale(.4)" },
};
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let cues = [];

/**
 * Has `element` come in at `step`, from 0; with no step, it is simply there. `entrance`
 * is "fade", "turn", "burst", or another element, from whose place it then moves.
 */
export function enter(element, step, entrance) {
  if (Number.isInteger(step)) cues.push({ element, step, entrance });
  return element;
}

/**
 * Once the board is laid out. Forgets the cues, whether or not it plays them.
 * `spoiler` tells how the moment ends, and so comes in after it.
 */
export function endScene(isNew, spoiler) {
  const due = isNew && !stillness.matches ? cues : [];
  cues = [];
  const steps = Math.max(0, ...due.map((cue) => cue.step)) + 1;
  if (spoiler && steps > 1)
    due.push({ element: spoiler, step: steps, entrance: "fade" });
  const duration = Math.min(STEP, LONGEST_MOMENT / steps);
  const starts = due.map(startOf);
  due.forEach(({ element, step }, index) => {
    const timing = { duration, delay: step * duration, fill: "backwards" };
    element.animate([{ ...starts[index], offset: 0, easing: "ease-in-out" }], timing);
  });
}

function startOf({ element, entrance }) {
  if (typeof entrance === "string") return ENTRANCES[entrance];
  const from = entrance.getBoundingClientRect();
  const to = element.getBoundingClientRect();
  const move = `translate(${from.left - to.left}px, ${from.top - to.top}px)`;
  const size = `scale(${from.width / to.width}, ${from.height / to.height})`;
  return { transform: `${move} ${size}`, transformOrigin: "0 0" };
}
