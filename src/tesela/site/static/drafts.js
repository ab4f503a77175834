// The student's code, kept in localStorage, which is written before a key's event is over.
// Each task has a draft, and so has each link with a note or code, so that a link replaces nothing.
import { withStorage } from "./storage.js";

const PREFIX = "tesela-draft 1 "; // with the version of the format

const unstored = new Map(); // what the browser refused, for as long as the page is open

export function draftName({ task, note, code }) {
  return PREFIX + JSON.stringify([task, note, code]);
}

/** `{ code, link }`, or null. */
export function readDraft(name) {
  const stored = (storage) => JSON.parse(storage.getItem(name));
  const draft = unstored.get(name) ?? withStorage("localStorage", stored);
  return typeof draft?.code === "string" && typeof draft.link === "string" ? draft : null;
}

/** Whether it could be stored. */
export function keepDraft(name, draft) {
  unstored.set(name, draft);
  withStorage("localStorage", (storage) => {
    storage.setItem(name, JSON.stringify(draft));
    unstored.delete(name);
  });
  return !unstored.has(name);
}

export function draftNames() {
  const stored = withStorage("localStorage", Object.keys) ?? [];
  return [...new Set([...stored, ...unstored.keys()])].filter((name) => name.startsWith(PREFIX));
}
