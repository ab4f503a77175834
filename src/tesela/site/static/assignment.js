// What a link to the workbench holds: a `task`, the `setup` of its board, and perhaps a teacher's
// `note` and `code`. In the link the code is deflated, and written in base 64.
import { _ } from "./dom.js";

const VERSION = "1";
export const MOST_NOTE_LETTERS = 2000;

export class BadLink extends Error {}

/** From a link's fields. `code` stays packed. */
export function assignmentIn({ v = VERSION, task, note = "", code = "", view, ...setup }, tasks) {
  if (v !== VERSION) {
    const fields = { found: v.slice(0, 20), known: VERSION };
    throw new BadLink(
      _("This link has version {found}, and this Tesela reads version {known}; reload.", fields),
    );
  }
  if (!Object.hasOwn(tasks, task ?? "")) {
    const fields = { found: String(task ?? "").slice(0, 40), known: Object.keys(tasks).join(", ") };
    throw new BadLink(_("This link asks for the exercise “{found}”; choose from {known}.", fields));
  }
  const board = Object.keys(setup).length ? setup : tasks[task].setup;
  return { task, setup: board, note: note.slice(0, MOST_NOTE_LETTERS), code, view };
}

/** The code goes last, where a link that is cut short is sure to be found out. */
export function fieldsOf({ task, setup, note, code, view }) {
  const { game: _game, v: _v, task: _task, note: _note, code: _code, ...board } = setup;
  const fields = { game: "workbench", v: VERSION, task, ...board, view, note, code };
  return Object.fromEntries(
    Object.entries(fields).filter(([_name, value]) => (value ?? "") !== ""),
  );
}

export async function packCode(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpackCode(packed, mostBytes) {
  try {
    const letters = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(stream.pipeThrough(atMost(mostBytes))).text();
  } catch {
    throw new BadLink(_("The code in this link is cut short or too long; ask for the link again."));
  }
}

function atMost(bytes) {
  return new TransformStream({
    transform(chunk, output) {
      if ((bytes -= chunk.length) < 0) throw new RangeError();
      output.enqueue(chunk);
    },
  });
}
