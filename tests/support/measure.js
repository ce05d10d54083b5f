(selector) => {
  const SLACK = 1;
  const found = { cut: [], scrolls: [], smallest: Infinity };
  const isShown = (element) => element.getClientRects().length > 0;

  function boxesThatClip(element) {
    const boxes = [{ left: 0, top: 0, right: innerWidth, bottom: innerHeight }];
    for (let above = element; above; above = above.parentElement) {
      const clips = getComputedStyle(above).overflow !== "visible";
      if (clips) boxes.push(above.getBoundingClientRect());
    }
    return boxes;
  }

  function measureText(node) {
    const range = document.createRange();
    range.selectNode(node);
    const text = range.getBoundingClientRect();
    const size = parseFloat(getComputedStyle(node.parentElement).fontSize);
    // A font's own box is higher than its letters.
    const air = SLACK + size / 4;
    const holds = (box) =>
      text.left >= box.left - SLACK &&
      text.right <= box.right + SLACK &&
      text.top >= box.top - air &&
      text.bottom <= box.bottom + air;
    if (!boxesThatClip(node.parentElement).every(holds)) found.cut.push(node.data);
    found.smallest = Math.min(found.smallest, size);
  }

  for (const root of document.querySelectorAll(selector)) {
    for (const element of [root, ...root.querySelectorAll("*")].filter(isShown)) {
      if (element.closest(".unseen")) continue;
      const overflows =
        element.scrollHeight > element.clientHeight + SLACK ||
        element.scrollWidth > element.clientWidth + SLACK;
      const canScroll = /auto|scroll/.test(getComputedStyle(element).overflow);
      if (overflows && (canScroll || element === document.documentElement)) {
        found.scrolls.push(element.id || element.tagName);
      }
      const texts = [...element.childNodes].filter((node) => node.data?.trim());
      texts.forEach(measureText);
    }
  }
  return found;
}
