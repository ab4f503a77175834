// What outlives a reload. A tab keeps its own copy, so two tabs do not overwrite each other's
// game; a new tab starts from the latest. A browser may refuse storage, and the page works on.

export function recall(name) {
  try {
    return sessionStorage.getItem(name) ?? localStorage.getItem(name);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    sessionStorage.setItem(name, value);
    localStorage.setItem(name, value);
  } catch {
    // Full or forbidden.
  }
  return value;
}
