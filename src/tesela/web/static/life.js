// Life: its controls. web/life.py does the rest.
import { boardSection } from "./boardfields.js";
import { Chart } from "./chart.js";
import { _, h, iconButton, relabel } from "./dom.js";
import { Game } from "./game.js";
import { Ink } from "./look.js";
import { PlaneView } from "./planeview.js";
import { button, field, number, row, section, segments, select, setOptions } from "./widgets.js";

const SPEEDS = [2, 10, 30, 60, 600, 6000, 600_000]; // generations per second, at most

export class Life extends Game {
  constructor(name, connection) {
    super(name, connection, new PlaneView());
    this.run = null;
    this.view.onMove = () => this.refresh();
    this.chart = new Chart();
    this.population = h("output", { name: "population", "aria-live": "off" });
    this.about = h("p.about");
    this.table.append(this.transport());
    this.panel.append(
      this.patternSection(),
      boardSection((board) => this.changeBoard(board), { unbounded: _("Unbounded plane") }),
      this.toolSection(),
      section([_("Population"), this.population], this.chart.canvas),
      this.fileSection(_("Paste a pattern: RLE, rows of . and O, or an apgcode")),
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
    const power = number("power", 0, 512, 10);
    power.setAttribute("aria-label", _("The power of two to jump"));
    const jump = button(_("Jump"), () => this.once("step", { power: power.value || 0 }));
    return h(
      "div.transport",
      {},
      iconButton("restart", _("Back to the start"), () => this.once("rewind")),
      this.playButton,
      iconButton("next", _("Step"), () => this.once("step")),
      this.speed,
      h("div.jump", {}, h("span", {}, "2^"), power, jump),
    );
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
    rule.addEventListener("change", () => this.act("change", this.values("rule")));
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
    );
  }

  toolSection() {
    const labels = { draw: _("Draw"), stamp: _("Stamp"), explain: _("Explain"), move: _("Move") };
    const stamps = field(_("Pattern to stamp"), select("stamp"), "wide");
    this.stampRow = row(stamps, field(_("Turned"), select("turns")));
    const tools = segments("tool", _("Tool"), labels);
    tools.addEventListener("change", () => this.chooseTool());
    return section(_("Tool"), tools, this.stampRow, this.advice);
  }

  chooseTool() {
    const where = (places) => ({ places, window: this.view.scene.window?.name });
    const stroke = ({ cell }) => {
      const alive = this.view.scene.inks[cell] === Ink.EMPTY;
      return (places) => this.edit("draw", { ...where(places), alive });
    };
    const stamp = (place) =>
      this.edit("stamp", { ...where([place]), ...this.values("stamp", "turns") });
    const explain = (place) => this.watch("explain", where([place]));
    const chosen = this.fields.tool.value;
    const [tool, advice] = {
      draw: [{ stroke }, _("Click or drag on the board, or use the arrows and Enter.")],
      stamp: [{ use: stamp }, _("Click where it should go.")],
      explain: [{ use: explain }, _("Click a cell to see why it lives or dies.")],
      move: [null, _("Drag to pan, and scroll to zoom.")],
    }[chosen];
    this.view.tool = tool;
    this.advise(advice);
    this.stampRow.hidden = chosen !== "stamp";
  }

  /** The plane must hold still under the pen. */
  edit(action, fields) {
    if (this.view.scene.window) this.view.camera ??= this.view.currentCamera();
    return this.act(action, fields);
  }

  async start(fields) {
    this.halt();
    const setup = { ...this.state?.setup, ...this.values("density"), seed: null, ...fields };
    if (await this.act("start", setup)) this.view.fit();
  }

  async changeBoard(board) {
    if (await this.act("change", board)) this.view.fit();
  }

  ask(action, fields, upload) {
    return super.ask(action, { ...fields, ...this.view.sight() }, upload);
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

  update({ scene, generation, population, about, choices, run }, before) {
    if (choices) {
      const own = { soup: _("Random soup"), empty: _("Empty board") };
      setOptions(this.fields.pattern, { ...own, ...choices.patterns });
      this.fields.pattern.append(h("option", { value: "own", hidden: true }, _("Your pattern")));
      setOptions(this.fields.stamp, choices.patterns);
      if (!before) this.fields.stamp.value = "glider";
      setOptions(this.fields.turns, { ...choices.turns });
      setOptions(this.rules, choices.rules);
      this.fill(this.state.setup);
    }
    if (run !== before?.run) this.chart.clear();
    if (population !== null) this.chart.add(Number(generation), Number(population));
    this.population.value = population === null ? "∞" : grouped(population);
    if (about !== before?.about) this.about.textContent = about;
    this.view.show({ ...scene, title: _("Generation {number}", { number: grouped(generation) }) });
  }

  once(action, fields) {
    this.halt();
    return this.act(action, fields);
  }

  toggle() {
    if (this.run) this.halt();
    else this.keepRunning();
  }

  /** Each frame is asked for only when the last has come, so nothing piles up at either end. */
  async keepRunning() {
    const run = (this.run = {});
    relabel(this.playButton, "pause", _("Pause"));
    let due = performance.now();
    while (this.run === run) {
      const steps = Math.ceil(this.speed.value / 60);
      due = Math.max(due + (1000 * steps) / this.speed.value, performance.now());
      const shown = new Promise(requestAnimationFrame);
      if (!(await this.show("step", { steps })) && this.run === run) this.halt();
      await shown;
      const early = due - performance.now();
      if (early > 12) await new Promise((resolve) => setTimeout(resolve, early));
    }
  }

  halt() {
    super.halt();
    this.run = null;
    relabel(this.playButton, "play", _("Run"));
  }

  pressGameKey({ key }) {
    if (key === " ") this.toggle();
    else if (key === "n") this.once("step");
    else return false;
    return true;
  }
}

/** A whole number, which may be far too large for a float. */
function grouped(digits) {
  const notation = String(digits).length > 24 ? "scientific" : "standard";
  return BigInt(digits).toLocaleString(document.documentElement.lang, { notation });
}
