// Scales the text of each `.fitted` box until all of it shows, so that a television
// never has to scroll. The style sets `--largest` on the box, in rem, or else the box
// is left alone. What is inside is measured in em.

const SMALLEST = 0.3;
const HALVINGS = 6;

export function fitAll() {
  for (const box of document.querySelectorAll(".fitted")) fit(box);
}

function fit(box) {
  box.style.fontSize = "";
  let tooLarge = Number(getComputedStyle(box).getPropertyValue("--largest"));
  if (!tooLarge || fitsAt(box, tooLarge)) return;
  let fitting = SMALLEST;
  for (let halving = 0; halving < HALVINGS; halving++) {
    const size = (fitting + tooLarge) / 2;
    if (fitsAt(box, size)) fitting = size;
    else tooLarge = size;
  }
  fitsAt(box, fitting);
}

function fitsAt(box, size) {
  box.style.fontSize = `${size}rem`;
  return box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth;
}
