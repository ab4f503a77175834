// From keys and swipes to directions on the screen, for 2048 and for walking a maze.
import { ARROWS } from "./viewport.js";

const LETTERS = {
  ...{ w: [0, -1], a: [-1, 0], s: [0, 1], d: [1, 0] },
  ...{ k: [0, -1], h: [-1, 0], j: [0, 1], l: [1, 0] },
  ...{ q: [-1, -1], e: [1, -1], z: [-1, 1], c: [1, 1] },
};

export const SHORTEST_SWIPE = 20; // CSS pixels

/** The way that a key points, as [dx, dy], if it points at all. */
export function wayOf(key) {
  return ARROWS[key] ?? LETTERS[key];
}

/** Which of `ways`, { name: [dx, dy] }, is nearest to this one; none if two are equally near. */
export function nearestWay(ways, [dx, dy]) {
  const [best, second] = Object.entries(ways)
    .map(([name, [x, y]]) => ({ name, agreement: (x * dx + y * dy) / Math.hypot(x, y) }))
    .sort((one, other) => other.agreement - one.agreement);
  return best.agreement - (second?.agreement ?? 0) > 1e-6 ? best.name : null;
}
