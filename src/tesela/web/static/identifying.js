// Life's Identify button, and its answer. web/identifying.py does the rest.
import { _, h } from "./dom.js";
import { button, row } from "./widgets.js";

export class Identifying {
  constructor(life) {
    this.life = life;
    this.answer = h("p.identity", { role: "note", "aria-live": "polite" });
    this.element = h("div.rows", {}, row(button(_("Identify"), () => this.ask())), this.answer);
  }

  async ask() {
    this.life.halt();
    const question = (this.question = {});
    this.answer.textContent = _("Identifying…");
    const found = await this.life.ask("identify");
    if (this.question === question) this.answer.textContent = found?.lines.join("\n") ?? "";
  }

  /** An answer lasts while the pattern only runs, and goes when it or the selection is changed. */
  update(state, before) {
    const ran = state.generation !== before?.generation;
    const edited = !ran && state.population !== before?.population;
    const selected = String(state.selection) !== String(before?.selection);
    if (state.run === before?.run && !edited && !selected) return;
    this.question = null;
    this.answer.textContent = "";
  }
}
