// Paints a scene's tree, root at the top. render/layout.py has already placed its nodes.
import { clamp } from "./dom.js";
import { Ink, colour } from "./look.js";
import { strokeWith, write } from "./painter.js";

export function paintTree(context, { treeNodes, treeInks, treeLabels }, density) {
  const { points, radius } = placeNodes(treeNodes, context.canvas, density);
  const shown = [...treeInks.keys()].filter((node) => treeInks[node] !== Ink.ABSENT);
  const onPath = shown.filter((node) => [Ink.PATH, Ink.CURRENT].includes(treeInks[node]));
  for (const [nodes, ink, width] of [
    [shown, Ink.EDGE, 1.2],
    [onPath, Ink.PATH, 2.5],
  ]) {
    context.beginPath();
    for (const node of nodes.filter((node) => node > 0)) {
      context.moveTo(...points[treeNodes[4 * node]]);
      context.lineTo(...points[node]);
    }
    strokeWith(context, ink, width * density);
  }
  for (const node of [...shown, ...onPath]) {
    context.beginPath();
    context.arc(...points[node], radius, 0, 2 * Math.PI);
    context.fillStyle = colour(treeInks[node]);
    context.fill();
    if (radius >= 3 * density) strokeWith(context, Ink.EDGE, 0.8 * density);
    if (radius >= 10 * density && treeLabels[node]) {
      write(context, treeLabels[node], treeInks[node], ...points[node], radius * 0.66);
    }
  }
}

/** Each node is four numbers: its parent, its depth, and the first and last leaves below it. */
function placeNodes(nodes, { width, height }, density) {
  const leaves = nodes[3] + 1;
  const levels =
    1 + nodes.reduce((most, value, at) => (at % 4 === 1 ? Math.max(most, value) : most), 0);
  const [stepX, stepY] = [width / leaves, height / levels].map((step) =>
    Math.min(step * 0.96, 56 * density),
  );
  const points = Array.from({ length: nodes.length / 4 }, (_none, node) => [
    (width + (nodes[4 * node + 2] + nodes[4 * node + 3] + 1 - leaves) * stepX) / 2,
    (height + (2 * nodes[4 * node + 1] + 1 - levels) * stepY) / 2,
  ]);
  return { points, radius: clamp(Math.min(stepX, stepY) * 0.42, 1.5 * density, 16 * density) };
}
