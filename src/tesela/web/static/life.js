// Life: its controls. web/life.py does the rest.
import { boardSection } from "./boardfields.js";
import { Chart } from "./chart.js";
import { _, h, iconButton, relabel } from "./dom.js";
import { Game } from "./game.js";
import { Identifying } from "./identifying.js";
import { PlaneView } from "./planeview.js";
import { Selecting } from "./selecting.js";
import { StatePalette } from "./states.js";
import { button, checkbox, field, number, row, section } from "./widgets.js";
import { segments, select, setOptions } from "./widgets.js";

const SPEEDS = [2, 10, 30, 60, 600, 6000, 600_000]; // generations per second, at most

export class Life extends Game {
  constructor(name, page) {
    super(name, page, _("Paste a pattern: RLE, rows of . and O, or an apgcode"), new PlaneView());
    this.selecting = new Selecting(this);
    this.palette = new StatePalette();
    this.files.element.append(checkbox("keepMarks", _("Keep marks (History, Super)")));
    this.identifying = new Identifying(this);
    this.run = null;
    this.view.onMove = () => this.refresh();
    this.chart = new Chart();
    this.population = h("output", { name: "population", "aria-live": "off" });
    this.about = h("p.about");
    this.table.append(this.transport());
    const unbounded = { unbounded: _("Unbounded plane") };
    this.panel.append(
      this.patternSection(),
      this.toolSection(),
      boardSection((board) => this.changeBoard("change", board), unbounded),
      section([_("Population"), this.population], this.chart.canvas),
      this.files.element,
    );
    this.chooseTool();
  }

  transport() {
    this.playButton = iconButton("play", _("Run"), () => this.toggle());
    this.playButton.classList.add("primary");
    const speeds = SPEEDS.map((speed) => [speed, _("{speed} gen/s", { speed: grouped(speed) })]);
    this.speed = select("speed", Object.fromEntries(speeds));
    this.speed.setAttribute("aria-label", _("Speed"));
    this.speed.value = 30;
    this.rewind = iconButton("restart", _("Back to the start"), () => this.once("rewind"));
    this.stepBack = iconButton("previous", _("Step back"), () => this.once("step_back"));
    const step = iconButton("next", _("Step"), () => this.once("step"));
    return h(
      "div.transport.groups",
      {},
      h("div", {}, this.undo, this.redo),
      h("div", {}, this.rewind, this.stepBack, this.playButton, step),
      this.speed,
      this.goToField(),
      this.jumpField(),
    );
  }

  goToField() {
    const generation = h("input", {
      name: "generation",
      inputmode: "numeric",
      autocomplete: "off",
      placeholder: _("Generation"),
      "aria-label": _("The generation to go to"),
    });
    const go = () => this.once("goto", { generation: generation.value });
    return typedThenPressed(generation, button(_("Go"), go));
  }

  jumpField() {
    const power = number("power", 0, 512, 10);
    power.setAttribute("aria-label", _("The power of two to jump"));
    const jump = button(_("Jump"), () => this.once("step", { power: power.value || 0 }));
    return typedThenPressed(power, jump, "2^");
  }

  patternSection() {
    const patterns = select("pattern");
    patterns.addEventListener("change", () => {
      const named = !["soup", "empty"].includes(patterns.value); // it brings its own cells and rule
      this.start({ pattern: patterns.value, ...(named && { rule: null, cells: null }) });
    });
    const rule = h("input", {
      name: "rule",
      list: "rules",
      spellcheck: "false",
      autocomplete: "off",
    });
    rule.addEventListener("change", () => this.changeBoard("change", this.values("rule")));
    this.rules = h("datalist", { id: "rules" });
    const soup = () => this.start({ pattern: "soup" });
    const density = number("density", 0, 100, 35);
    density.addEventListener("change", soup);
    return section(
      _("Pattern"),
      row(field(_("Start with"), patterns), field(_("Rule"), rule), this.rules),
      row(
        field(_("Density, %"), density),
        button(_("Soup"), soup),
        button(_("Clear"), () => this.start({ pattern: "empty" })),
      ),
      this.about,
      this.identifying.element,
    );
  }

  toolSection() {
    const tools = segments("tool", _("Tool"), {
      draw: _("Draw"),
      select: _("Select"),
      stamp: _("Stamp"),
      explain: _("Explain"),
      move: _("Move"),
    });
    tools.addEventListener("change", () => this.chooseTool());
    const stamps = field(_("Pattern to stamp"), select("stamp"), "wide");
    this.stampRow = row(stamps, field(_("Turned"), select("turns")));
    this.drawRow = h("div", {}, this.palette.element);
    const options = [this.drawRow, this.selecting.element, this.stampRow];
    return section(_("Tool"), tools, ...options, this.advice);
  }

  howToOpen() {
    return { marks: this.fields.keepMarks.checked };
  }

  useTool(name) {
    this.fields.tool.value = name;
    this.chooseTool();
  }

