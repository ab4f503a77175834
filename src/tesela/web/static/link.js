// The set-up in the address, after the #, which a browser never sends to any server.

export function readLink() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function writeLink(setup) {
  history.replaceState(null, "", `#${new URLSearchParams(setup)}`);
}
