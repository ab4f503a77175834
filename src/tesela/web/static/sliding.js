// Shows a move of 2048: the tiles slide along the routes that the server gave, then the merged
// ones swell and the new one grows.
import { geometryOf } from "./geometry.js";
import { Ink } from "./look.js";

const SLIDING = 0.6; // the share of the time; the rest is for swelling and growing
const FARTHEST_NEIGHBOUR = 1.1; // cell widths; a longer hop crosses a seam

/** The scene part of the way from `before` to `after`, for `share` from 0 to 1. */
export function sceneBetween(before, after, { routes, merged, spawned }, share) {
  const geometry = geometryOf(after.board);
  const sprite = (scene, cell, at, size = 1) => {
    const [x, y] = geometry.centre(at);
    const kind = geometry.kind(...geometry.position(at));
    return { ink: scene.inks[cell], label: scene.labels[cell], x, y, kind, size };
  };
  if (share >= SLIDING) {
    const time = (share - SLIDING) / (1 - SLIDING);
    const swollen = merged.map((cell) =>
      sprite(after, cell, cell, 1 + 0.12 * Math.sin(Math.PI * time)),
    );
    const grown = spawned.map((cell) => sprite(after, cell, cell, time));
    return { ...without(after, [...merged, ...spawned]), sprites: [...swollen, ...grown] };
  }
  const eased = 1 - (1 - share / SLIDING) ** 2;
  const sprites = routes.map((route) => {
    const travelled = eased * (route.length - 1);
    const [from, to] = [Math.floor, Math.ceil].map((round) =>
      sprite(before, route[0], route[round(travelled)]),
    );
    return between(from, to, travelled % 1);
  });
  return {
    ...without(
      before,
      routes.map(([start]) => start),
    ),
    sprites,
  };
}

/** Across a seam, a tile shrinks away at one edge and grows at the other. */
function between(from, to, share) {
  const nearer = share < 0.5 ? from : to;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  if (Math.hypot(dx, dy) > FARTHEST_NEIGHBOUR) return { ...nearer, size: Math.abs(1 - 2 * share) };
  return { ...nearer, x: from.x + dx * share, y: from.y + dy * share };
}

function without(scene, cells) {
  const [inks, labels] = [scene.inks.slice(), { ...scene.labels }];
  for (const cell of cells) {
    inks[cell] = Ink.EMPTY;
    delete labels[cell];
  }
  return { ...scene, inks, labels };
}