  chooseTool() {
    const stroke = ({ cell }) => {
      const pen = this.palette.penFrom(this.view.scene.inks[cell]);
      const gesture = this.newGesture();
      return (places) => this.edit("draw", { ...this.where(places), ...pen, gesture });
    };
    const stamp = (place) =>
      this.edit("stamp", { ...this.where([place]), ...this.values("stamp", "turns") });
    const explain = (place) => this.watch("explain", this.where([place]));
    const selecting = _(
      "Drag, or press Enter on two corners. Then drag it or use the arrows; T turns, M mirrors.",
    );
    const chosen = this.fields.tool.value;
    const [tool, advice] = {
      draw: [{ stroke }, _("Click or drag on the board, or use the arrows and Enter.")],
      select: [this.selecting.tool, selecting],
      stamp: [{ use: stamp }, _("Click where it should go.")],
      explain: [{ use: explain }, _("Click a cell to see why it lives or dies.")],
      move: [null, _("Drag to pan, and scroll to zoom.")],
    }[chosen];
    this.view.tool = tool;
    this.advise(advice);
    this.drawRow.hidden = chosen !== "draw";
    this.stampRow.hidden = chosen !== "stamp";
    this.selecting.element.hidden = chosen !== "select";
    if (chosen !== "select") this.selecting.deselect();
  }

  /** The fields that say which cells these places are. */
  where(places) {
    return { places, window: this.view.scene.window?.name };
  }

  /** The plane must hold still under the pen. */
  edit(action, fields, options) {
    if (this.view.scene.window) this.view.camera ??= this.view.currentCamera();
    return this.act(action, fields, options);
  }

  /** With the Select tool the text joins what is on the board; with any other it replaces it. */
  paste(text) {
    return this.fields.tool.value === "select" ? this.selecting.paste(text) : super.paste(text);
  }

  async start(fields) {
    const { density } = this.values("density");
    if (this.view.settling) await this.view.settling; // the set-up is about to change
    this.replace("start", { ...this.state?.setup, density, seed: null, ...fields });
  }

  ask(action, fields, options) {
    return super.ask(action, { ...fields, ...this.view.sight() }, options);
  }

  /** The camera has moved over the plane. However fast it moves, one request is on its way. */
  async refresh() {
    this.stale = true;
    if (this.refreshing) return;
    this.refreshing = true;
    while (this.stale && !this.closed) {
      this.stale = false;
      await this.show("look");
    }
    this.refreshing = false;
  }

  update({ scene, generation, population, about, choices, run, hasRun, selection }, before) {
    if (choices) {
      const own = { soup: _("Random soup"), empty: _("Empty board") };
      setOptions(this.fields.pattern, { ...own, ...choices.patterns });
      this.fields.pattern.append(h("option", { value: "own", hidden: true }, _("Your pattern")));
      setOptions(this.fields.stamp, choices.patterns);
      if (!before) this.fields.stamp.value = "glider";
      setOptions(this.fields.turns, { ...choices.turns });
      setOptions(this.rules, choices.rules);
      this.palette.update(choices.states, choices.tint);
      this.fill(this.state.setup);
    }
    if (run !== before?.run) this.chart.clear();
    if (population !== null) this.chart.add(Number(generation), Number(population));
    this.population.value = population === null ? "∞" : grouped(population);
    if (about !== before?.about) this.about.textContent = about;
    this.rewind.disabled = this.stepBack.disabled = !hasRun;
    this.selecting.update();
    this.identifying.update(this.state, before);
    const title = _("Generation {number}", { number: grouped(generation) });
    this.view.show({ ...scene, title, selection });
  }

  toggle() {
    if (this.run) this.halt();
    else this.keepRunning();
  }

  /**
   * Each frame is asked for only when the last has come, so nothing piles up at either end.
   * The steps join the latest gesture, so undo leads to before the run, or before a stroke in it.
   */
  async keepRunning() {
    const run = (this.run = {});
    this.newGesture();
    relabel(this.playButton, "pause", _("Pause"));
    let due = performance.now();
    while (this.run === run) {
      const steps = Math.ceil(this.speed.value / 60);
      due = Math.max(due + (1000 * steps) / this.speed.value, performance.now());
      const shown = new Promise(requestAnimationFrame);
      const stepped = await this.show("step", { steps, gesture: this.gesture });
      if (!stepped && this.run === run) this.halt();
      await shown;
      const early = due - performance.now();
      if (early > 12) await new Promise((resolve) => setTimeout(resolve, early));
    }
  }

  halt() {
    super.halt();
    if (this.run) this.updateLinkAtRest();
    this.run = null;
    relabel(this.playButton, "play", _("Run"));
  }

  escape() {
    const hadPlayer = this.player;
    super.escape();
    if (!hadPlayer) this.selecting.deselect();
  }

  shortcutFor(key) {
    // A key that is held down is one gesture.
    const stepping = (action) => (event) =>
      this.once(action, { gesture: event.repeat ? this.gesture : this.newGesture() });
    const toggle = () => this.toggle();
    const shortcuts = { " ": toggle, p: toggle, n: stepping("step"), b: stepping("step_back") };
    return shortcuts[key] ?? this.selecting.shortcutFor(key);
  }

  chordFor(letter) {
    return this.state && this.selecting.chordFor(letter);
  }
}

/** A field whose button Enter presses too. */
function typedThenPressed(input, pressed, prefix) {
  input.addEventListener("keydown", ({ key }) => key === "Enter" && pressed.click());
  return h("div.jump", {}, prefix && h("span", {}, prefix), input, pressed);
}

/** A whole number, which may be far too large for a float. */
function grouped(digits) {
  const notation = String(digits).length > 24 ? "scientific" : "standard";
  return BigInt(digits).toLocaleString(document.documentElement.lang, { notation });
}
