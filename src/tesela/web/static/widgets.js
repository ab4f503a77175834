// The controls of the side panel. Those with a name are the fields of a request.
import { h } from "./dom.js";

export function section(title, ...children) {
  return h("section", {}, h("h2", {}, title), ...children);
}

export function row(...children) {
  return h("div.row", {}, ...children);
}

/** Its `kind` may be "wide", to take more of its row, or "inline", with the label to the left. */
export function field(label, control, kind = "plain") {
  return h(`label.field.${kind}`, {}, h("span", {}, label), control);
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

export function checkbox(name, label) {
  return h("label.check", {}, h("input", { type: "checkbox", name }), h("span", {}, label));
}
