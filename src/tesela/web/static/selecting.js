// Life's Select tool: its buttons, its keys and the clipboard. web/selecting.py does the rest.
import { _, h } from "./dom.js";
import { notices } from "./notices.js";
import { button, row } from "./widgets.js";

const NUDGES = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };
const ALTERATIONS = { t: "turn", m: "mirror", Delete: "erase", Backspace: "erase" };

export class Selecting {
  constructor(life) {
    this.life = life;
    const copy = button(_("Copy"), () => this.copy());
    const cut = button(_("Cut"), () => this.cut());
    const paste = button(_("Paste"), () => this.pasteClipboard());
    const turn = button(_("Turn"), () => this.alter("turn"));
    const mirror = button(_("Mirror"), () => this.alter("mirror"));
    const erase = button(_("Erase"), () => this.alter("erase"));
    const all = button(_("All"), () => this.selectAll());
    this.needingSelection = [copy, cut, turn, mirror, erase];
    this.element = h("div.rows", {}, row(all, copy, cut, paste), row(turn, mirror, erase));
    this.tool = {
      stroke: () => this.stroke(),
      use: (place) => this.life.edit("select", { ...life.where([place]), extend: true }),
      takesKey: (key) => key in NUDGES && this.isBlock,
    };
  }

  get selection() {
    return this.life.state?.selection;
  }

  /** A single cell is a corner that waits for its opposite, so the arrows still move the cursor. */
  get isBlock() {
    const [left, top, right, bottom] = this.selection ?? [];
    return left !== right || top !== bottom;
  }

  update() {
    for (const control of this.needingSelection) control.disabled = !this.selection;
  }

  stroke() {
    this.life.halt();
    const gesture = this.life.newGesture();
    return (places) => this.life.edit("select", { ...this.life.where(places), gesture });
  }

  selectAll() {
    this.life.useTool("select");
    return this.life.once("select_all");
  }

  deselect() {
    if (this.selection) this.life.show("deselect");
  }

  alter(how, gesture) {
    return this.life.edit("alter", { how, gesture });
  }

  /** Says whether the text reached the clipboard. */
  async copy() {
    const copied = await this.life.ask("copy");
    if (!copied) return false;
    try {
      await navigator.clipboard.writeText(copied.text);
    } catch {
      notices.warn(_("The browser did not allow copying; use Save instead."));
      return false;
    }
    notices.tell(_("Copied as RLE."));
    return true;
  }

  async cut() {
    if (await this.copy()) this.alter("erase");
  }

  async pasteClipboard() {
    try {
      this.paste(await navigator.clipboard.readText());
    } catch {
      notices.warn(_("The browser did not allow reading the clipboard; press Ctrl+V instead."));
    }
  }

  async paste(text) {
    this.life.halt();
    const bytes = await this.life.files.bytesOf(new File([text], _("pasted text")));
    if (bytes) this.life.edit("paste", this.life.where([this.life.view.aim()]), { bytes });
  }

  shortcutFor(key) {
    if (!this.selection) return null;
    if (key in ALTERATIONS) return () => this.alter(ALTERATIONS[key]);
    if (!(key in NUDGES && this.isBlock)) return null;
    return ({ repeat }) =>
      this.alter(NUDGES[key], repeat ? this.life.gesture : this.life.newGesture());
  }

  chordFor(letter) {
    if (letter === "a") return () => this.selectAll();
    if (letter === "c") return () => this.copy();
    return letter === "x" && this.selection ? () => this.cut() : null;
  }
}
