// The colours of the inks, as render/palette.py gives them, in the theme now in use.

/** The number of each named ink, as in Ink.EMPTY. */
export const Ink = {};

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const palettes = {};

export function setLook({ inks, themes }) {
  Object.assign(Ink, inks);
  for (const [name, { colours, labelInks }] of Object.entries(themes)) {
    const rgb = colours.map((colour) => [1, 3, 5].map((at) => parseInt(colour.substr(at, 2), 16)));
    palettes[name] = { colours, labelInks, rgb };
  }
}

export function themeName() {
  return document.documentElement.dataset.theme ?? (prefersDark.matches ? "dark" : "light");
}

export function palette() {
  return palettes[themeName()];
}

export function colour(ink) {
  return palette().colours[ink];
}

/** Call this whenever the reader, or their system, changes between light and dark. */
export function onThemeChange(listener) {
  prefersDark.addEventListener("change", listener);
  new MutationObserver(listener).observe(document.documentElement, {
    attributeFilter: ["data-theme"],
  });
}

export function font(size, weight = 600) {
  return `${weight} ${size}px system-ui, sans-serif`;
}
