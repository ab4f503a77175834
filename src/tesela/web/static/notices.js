// Messages that float over the page: an error, passing notes, and the progress of a long job.
// One more stays in the page for as long as work cannot be stored.
import { _, h, iconButton } from "./dom.js";
import { button } from "./widgets.js";

const [NOTE_MILLISECONDS, LETTER_MILLISECONDS] = [5000, 60];
const MOST_NOTES = 3;

class Notices {
  constructor() {
    this.error = h("div");
    this.notes = h("div");
    this.job = h("div");
    const messages = h("div", { role: "alert", "aria-atomic": "false" }, this.error, this.notes);
    this.element = h("div.notices", {}, messages, this.job);
    this.unsaved = h("p.unsaved", { "aria-live": "assertive" });
    addEventListener("beforeunload", (event) => this.unsaved.textContent && event.preventDefault());
  }

  /** An error stays until it is closed, or until the user's next action works. */
  warn(text, remedies = []) {
    this.error.replaceChildren(notice("error", text, remedies));
  }

  /** A longer note stays for longer. */
  tell(text) {
    const note = notice("note", text, []);
    const others = [...this.notes.children].filter((one) => one.textContent !== text);
    this.notes.replaceChildren(...[...others, note].slice(-MOST_NOTES));
    setTimeout(() => note.remove(), NOTE_MILLISECONDS + LETTER_MILLISECONDS * text.length);
  }

  setUnsaved(why) {
    if (this.unsaved.textContent !== (why ?? "")) this.unsaved.textContent = why;
  }

  dismiss() {
    this.dismissError();
    this.dismissNotes();
  }

  dismissNotes() {
    this.notes.replaceChildren();
  }

  dismissError() {
    this.error.replaceChildren();
  }

  /** `advice` stays until the job ends. Without `cancel`, the job cannot be stopped. */
  progress({ task, share, advice }, cancel) {
    if (!this.job.firstChild) {
      const bar = h("progress", { "aria-label": _("Progress") });
      const words = h("div.words", {}, h("p"), h("p.advice"));
      this.job.append(h("div.notice.job", {}, words, bar, button(_("Stop"))));
    }
    const [words, bar, stop] = this.job.firstChild.children;
    Object.assign(stop, { onclick: cancel, hidden: !cancel });
    words.firstChild.textContent = task;
    if (advice) words.lastChild.textContent = advice;
    if (share === null) bar.removeAttribute("value");
    else bar.value = share;
  }

  finish() {
    this.job.replaceChildren();
  }
}

/** `remedies` are buttons. */
function notice(kind, text, remedies) {
  const words = h("div.words", {}, h("p", {}, text), remedies);
  const close = iconButton("close", _("Close"), () => element.remove());
  const element = h(`div.notice.${kind}`, {}, words, close);
  return element;
}

export const notices = new Notices();
