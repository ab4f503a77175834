// The palette from which Life's Draw tool takes its state, under a rule that has more than two.
import { _, h } from "./dom.js";
import { Ink, colour, onThemeChange, withTint } from "./look.js";

export class StatePalette {
  constructor() {
    this.states = [];
    this.chosen = 1;
    this.swatches = h("div.swatches", { role: "radiogroup", "aria-label": _("State to draw") });
    this.name = h("p.advice");
    this.element = h("div.states", { hidden: true }, this.swatches, this.name);
    onThemeChange(() => this.paint());
  }

  /** `states` has an ink and a label for each state; it is empty if there is no choice. */
  update(states, tint) {
    const key = JSON.stringify([states, tint]);
    if (key === this.key) return;
    Object.assign(this, { key, states, tint });
    if (this.chosen >= states.length) this.chosen = 1;
    this.swatches.replaceChildren(...states.map(({ label }, state) => this.swatch(label, state)));
    this.element.hidden = !states.length;
    this.choose(this.chosen);
    this.paint();
  }

  swatch(label, state) {
    const radio = h("input", {
      type: "radio",
      name: "state",
      value: state,
      checked: state === this.chosen,
      "aria-label": label,
      onchange: () => this.choose(state),
    });
    return h("label", { title: label }, radio, h("i"), h("span", {}, String(state)));
  }

  choose(state) {
    this.chosen = state;
    this.name.textContent = this.states[state]?.label ?? "";
  }

  paint() {
    withTint(this.tint, () =>
      this.swatches.querySelectorAll("i").forEach((chip, state) => {
        chip.style.background = colour(this.states[state].ink);
      }),
    );
  }

  /** What a stroke that starts on this ink does. Starting on the chosen state rubs out. */
  penFrom(ink) {
    if (!this.states.length) return { alive: ink === Ink.EMPTY };
    const alive = this.chosen > 0 && ink !== this.states[this.chosen].ink;
    return { alive, state: this.chosen || 1 };
  }
}
