// Plays reels side by side on one timeline, with the caption and the marked pseudocode.
import { _, h } from "./dom.js";
import { Timeline } from "./timeline.js";
import { Reel } from "./wire.js";

export class Player {
  /** There is a viewport for each reel. */
  constructor(reels, viewports) {
    this.reels = reels.map((data) => new Reel(data));
    this.viewports = viewports;
    const { code, seconds } = this.reels[0];
    const length = Math.max(...this.reels.map((reel) => reel.length));
    this.timeline = new Timeline(length, Math.max(seconds, 0.001), () => this.catchUp());
    this.lines = code.map(codeLine);
    // A screen reader speaks an explanation's captions; those of a run go by too quickly.
    this.captions = reels.map(() => h("p.caption", { "aria-live": code.length > 0 && "polite" }));
    const listing = code.length > 0 && h("ol.code", { "aria-label": _("Pseudocode") }, this.lines);
    const screen = h(
      "div.screen",
      {},
      viewports.map(({ element }) => element),
      listing,
    );
    for (const caption of this.captions) caption.hidden = !reels.some((one) => one.captioned);
    this.element = h("div.player", {}, screen, this.captions[0], this.timeline.element);
    if (reels.length > 1) viewports.forEach(({ element }, at) => element.append(this.captions[at]));
    this.element.classList.toggle("explaining", code.length > 0);
    this.timeline.seek(0);
  }

  /** Show the timeline's frame. Frames that go by while a chunk is being opened are skipped. */
  async catchUp() {
    if (this.opening) return;
    this.opening = true;
    while (this.shown !== this.timeline.frame) {
      const frame = this.timeline.frame;
      this.show(await Promise.all(this.reels.map((reel) => reel.scene(frame))));
      this.shown = frame;
    }
    this.opening = false;
  }

  show(scenes) {
    scenes.forEach((scene, index) => {
      this.viewports[index].show(scene);
      this.captions[index].textContent = scene.caption;
    });
    this.lines.forEach((line, number) => {
      if (number === scenes[0].codeLine) line.setAttribute("aria-current", "step");
      else line.removeAttribute("aria-current");
    });
  }
}

/** A line that has to wrap carries on further in than it began. */
function codeLine(text) {
  const line = h("li", {}, text.trim());
  line.style.setProperty("--indent", text.length - text.trimStart().length);
  return line;
}
