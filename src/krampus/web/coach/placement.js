// Where a floating note goes, so that it never covers what it points at.

const MARGIN = 4;
const MOVE_COST_PX = 80; // moving this far is as bad as covering one thing
const CLEARANCE = 14; // a mark's badge juts out of its place

/**
 * @param {DOMRect} one
 * @param {DOMRect} other
 */
function overlap(one, other) {
  const width = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const height = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return Math.max(0, width) * Math.max(0, height);
}

/**
 * The vertical gaps between the boxes that overlap a column of the screen.
 * @param {number} left
 * @param {number} width
 * @param {DOMRect[]} boxes
 */
function gaps(left, width, boxes) {
  const inTheWay = boxes.filter((box) => box.right > left && box.left < left + width);
  const found = [];
  let top = MARGIN;
  for (const box of inTheWay.sort((one, other) => one.top - other.top)) {
    found.push({ top, bottom: box.top - CLEARANCE });
    top = Math.max(top, box.bottom + CLEARANCE / 2);
  }
  return [...found, { top, bottom: innerHeight - MARGIN }].filter((gap) => gap.bottom > gap.top);
}

/**
 * @param {HTMLElement} note
 * @param {Element[]} clear never covered; the note scrolls instead
 * @param {{box: DOMRect, weight: number}[]} spare covered as little as can be
 */
export function place(note, clear, spare) {
  const was = Number.parseFloat(note.style.top);
  note.style.cssText = "";
  if (getComputedStyle(note).position !== "fixed") return;
  const { offsetWidth: width, offsetHeight: height } = note;
  const lit = clear.map((part) => part.getBoundingClientRect());
  const spots = [MARGIN, innerWidth - width - MARGIN].flatMap((left) =>
    gaps(left, width, lit).flatMap(({ top, bottom }) => {
      const room = Math.min(height, bottom - top);
      const tops = [top, bottom - room, ...spare.flatMap(({ box }) => [box.bottom + MARGIN, box.top - room - MARGIN])];
      return tops.filter((y) => y >= top && y + room <= bottom).map((y) => new DOMRect(left, y, width, room));
    }),
  );
  /** A line cut off is worse than any one thing covered. @param {DOMRect} spot */
  const cost = (spot) =>
    (Math.abs(spot.y - was) / MOVE_COST_PX || 0) +
    height -
    spot.height +
    spare.reduce((sum, { box, weight }) => sum + (weight * overlap(spot, box)) / (box.width * box.height || 1), 0);
  const [best] = spots.sort((one, other) => cost(one) - cost(other));
  if (best) Object.assign(note.style, { left: `${best.x}px`, top: `${best.y}px`, maxHeight: `${best.height}px` });
}
