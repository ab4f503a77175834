// The workbench's board: before a run, during one, and with a check's failing case in its place.
import { _, h } from "./dom.js";
import { failureBoards } from "./findings.js";
import { MarkedView } from "./markedview.js";
import { Inspector, Playback } from "./playback.js";
import { button, segments } from "./widgets.js";

const STEP_SECONDS = { life: 0.12, maze: 0.07, 2048: 0.3 };
const LINE_SECONDS = 0.4;

export class RunView {
  /** `askForLines(stretch)` gives the same run by lines. `onLine(number, isFault)` marks one. */
  constructor(game, { askForLines, onLine }) {
    Object.assign(this, { game, askForLines, onLine, playback: null });
    this.view = new MarkedView();
    this.inspector = new Inspector();
    this.caption = h("p.legend");
    this.grain = segments("grain", _("Step by"), { steps: _("Steps"), lines: _("Lines") });
    this.grain.addEventListener("change", ({ target }) => this.changeGrain(target.value));
    this.more = button(_("More lines"), () => this.showLines(this.playback.run.more));
    this.controls = h("div.controls", { hidden: true }, this.grain, this.more);
    this.board = h(
      "div.player",
      {},
      this.view.element,
      this.caption,
      this.inspector.line,
      this.controls,
    );
    this.element = h("div.showing.waiting", { "data-game": game }, this.board);
  }

  showBoard({ scene, chart }, isWrapped) {
    this.close();
    this.element.classList.remove("waiting");
    this.view.setChart(chart, isWrapped);
    this.view.show(scene);
    this.view.fit();
  }

  /** A run that failed opens at its end. */
  showRun(run, code) {
    Object.assign(this, { run, code });
    this.play(run, "steps", run.fault ? run.moments.length - 1 : 0);
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (!run.fault && !isCalm) this.playback.timeline.play();
  }

  showFailure(panels) {
    this.close();
    this.board.hidden = panels.length > 0;
    if (panels.length) this.element.append((this.failure = failureBoards(panels)));
  }

  changeGrain(grain) {
    const { step } = this.playback.moment;
    if (grain === "steps") return this.play(this.run, "steps", step);
    // After the last step there are no lines, so show those that led to it.
    const last = this.run.moments.length - 1;
    return this.showLines({ step: Math.max(0, Math.min(step, last - 1)), line: 0 });
  }

  async showLines(stretch) {
    const { playback } = this;
    playback.timeline.pause();
    const lines = await this.askForLines(stretch, this.code);
    if (this.playback !== playback) return;
    if (lines?.moments.length) this.play(lines, "lines", 0);
    else this.play(this.run, "steps", stretch.step);
  }

  play(run, grain, frame) {
    this.close();
    const onMoment = ({ line }, scene, isLast) => {
      this.caption.textContent = scene.caption;
      this.more.hidden = !(isLast && run.more);
      this.onLine(line, isLast && Boolean(run.fault));
    };
    const seconds = grain === "lines" ? LINE_SECONDS : STEP_SECONDS[this.game];
    const { view, inspector } = this;
    this.playback = new Playback(run, this.code, seconds, { view, inspector, onMoment });
    this.grain.querySelector(`[value=${grain}]`).checked = true;
    this.controls.prepend(this.playback.timeline.element);
    this.controls.hidden = false;
    this.playback.timeline.seek(frame);
  }

  close() {
    this.playback?.close();
    this.failure?.remove();
    this.inspector.clear();
    this.playback = null;
    this.caption.textContent = "";
    this.controls.hidden = this.more.hidden = true;
    this.board.hidden = false;
  }
}
