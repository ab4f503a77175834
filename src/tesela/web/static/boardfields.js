// The part of the side panel that describes the board.
import { _ } from "./dom.js";
import { field, number, row, section, segments, select } from "./widgets.js";

export const BOARD_FIELDS = ["cells", "surface", "shape", "rows", "cols"];
const REGULAR_SHAPES = ["hexagon", "triangle"]; // sized by one number, their side

/** Calls `onchange(board, changed)`. `more` adds surfaces after the plane. */
export function boardSection(onchange, more = {}) {
  const surfaces = {
    plane: _("Plane"),
    ...more,
    cylinder: _("Cylinder"),
    moebius: _("Möbius strip"),
    torus: _("Torus"),
    klein: _("Klein bottle"),
    projective: _("Projective plane"),
    sphere: _("Sphere"),
  };
  const shapes = {
    rectangle: _("Rectangle"),
    rhombus: _("Rhombus"),
    hexagon: _("Hexagon"),
    triangle: _("Triangle"),
  };
  const cells = { square: _("Squares"), hex: _("Hexagons"), triangle: _("Triangles") };
  const element = section(
    _("Board"),
    segments("cells", _("Cells"), cells),
    row(
      field(_("Surface"), select("surface", surfaces), "wide"),
      field(_("Rows"), number("rows", 1)),
      field(_("Columns"), number("cols", 1)),
    ),
    field(_("Outline"), select("shape", shapes), "inline"),
  );
  element.addEventListener("change", ({ target }) =>
    onchange(boardAfter(target.form.elements, target.name), target.name),
  );
  return element;
}

/** The board in the fields. What may not suit the field that changed is left to the server. */
function boardAfter(fields, changed) {
  const board = Object.fromEntries(BOARD_FIELDS.map((name) => [name, fields[name].value]));
  const unsized = { rows: null, cols: null };
  if (changed === "rows" || changed === "cols") return board;
  if (changed === "shape") return { ...board, ...unsized, surface: "plane" };
  return { ...board, shape: null, ...(REGULAR_SHAPES.includes(board.shape) && unsized) };
}

/** Show only the fields that this board has. */
export function suitBoardFields({ rows, cols, shape }, setup) {
  const [sized, regular] = ["rows" in setup, REGULAR_SHAPES.includes(setup.shape)];
  for (const side of [rows, cols]) {
    Object.assign(side, { disabled: !sized, placeholder: sized ? "" : "∞" });
    if (!sized) side.value = "";
  }
  rows.previousSibling.textContent = regular ? _("Side") : _("Rows");
  cols.parentElement.hidden = regular;
  shape.parentElement.hidden = setup.cells === "square" || !sized;
}
