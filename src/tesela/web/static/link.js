// The set-up in the address, after the #, which a browser never sends to any server.
// A link is that text, as in "game=life&pattern=glider".

export function currentLink() {
  return String(new URLSearchParams(location.hash.slice(1)));
}

/** The game that a link names, and its other fields, or null if it has none. */
export function readLink(link) {
  const { game, ...setup } = Object.fromEntries(new URLSearchParams(link ?? ""));
  return { game, setup: Object.keys(setup).length ? setup : null };
}

export function writeLink(fields) {
  history.replaceState(null, "", `#${new URLSearchParams(fields)}`);
  return currentLink();
}
