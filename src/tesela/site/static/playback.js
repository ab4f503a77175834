// A run of the student's code, on a timeline. workbench/recording.py says what a moment holds.
import { _, h } from "./dom.js";
import { Timeline } from "./timeline.js";
import { Reel } from "./wire.js";

const PRINTED_LETTERS = 4000; // the last so many are shown

/** The places where a moment is shown. They stay from one run to the next. */
export class Inspector {
  constructor() {
    this.line = h("p.running-line");
    this.variables = h("dl.variables", { tabindex: 0, "aria-label": _("Variables") });
    this.printed = h("pre.printed", { tabindex: 0, role: "log", "aria-live": "off" });
    this.printed.setAttribute("aria-label", _("Printed"));
    this.values = new Map();
    this.clear();
  }

  clear() {
    this.line.replaceChildren();
    this.printed.textContent = "";
    const advice = _("Press Run. Then pause, and step by lines to see each variable change.");
    this.variables.replaceChildren(h("dt", {}), h("dd.advice", {}, advice));
  }

  show({ line, function: name, variables }, sourceLine, printed) {
    const place =
      name === "<module>"
        ? _("Line {line}", { line })
        : _("Line {line}, in {name}", { line, name });
    this.line.replaceChildren(...(line ? [h("span", {}, place), h("code", {}, sourceLine)] : []));
    const entries = variables.flatMap(([variable, value]) => [
      h("dt", {}, String(variable)),
      h(this.values.get(variable) === value ? "dd" : "dd.changed", {}, String(value)),
    ]);
    this.variables.replaceChildren(...entries);
    this.values = new Map(variables);
    if (this.printed.textContent === printed) return;
    this.printed.textContent = printed;
    this.printed.scrollTop = this.printed.scrollHeight;
  }
}

export class Playback {
  /** `onMoment(moment, scene, isLast)` is called for each one shown. */
  constructor(run, code, seconds, { view, inspector, onMoment }) {
    Object.assign(this, { run, view, inspector, onMoment, lines: code.split("\n") });
    this.reel = new Reel(run.reel);
    this.timeline = new Timeline(run.moments.length, seconds, (frame) => this.show(frame));
    this.timeline.element.hidden = false;
  }

  get moment() {
    return this.run.moments[this.timeline.frame];
  }

  async show(frame) {
    const { moment } = this;
    const scene = await this.reel.scene(moment.scene);
    if (this.closed || frame !== this.timeline.frame) return;
    this.view.show({ ...scene, marks: moment.marks });
    const start = Math.max(0, moment.printed - PRINTED_LETTERS);
    const printed = this.run.printed.slice(start, moment.printed);
    this.inspector.show(moment, this.lines[moment.line - 1]?.trim() ?? "", printed);
    this.onMoment(moment, scene, frame === this.timeline.last);
  }

  close() {
    this.closed = true;
    this.timeline.pause();
    this.timeline.element.remove();
  }
}
