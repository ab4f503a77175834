// The banner over a game of 2048 that has just been won, or is over.
// The status line says the same, and is what a screen reader announces.
import { _, h } from "./dom.js";
import { button, row } from "./widgets.js";

export class Outcome {
  constructor(game) {
    this.heading = h("strong");
    this.score = h("p");
    this.keepGoing = button(_("Keep going"), () => this.update(null));
    this.takeBack = button(_("One move back"), () => game.travel("back"));
    const again = button(_("Play again"), () => game.newGame());
    again.classList.add("primary");
    const buttons = row(this.keepGoing, this.takeBack, again);
    this.element = h("div.outcome", { hidden: true }, this.heading, this.score, buttons);
  }

  update(state) {
    this.element.hidden = !(state?.won || state?.over);
    if (this.element.hidden) return;
    const score = state.score.toLocaleString(document.documentElement.lang);
    this.element.classList.toggle("won", state.won);
    this.heading.textContent = state.won ? _("You win!") : _("Game over");
    this.score.textContent = _("{score} points", { score });
    this.keepGoing.hidden = state.over;
    this.takeBack.hidden = !(state.over && state.canTakeBack);
  }
}
