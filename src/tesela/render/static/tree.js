// Paints a scene's tree, root at the top. render/layout.py has already placed its nodes.
// A node is a record, as in render/trees.py. Where records would be too small to read, nodes are
// dots, and only the current one is also shown as a record.
import { _, clamp } from "./dom.js";
import { Ink, colour, font } from "./look.js";
import { strokeWith, write } from "./painter.js";

const RECORD = { height: 16, level: 24, gap: 6, lettering: 12, footer: 26 }; // CSS pixels
const [SMALLEST_RECORD, LARGEST_RECORD] = [0.5, 1.4]; // times those sizes

export function paintTree(context, scene, density) {
  const { width, height } = context.canvas;
  const shown = [...scene.treeInks.keys()].filter((node) => scene.treeInks[node] !== Ink.ABSENT);
  if (!scene.treeRecords) return paintDots(context, scene, shown, [width, height], density);
  const room = [width, height - RECORD.footer * density];
  const wanted = [recordWidth(scene.treeRecords) + RECORD.gap, RECORD.level];
  const steps = largestSteps(scene.treeNodes, room);
  const scale = Math.min(steps[0] / wanted[0], steps[1] / wanted[1], LARGEST_RECORD * density);
  const footer = room[1] + (RECORD.footer * density) / 2;
  if (scale >= SMALLEST_RECORD * density) {
    const level = Math.min(steps[1], 2 * RECORD.level * scale);
    const points = placeNodes(scene.treeNodes, room, [wanted[0] * scale, level]);
    paintRecords(context, scene, shown, points, scale);
  } else {
    const recordRow = RECORD.level * density;
    paintDots(context, scene, shown, [width, room[1] - recordRow], density);
    const current = scene.treeInks.indexOf(Ink.CURRENT);
    if (current < 0) return;
    paintRecord(context, scene, current, [width / 2, room[1] - recordRow / 2], density);
  }
  paintLegend(context, footer, density);
}

function paintDots(context, scene, shown, room, density) {
  const { treeNodes, treeInks, treeLabels } = scene;
  const steps = largestSteps(treeNodes, room).map((step) => Math.min(step, 56 * density));
  const points = placeNodes(treeNodes, room, steps);
  const radius = clamp(Math.min(...steps) * 0.42, 1.5 * density, 16 * density);
  paintBranches(context, scene, shown, density, (node, parent) => [points[parent], points[node]]);
  for (const node of [...shown, ...onPath(scene, shown)]) {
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

function paintRecords(context, scene, shown, points, scale) {
  const halfHeight = (RECORD.height * scale) / 2;
  paintBranches(context, scene, shown, scale, (node, parent) => {
    const slot = slotOffset(scene.treeRecords, scene.treeRecords.ranks[node]) * scale;
    return [
      [points[parent][0] + slot, points[parent][1] + halfHeight],
      [points[node][0], points[node][1] - halfHeight],
    ];
  });
  for (const node of shown) paintRecord(context, scene, node, points[node], scale);
}

function paintRecord(context, scene, node, [x, y], scale) {
  const { treeNodes, treeInks, treeLabels, treeEmpty, treeRecords: records } = scene;
  const [labelWidth, slotWidth] = records.widths;
  const names = records.branches[node];
  const slotAt = (rank) => [x + slotOffset(records, rank) * scale, y];
  const label = [x + ((labelWidth - recordWidth(records)) / 2) * scale, y];
  paintSlot(context, label, labelWidth, scale, treeInks[node]);
  write(context, treeLabels[node], treeInks[node], ...label, RECORD.lettering * scale);
  for (const rank of names.keys()) {
    const isEmpty = treeEmpty[node * names.length + rank];
    paintSlot(context, slotAt(rank), slotWidth, scale, Ink.EMPTY, isEmpty);
  }
  for (const [child, ink] of treeInks.entries()) {
    if (treeNodes[4 * child] !== node || ink === Ink.ABSENT) continue;
    const rank = records.ranks[child];
    write(context, names[rank], Ink.EMPTY, ...slotAt(rank), RECORD.lettering * scale);
  }
}

function paintSlot(context, [x, y], width, scale, ink, isSlashed = false) {
  const [across, down] = [width * scale, RECORD.height * scale];
  context.beginPath();
  context.rect(x - across / 2, y - down / 2, across, down);
  context.fillStyle = colour(ink);
  context.fill();
  if (isSlashed) {
    context.moveTo(x - across / 2, y + down / 2);
    context.lineTo(x + across / 2, y - down / 2);
  }
  strokeWith(context, Ink.EDGE, scale);
}

function paintLegend(context, y, density) {
  paintSlot(context, [RECORD.height * density, y], RECORD.height, density, Ink.EMPTY, true);
  context.font = font(RECORD.lettering * density, 400);
  Object.assign(context, { textAlign: "left", textBaseline: "middle" });
  context.fillStyle = colour(Ink.FAINT_TEXT);
  context.fillText(_("empty child"), 2 * RECORD.height * density, y);
}

/** `ends` gives the two points of the branch from a parent to a node. */
function paintBranches(context, scene, shown, scale, ends) {
  for (const [nodes, ink, width] of [
    [shown, Ink.EDGE, 1.2],
    [onPath(scene, shown), Ink.PATH, 2.5],
  ]) {
    context.beginPath();
    for (const node of nodes.filter((node) => node > 0)) {
      const [from, to] = ends(node, scene.treeNodes[4 * node]);
      context.moveTo(...from);
      context.lineTo(...to);
    }
    strokeWith(context, ink, width * scale);
  }
}

function onPath({ treeInks }, nodes) {
  return nodes.filter((node) => [Ink.PATH, Ink.CURRENT].includes(treeInks[node]));
}

function recordWidth({ widths: [label, slot], branches }) {
  return label + slot * branches[0].length;
}

/** From the middle of a record to the middle of one of its slots. */
function slotOffset(records, rank) {
  const [label, slot] = records.widths;
  return label + (rank + 0.5) * slot - recordWidth(records) / 2;
}

/** Each node is four numbers: its parent, its depth, and the first and last leaves below it. */
function leavesAndLevels(nodes) {
  const depths = nodes.filter((_value, at) => at % 4 === 1);
  return [nodes[3] + 1, Math.max(...depths) + 1];
}

function largestSteps(nodes, room) {
  return leavesAndLevels(nodes).map((count, axis) => (0.98 * room[axis]) / count);
}

function placeNodes(nodes, [width, height], [stepX, stepY]) {
  const [leaves, levels] = leavesAndLevels(nodes);
  return Array.from({ length: nodes.length / 4 }, (_none, node) => [
    (width + (nodes[4 * node + 2] + nodes[4 * node + 3] + 1 - leaves) * stepX) / 2,
    (height + (2 * nodes[4 * node + 1] + 1 - levels) * stepY) / 2,
  ]);
}
