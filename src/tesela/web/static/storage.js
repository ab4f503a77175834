// The little that the browser keeps: the language, the theme, and each tab's place in each game.
// Documents are the dispatcher's to keep. A browser may refuse storage, and the page works on.

const places = {};

/** `use` is given "sessionStorage" or "localStorage" itself; null if that is full or forbidden. */
export function withStorage(kind, use) {
  try {
    return use(window[kind]);
  } catch {
    return null;
  }
}

/** A tab keeps its own copy of a setting; a new tab starts from the latest. */
export function recall(name) {
  const read = (kind) => withStorage(kind, (storage) => storage.getItem(name));
  return read("sessionStorage") ?? read("localStorage");
}

export function remember(name, value) {
  for (const kind of ["sessionStorage", "localStorage"]) {
    withStorage(kind, (storage) => storage.setItem(name, value));
  }
  return value;
}

/** Where this tab was in a game: the `name` of its document, and the `link` in its address. */
export function recallPlace(game) {
  const stored = (storage) => JSON.parse(storage.getItem(`place ${game}`));
  return (places[game] ??= withStorage("sessionStorage", stored) ?? {});
}

export function rememberPlace(game, changes) {
  const place = recallPlace(game);
  if (Object.keys(changes).every((key) => place[key] === changes[key])) return;
  places[game] = { ...place, ...changes };
  const text = JSON.stringify(places[game]);
  withStorage("sessionStorage", (storage) => storage.setItem(`place ${game}`, text));
}
