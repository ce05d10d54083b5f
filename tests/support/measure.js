({ smallest, inView }) => {
  const SLACK = 1;
  const EVERYWHERE = { left: -1e6, top: -1e6, right: 1e6, bottom: 1e6 };
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const isTelevision = document.documentElement.dataset.layout === "television";
  const flaws = [];
  const texts = [];
  const cards = [];

  const within = (inner, outer) =>
    inner.left >= outer.left - SLACK &&
    inner.right <= outer.right + SLACK &&
    inner.top >= outer.top - SLACK &&
    inner.bottom <= outer.bottom + SLACK;
  const common = (one, other) => ({
    left: Math.max(one.left, other.left),
    right: Math.min(one.right, other.right),
    top: Math.max(one.top, other.top),
    bottom: Math.min(one.bottom, other.bottom),
  });
  const hasArea = (box) => box.right - box.left > SLACK && box.bottom - box.top > SLACK;

  // `room` is where text may stand, `sight` what shows of it without scrolling, and
  // `layer` the box that it scrolls in or is pinned to.
  function walk(element, { room, sight, layer }) {
    const style = getComputedStyle(element);
    if (style.display === "none" || element.matches(".unseen, select")) return;
    const scrolls = (overflow) => overflow === "auto" && !isTelevision;
    const [across, down] = [scrolls(style.overflowX), scrolls(style.overflowY)];
    const clips = style.overflowX !== "visible";
    const hasGround = style.backgroundColor !== "rgba(0, 0, 0, 0)";
    const isAskedFor = element.matches(inView);
    const isCard = element.matches(".card:not(.turning .back), button");
    if (clips || hasGround || isAskedFor || isCard) {
      const box = element.getBoundingClientRect();
      if (clips || hasGround) room = common(room, box);
      if (across) room = { ...room, left: EVERYWHERE.left, right: EVERYWHERE.right };
      if (down) room = { ...room, top: EVERYWHERE.top, bottom: EVERYWHERE.bottom };
      if (isAskedFor && !within(box, sight)) {
        flaws.push(
          `out of view: ${element.id || element.className || element.innerText}`,
        );
      }
      if (clips) sight = common(sight, box);
      if (isCard) cards.push({ element, box, layer });
    }
    if (across || down || style.position === "sticky") layer = element;
    for (const node of element.childNodes) {
      if (node.nodeType === Node.ELEMENT_NODE) walk(node, { room, sight, layer });
      else if (node.data.trim()) measureText(node, style, room, layer);
    }
  }

  function measureText(node, style, room, layer) {
    const scale = node.parentElement.getScreenCTM?.().a ?? 1;
    const size = parseFloat(style.fontSize) * scale;
    if (size < smallest - 0.05) flaws.push(`${size.toFixed(1)} px: ${node.data}`);
    const range = document.createRange();
    range.selectNode(node);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      // A font's own box is higher than its letters.
      const middle = (top + bottom) / 2;
      const box = {
        left,
        right,
        top: middle - size * 0.4,
        bottom: middle + size * 0.4,
      };
      if (!within(box, room)) flaws.push(`cut: ${node.data}`);
      texts.push({ node, box, layer });
    }
  }

  const meet = (one, other) =>
    one.layer === other.layer && hasArea(common(one.box, other.box));

  const root = document.documentElement;
  const room = isTelevision ? screen : { ...screen, top: -1e6, bottom: 1e6 };
  walk(document.body, { room, sight: screen, layer: null });
  if (root.scrollWidth > innerWidth) flaws.push("the page scrolls sideways");
  texts.forEach((text, index) => {
    for (let next = index + 1; next < texts.length; next++) {
      const other = texts[next];
      if (meet(text, other))
        flaws.push(`overlap: ${text.node.data} / ${other.node.data}`);
    }
    for (const card of cards) {
      if (meet(text, card) && !card.element.contains(text.node)) {
        flaws.push(`covered: ${text.node.data}`);
      }
    }
  });
  return flaws;
};
