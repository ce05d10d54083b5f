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
let hasSuspense = false;

/**
 * Has `element` come in at `step`, from 0; with no step, it is simply there. `entrance`
 * is "fade", "turn", "burst", or another element, from whose place it then moves.
 */
export function enter(element, step, entrance) {
  if (Number.isInteger(step)) cues.push({ element, step, entrance });
  return element;
}

/** Until this moment is over, the rest of the page stays as it was. */
export function keepInSuspense() {
  hasSuspense = true;
}

/** Once the board is made: how many milliseconds its moment and its suspense last. */
export function planMoment(isNew) {
  if (!isNew || stillness.matches) cues = [];
  const lasts = stepCount() * stepLength();
  const suspense = hasSuspense ? lasts : 0;
  hasSuspense = false;
  return { lasts, suspense };
}

/** Once the board is laid out. `spoiler` tells how it ends, and so comes in last. */
export function playMoment(spoiler) {
  const [steps, duration] = [stepCount(), stepLength()];
  if (spoiler && steps > 1) enter(spoiler, steps, "fade");
  const starts = cues.map(startOf);
  cues.forEach(({ element, step }, index) => {
    const timing = { duration, delay: step * duration, fill: "backwards" };
    element.animate([{ ...starts[index], offset: 0, easing: "ease-in-out" }], timing);
  });
  cues = [];
}

const stepCount = () => Math.max(-1, ...cues.map((cue) => cue.step)) + 1;
const stepLength = () => Math.min(STEP, LONGEST_MOMENT / stepCount());

function startOf({ element, entrance }) {
  if (typeof entrance === "string") return ENTRANCES[entrance];
  const from = entrance.getBoundingClientRect();
  const to = element.getBoundingClientRect();
  const move = `translate(${from.left - to.left}px, ${from.top - to.top}px)`;
  const size = `scale(${from.width / to.width}, ${from.height / to.height})`;
  return { transform: `${move} ${size}`, transformOrigin: "0 0" };
}
