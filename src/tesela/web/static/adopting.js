// The first release kept 2048's game and best scores in the browser. They are handed over once.
import { withStorage } from "./storage.js";

const GAME = "2048";
const BEST = "best ";

/** `ask(fields, upload)` makes the request. The tab's own game goes last, to be the latest. */
export async function adoptBrowsersGames(ask) {
  for (const kind of ["localStorage", "sessionStorage"]) {
    const entries = withStorage(kind, (storage) => Object.entries(storage)) ?? [];
    const old = entries.filter(([key]) => key === GAME || key.startsWith(BEST));
    if (!old.length) continue;
    const { [GAME]: game, ...scores } = Object.fromEntries(old);
    const reply = await ask({ scores }, new TextEncoder().encode(savedText(game)));
    // What was stopped, or could not be stored, is offered again at the next visit.
    if (reply.cancelled) return;
    if (!reply.unsaved) withStorage(kind, (storage) => retire(storage, old));
  }
}

/** A damaged entry is passed on as it is, for the reader to say what is wrong with it. */
function savedText(entry = "") {
  try {
    return JSON.parse(entry).text ?? entry;
  } catch {
    return entry;
  }
}

/** They stay in the browser, under other names. */
function retire(storage, entries) {
  for (const [key, value] of entries) {
    storage.removeItem(key);
    storage.setItem(`adopted ${key}`, value);
  }
}
