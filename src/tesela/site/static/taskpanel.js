// The workbench's settings: the board of a task, and the link that sets it for others.
import { MOST_NOTE_LETTERS } from "./assignment.js";
import { boardSection, suitBoardFields } from "./boardfields.js";
import { _, h } from "./dom.js";
import { readLink } from "./link.js";
import { notices } from "./notices.js";
import { recallPlace } from "./storage.js";
import { button, checkbox, field, row, select, setOptions } from "./widgets.js";

const SEEDS = 10_000;

export class BoardForm {
  /** `onChange(setup)` is given the board that is asked for. */
  constructor(task, onChange) {
    Object.assign(this, { task, onChange, setup: task.setup });
    const has = (name) => task.fields.includes(name);
    const changing = (control) => {
      control.addEventListener("change", () => this.change({ [control.name]: control.value }));
      return control;
    };
    const rule = h("input", { name: "rule", spellcheck: "false", autocomplete: "off" });
    const reseed = () => this.change({ seed: Math.floor(Math.random() * SEEDS) });
    const tab = { life: _("Life"), maze: _("Maze"), 2048: "2048" }[task.game];
    this.element = h(
      "form",
      { onsubmit: (event) => event.preventDefault() },
      row(
        has("pattern") && field(_("Pattern"), changing(select("pattern")), "wide"),
        has("rule") && field(_("Rule"), changing(rule)),
        has("seed") && (this.another = button(_("Another at random"), reseed)),
      ),
      has("board") && boardSection((board, changed) => this.changeBoard(board, changed)),
      row(
        button(_("Edit it in {tab}", { tab }), () => this.editInTab()),
        button(_("Take the board from {tab}", { tab }), () => this.takeFromTab(tab)),
      ),
    );
    this.fields = this.element.elements;
  }

  /** A board that was drawn cannot be made again from other settings, so the usual one is. */
  change(changes) {
    const { text, blank: _blank, ...settings } = this.setup;
    const usual = text && { pattern: this.task.setup.pattern };
    this.onChange({ ...settings, ...usual, ...changes });
  }

  changeBoard(board, changed) {
    // Other cells have their own usual rule, and 2048 its own usual size.
    const unsized = this.task.game === "2048" && { rows: null, cols: null };
    this.change({ ...board, ...(changed === "cells" && { rule: null, ...unsized }) });
  }

  fill(setup, patterns) {
    this.setup = setup;
    if (this.fields.pattern && patterns) setOptions(this.fields.pattern, patterns);
    for (const [name, value] of Object.entries(setup)) {
      const control = this.fields.namedItem(name);
      if (control) control.value = value;
    }
    if (this.fields.rows) suitBoardFields(this.fields, setup);
    if (this.another) this.another.hidden = this.task.game === "life" && setup.pattern !== "soup";
  }

  editInTab() {
    const fields = Object.entries({ ...this.setup, game: this.task.game });
    location.hash = new URLSearchParams(fields.filter(([_name, value]) => value != null));
  }

  takeFromTab(tab) {
    const { setup } = readLink(recallPlace(this.task.game).link);
    if (setup) this.onChange(setup);
    else notices.warn(_("First open {tab}, and draw or open a board there.", { tab }));
  }
}

export class LinkForm {
  constructor(note, onCopy) {
    this.note = h("textarea", { name: "note", rows: 2, maxlength: MOST_NOTE_LETTERS }, note);
    const withCode = checkbox("withCode", _("With the code that is in the editor"));
    this.withCode = withCode.firstChild;
    this.address = h("input", { readonly: true, hidden: true, "aria-label": _("The link") });
    this.address.addEventListener("focus", () => this.address.select());
    this.element = h(
      "div.rows",
      {},
      field(_("Instructions for whoever opens the link"), this.note),
      row(withCode, button(_("Copy the link"), onCopy)),
      this.address,
    );
  }

  async copy(address) {
    Object.assign(this.address, { value: address, hidden: false });
    try {
      await navigator.clipboard.writeText(address);
      notices.tell(_("Link copied."));
    } catch {
      this.address.focus();
    }
  }
}
