// Messages that float over the page: an error, a passing note, and the progress of a long job.
import { _, h, iconButton } from "./dom.js";

const NOTE_MILLISECONDS = 6000;

class Notices {
  constructor() {
    this.message = h("div", { role: "alert" });
    this.job = h("div");
    this.element = h("div.notices", {}, this.message, this.job);
  }

  /** An error stays until it is closed, or until the user's next action works. */
  warn(text) {
    this.show("div.notice.error", text);
  }

  tell(text) {
    this.show("div.notice.note", text);
    this.timer = setTimeout(() => this.dismiss(), NOTE_MILLISECONDS);
  }

  show(selector, text) {
    clearTimeout(this.timer);
    const close = iconButton("close", _("Close"), () => this.dismiss());
    this.message.replaceChildren(h(selector, {}, h("span", {}, text), close));
  }

  dismiss() {
    this.message.replaceChildren();
  }

  dismissError() {
    this.message.querySelector(".error")?.remove();
  }

  progress({ task, share }, cancel) {
    if (!this.job.firstChild) {
      const stop = h("button", { onclick: cancel }, _("Stop"));
      this.job.append(h("div.notice.job", {}, h("span"), h("progress"), stop));
    }
    const [label, bar] = this.job.firstChild.children;
    label.textContent = task;
    if (share === null) bar.removeAttribute("value");
    else bar.value = share;
  }

  finish() {
    this.job.replaceChildren();
  }
}

export const notices = new Notices();
