// Building the page: elements, icons and words. Text is only ever added as text, never as markup.

let words = {};

export function setWords(translations) {
  words = translations;
}

/** A message in the reader's language, with its {fields} filled in. */
export function _(message, fields = {}) {
  return (words[message] ?? message).replace(/\{(\w+)\}/g, (_whole, name) => fields[name]);
}

/** An element, as in h("p.note", { title: "Hello", onclick }, "Some text", child). */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child != null && child !== false));
  return element;
}

const ICONS = {
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M8.5 6v12M15.5 6v12",
  next: "M9.5 6l6 6-6 6",
  previous: "M14.5 6l-6 6 6 6",
  restart: "M7 6v12M17 6l-6 6 6 6",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  fit: "M5 9V5h4M15 5h4v4M19 15v4h-4M9 19H5v-4",
  close: "M7 7l10 10M17 7L7 17",
  undo: "M9 6l-4 4 4 4M5 10h9a4.5 4.5 0 0 1 0 9h-3",
  redo: "M15 6l4 4-4 4M19 10h-9a4.5 4.5 0 0 0 0 9h3",
  arrow: "M5 12h14M13 6l6 6-6 6",
  link: "M10 14l4-4M8.5 11.5l-2.5 2.5a2.83 2.83 0 0 0 4 4l2.5-2.5M15.5 12.5l2.5-2.5a2.83 2.83 0 0 0-4-4l-2.5 2.5",
  bin: "M5 7h14M10 7V5h4v2M7 7l1 12h8l1-12",
  theme: "M12 4a8 8 0 1 0 8 8 6 6 0 0 1-8-8z",
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

export function iconButton(name, label, onclick) {
  return relabel(h("button.icon", { type: "button", onclick }), name, label);
}

export function relabel(button, name, label) {
  button.replaceChildren(icon(name));
  button.title = label;
  button.setAttribute("aria-label", label);
  return button;
}

export function clamp(value, least, most) {
  return Math.min(most, Math.max(least, value));
}

/** Whether a key is free to be a shortcut: neither the browser nor the focused control needs it. */
export function isShortcut(event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
  const presses = event.key === " " || event.key === "Enter";
  const fields = "input:not([type=range]), select, textarea"; // a timeline has its slider's keys
  return !event.target.closest(presses ? `${fields}, button, summary, a` : fields);
}
