// Where Graphviz put the nodes and edges, from its "plain" format: in inches, from the bottom.

const PIXELS_PER_INCH = 72;

/**
 * @param {Box[]} boxes
 * @param {number} margin
 * @returns {Box}
 */
export function boundsOf(boxes, margin) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    [left, top] = [Math.min(left, x - margin), Math.min(top, y - margin)];
    [right, bottom] = [Math.max(right, x + width + margin), Math.max(bottom, y + height + margin)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** @param {Box} box */
export function centerOf({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * A box for each node, and for each edge the control points of its curve from caller to callee.
 * @param {Drawing} drawing
 */
export function readLayout({ plain, callers, callees, reversed }) {
  /** @type {Box[]} */
  const boxes = [];
  /** @type {Map<string, Point[][]>} */
  const curvesByEnds = new Map();
  for (const line of plain) {
    const [keyword, first, ...rest] = line.split(" ");
    const inches = rest.map((word) => Number(word) * PIXELS_PER_INCH);
    if (keyword === "node") {
      const [x, y, width, height] = inches;
      boxes[Number(first)] = { x: x - width / 2, y: -y - height / 2, width, height };
    } else if (keyword === "edge") {
      const points = Array.from({ length: Number(rest[1]) }, (_, i) => ({
        x: inches[2 + 2 * i],
        y: -inches[3 + 2 * i],
      }));
      const ends = `${first} ${rest[0]}`;
      curvesByEnds.set(ends, [...(curvesByEnds.get(ends) ?? []), points]);
    }
  }
  const curves = callers.map((caller, edge) => {
    const ends = reversed[edge] ? [callees[edge], caller] : [caller, callees[edge]];
    /* Graphviz gives up on an edge now and then. */
    const points =
      curvesByEnds.get(ends.join(" "))?.pop() ?? [0, 0, 1, 1].map((i) => centerOf(boxes[ends[i]]));
    return reversed[edge] ? points.reverse() : points;
  });
  return { boxes, curves };
}

/**
 * @param {Point[]} curve Cubic Béziers that share their ends.
 * @returns {Point}
 */
export function midpointOf(curve) {
  const pieces = (curve.length - 1) / 3;
  if (pieces % 2 === 0) return curve[(curve.length - 1) / 2];
  const [a, b, c, d] = curve.slice(3 * Math.floor(pieces / 2));
  return { x: (a.x + 3 * (b.x + c.x) + d.x) / 8, y: (a.y + 3 * (b.y + c.y) + d.y) / 8 };
}
