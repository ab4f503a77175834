// The colours of the inks, as render/palette.py gives them, in the theme now in use.

/** The number of each named ink, as in Ink.EMPTY. */
export const Ink = {};

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const palettes = {};
let tinted = null; // while a scene with colours of its own is being painted

export function setLook({ inks, themes }) {
  Object.assign(Ink, inks);
  for (const [name, { colours, labelInks }] of Object.entries(themes)) {
    palettes[name] = { colours, labelInks, rgb: colours.map(rgbOf) };
  }
}

function rgbOf(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.substr(at, 2), 16));
}

/** Call `paint` with some inks in other colours. `tint` lists [ink, colour, label's ink]. */
export function withTint(tint, paint) {
  if (!tint?.length) return paint();
  const [colours, labelInks, rgb] = ["colours", "labelInks", "rgb"].map((part) => [
    ...palette()[part],
  ]);
  for (const [ink, colour, labelInk] of tint) {
    [colours[ink], labelInks[ink], rgb[ink]] = [colour, labelInk, rgbOf(colour)];
  }
  tinted = { colours, labelInks, rgb };
  try {
    return paint();
  } finally {
    tinted = null;
  }
}

export function themeName() {
  return document.documentElement.dataset.theme ?? (prefersDark.matches ? "dark" : "light");
}

export function palette() {
  return tinted ?? palettes[themeName()];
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
