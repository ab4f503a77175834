// The controls of the side panel. Those with a name are the fields of a request.
import { _, h } from "./dom.js";

export function section(title, ...children) {
  return h("section", {}, h("h2", {}, title), ...children);
}

export function row(...children) {
  return h("div.row", {}, ...children);
}

export function field(label, control) {
  return h("label.field", {}, h("span", {}, label), control);
}

export function button(label, onclick) {
  return h("button", { type: "button", onclick }, label);
}

export function number(name, min, max, value) {
  return h("input", { name, type: "number", min, max, value });
}

export function select(name, labels = {}) {
  return setOptions(h("select", { name }), labels);
}

/** `labels` is { value: label } or a list of values. The choice is kept if it is still there. */
export function setOptions(control, labels) {
  const pairs = Array.isArray(labels) ? labels.map((one) => [one, one]) : Object.entries(labels);
  const chosen = control.value;
  control.replaceChildren(
    ...pairs.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
  return control;
}

/** Radio buttons that look like one bar. The first is chosen. */
export function segments(name, title, labels) {
  const radios = Object.entries(labels).map(([value, label], index) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name, value, checked: !index }),
      h("span", {}, label),
    ),
  );
  return h("div.segments", { role: "radiogroup", "aria-label": title }, radios);
}

/** The board's cells, surface and size. `more` adds surfaces after the plane. */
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
  const cells = { square: _("Squares"), hex: _("Hexagons"), triangle: _("Triangles") };
  const surface = field(_("Surface"), select("surface", surfaces));
  surface.classList.add("wide");
  const element = section(
    _("Board"),
    segments("cells", _("Cells"), cells),
    row(surface, field(_("Rows"), number("rows", 1)), field(_("Columns"), number("cols", 1))),
  );
  element.addEventListener("change", ({ target }) => onchange(target.name));
  return element;
}

/** Ask for some text in a dialog, and give it to `accept`. */
export function askForText(title, accept) {
  const text = h("textarea", { rows: 10, spellcheck: "false", "aria-label": title });
  const done = button(_("Open"), () => {
    dialog.close();
    accept(text.value);
  });
  done.classList.add("primary");
  const cancel = button(_("Cancel"), () => dialog.close());
  const dialog = h(
    "dialog",
    { onclose: () => dialog.remove() },
    section(title, text, row(cancel, done)),
  );
  document.body.append(dialog);
  dialog.showModal();
}
