// Builds elements. Whatever comes from the table goes in as text, never as HTML.

export const byId = (id) => document.getElementById(id);

/** What the server put into the page: its fixed `words`, and more. */
export const given = JSON.parse(byId("given").textContent);

const isThere = (child) => child !== null && child !== undefined && child !== false;

/** `classes` is a string or a list. What is null or false in a list is left out. */
export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = [classes].flat().filter(Boolean).join(" ");
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(isThere));
  return element;
}

/**
 * As `fill`, but what has not changed stays. A button that is replaced while a thumb is
 * on it would lose that press.
 */
export function update(element, ...children) {
  const [before, wanted] = [[...element.childNodes], make("div", "", ...children)];
  const after = [...wanted.childNodes];
  after.forEach((node, index) => {
    const old = before[index];
    if (!old) element.append(node);
    else if (!old.cloneNode().isEqualNode(node.cloneNode())) old.replaceWith(node);
    else if (old.hasChildNodes() || node.hasChildNodes())
      update(old, [...node.childNodes]);
  });
  for (const old of before.slice(after.length)) old.remove();
}

/** Gives a picture made of elements the words that a screen reader says for it. */
export function described(element, words) {
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", words);
  return element;
}

/** Shows a passage of `passages.py`. The style sets its letters by its `length`. */
export function setPassage(element, passage) {
  element.dataset.length = passage?.length ?? "";
  setText(element, passage?.text ?? "");
}

/** A live region is read out again whenever it is written, even with the same text. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** An SVG that the table has drawn, if there is one. */
export function picture(svg) {
  return svg
    ? new DOMParser().parseFromString(svg, "image/svg+xml").documentElement
    : null;
}
