// The controls of a player: play and pause, a step either way, a slider and the speed.
import { _, clamp, h, iconButton, relabel } from "./dom.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16, 64];

export class Timeline {
  /** `onFrame(number)` is called for each frame to show. */
  constructor(length, seconds, onFrame) {
    Object.assign(this, { last: length - 1, seconds, onFrame, frame: 0, playing: false });
    this.playButton = iconButton("play", _("Play"), () => this.toggle());
    this.playButton.classList.add("primary");
    this.slider = h("input", {
      type: "range",
      max: this.last,
      value: 0,
      "aria-label": _("Timeline"),
      oninput: () => this.stopAt(this.slider.valueAsNumber),
    });
    this.counter = h("span.counter");
    this.speed = h(
      "select",
      { "aria-label": _("Speed") },
      SPEEDS.map((speed) => h("option", { value: speed, selected: speed === 1 }, `${speed}×`)),
    );
    this.element = h(
      "div.transport",
      { hidden: length === 1 },
      iconButton("previous", _("Step back"), () => this.stopAt(this.frame - 1)),
      this.playButton,
      iconButton("next", _("Step"), () => this.stopAt(this.frame + 1)),
      this.slider,
      this.counter,
      this.speed,
    );
  }

  seek(frame) {
    this.frame = this.slider.value = clamp(frame, 0, this.last);
    this.counter.textContent = `${this.frame + 1} / ${this.last + 1}`;
    this.onFrame(this.frame);
  }

  stopAt(frame) {
    this.pause();
    this.seek(frame);
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  pause() {
    this.playing = false;
    cancelAnimationFrame(this.request);
    relabel(this.playButton, "play", _("Play"));
  }

  play() {
    if (this.frame === this.last) this.seek(0);
    this.playing = true;
    relabel(this.playButton, "pause", _("Pause"));
    let [position, before] = [this.frame, performance.now()];
    const tick = (now) => {
      // A tab that was hidden carries on from where it was.
      position += (clamp(now - before, 0, 250) / 1000 / this.seconds) * this.speed.value;
      before = now;
      if (Math.floor(position) !== this.frame) this.seek(Math.floor(position));
      if (this.frame === this.last) this.pause();
      else this.request = requestAnimationFrame(tick);
    };
    this.request = requestAnimationFrame(tick);
  }

  /** What a key does, as a function, if it does anything. */
  commandFor(key) {
    const goals = {
      ArrowLeft: this.frame - 1,
      ArrowRight: this.frame + 1,
      b: this.frame - 1,
      n: this.frame + 1,
      Home: 0,
      End: this.last,
    };
    if (key === " " || key === "p") return () => this.toggle();
    return key in goals ? () => this.stopAt(goals[key]) : null;
  }
}
