// 2048: its controls. web/game2048.py does the rest.
import { boardSection } from "./boardfields.js";
import { _, h, icon, iconButton, relabel } from "./dom.js";
import { Game } from "./game.js";
import { sceneBetween } from "./sliding.js";
import { SHORTEST_SWIPE, nearestWay, wayOf } from "./steering.js";
import { recall, remember } from "./storage.js";
import { button, field, row, section, select, setOptions } from "./widgets.js";

const MOVE_MILLISECONDS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 170;

export class Game2048 extends Game {
  constructor(name, connection) {
    super(name, connection);
    this.run = null;
    this.view.tool = {
      swipe: (dx, dy) => Math.hypot(dx, dy) >= SHORTEST_SWIPE && this.steer([dx, dy]),
    };
    this.status = h("p.status", { role: "status" });
    this.table.append(this.status, this.transport());
    this.panel.append(
      this.gameSection(),
      boardSection((board, changed) => this.changeBoard(board, changed)),
      this.playerSection(),
      this.explainSection(),
      this.fileSection(_("Paste a board, a row of tiles on each line")),
    );
  }

  transport() {
    this.undo = iconButton("undo", _("Undo"), () => this.once("undo"));
    this.redo = iconButton("redo", _("Redo"), () => this.once("redo"));
    this.pad = h("div.pad");
    this.playButton = iconButton("play", _("Autoplay"), () => this.toggle());
    this.playButton.classList.add("primary");
    return h(
      "div.transport",
      {},
      this.undo,
      this.redo,
      this.pad,
      button(_("Hint"), () => this.hint()),
      this.playButton,
    );
  }

  gameSection() {
    this.scores = { score: h("dd"), best: h("dd"), moves: h("dd") };
    const labels = { score: _("Score"), best: _("Best"), moves: _("Moves") };
    const boxes = Object.entries(labels).map(([name, label]) =>
      h("div", {}, h("dt", {}, label), this.scores[name]),
    );
    return section(
      _("Game"),
      h("dl.scores", {}, boxes),
      row(button(_("New game"), () => this.start({ ...this.state?.setup, seed: null }))),
    );
  }

  playerSection() {
    const pace = select("pace", { 600: _("Slow"), 180: _("Normal"), 0: _("Fast") });
    pace.value = 180;
    return section(
      _("Hints and autoplay"),
      row(field(_("Player"), select("player")), field(_("Speed"), pace)),
    );
  }

  explainSection() {
    const topics = {
      slide: _("The slide"),
      careless: _("The slide without the stop variable"),
      rotations: _("The rotations"),
    };
    const explain = () => this.watch("explain", this.values("direction", "topic"));
    return section(
      _("Explain a move"),
      field(_("Topic"), select("topic", topics)),
      row(field(_("Direction"), select("direction")), button(_("Explain"), explain)),
    );
  }

  /** The game in progress comes back, unless a link asks for a different one. */
  async open(setup) {
    const saved = JSON.parse(recall("2048") ?? "null");
    const same = (name) => setup[name] === String(saved.setup[name]);
    if (saved && (!setup || Object.keys(saved.setup).every(same))) {
      const state = await this.act(
        "load",
        { name: _("saved game") },
        new TextEncoder().encode(saved.text),
      );
      if (state) return this.view.setChart(state.chart, setup?.view === "3d");
    }
    return super.open(setup);
  }

  async start(setup) {
    this.halt();
    if (await this.act("start", setup)) this.view.fit();
  }

  /** Unless a size was asked for, the board takes the one that suits it. */
  changeBoard(board, changed) {
    this.start(["rows", "cols"].includes(changed) ? board : { ...board, rows: null, cols: null });
  }

  update(state, before) {
    if (JSON.stringify(state.directions) !== JSON.stringify(before?.directions)) this.layOut(state);
    const record = `best ${state.scene.board.key}`;
    const best = remember(record, Math.max(state.score, recall(record)));
    for (const [name, value] of Object.entries({ score: state.score, best, moves: state.moves })) {
      this.scores[name].textContent = value.toLocaleString(document.documentElement.lang);
    }
    // Opening a link does not cost the saved game; the first move of another does.
    if (before || state.moves || !recall("2048")) {
      remember("2048", JSON.stringify({ setup: state.setup, text: state.text }));
    }
    [this.undo.disabled, this.redo.disabled] = [!state.canUndo, !state.canRedo];
    this.markBest(null);
    this.status.textContent = state.status;
    if (state.over) this.halt();
    this.slide(before?.scene, state);
  }

  layOut({ directions, players }) {
    const labels = Object.fromEntries(directions.map(({ name, label }) => [name, label]));
    setOptions(this.fields.direction, labels);
    setOptions(this.fields.player, players);
    const leftToRight = [...directions].sort((one, other) =>
      Math.round(9 * (one.way[0] - other.way[0])),
    );
    const buttons = leftToRight.map(({ name, label, way }) => {
      const arrow = icon("arrow");
      arrow.style.rotate = `${Math.atan2(way[1], way[0])}rad`;
      const onclick = () => this.once("move", { direction: name });
      return h("button", { value: name, title: label, "aria-label": label, onclick }, arrow);
    });
    this.pad.replaceChildren(...buttons);
  }

  slide(before, { scene, slid }) {
    cancelAnimationFrame(this.sliding);
    const pace = this.run ? Number(this.fields.pace.value) : Infinity;
    const [began, duration] = [performance.now(), Math.min(MOVE_MILLISECONDS, pace)];
    const frame = () => {
      const share = slid && before && duration ? (performance.now() - began) / duration : 1;
      this.view.show(share < 1 ? sceneBetween(before, scene, slid, share) : scene);
      if (share < 1) this.sliding = requestAnimationFrame(frame);
    };
    frame();
  }

  async hint() {
    const hint = await this.ask("hint", this.values("player"));
    if (!hint || this.run) return;
    this.markBest(hint.best);
    this.status.textContent = hint.status;
  }

  markBest(direction) {
    for (const one of this.pad.children) one.classList.toggle("best", one.value === direction);
  }

  steer(way) {
    const ways = Object.fromEntries(this.state.directions.map(({ name, way }) => [name, way]));
    const direction = nearestWay(ways, way);
    if (direction) this.once("move", { direction });
  }

  once(action, fields) {
    this.halt();
    return this.act(action, fields);
  }

  toggle() {
    if (this.run) this.halt();
    else this.keepPlaying();
  }

  async keepPlaying() {
    const run = (this.run = {});
    relabel(this.playButton, "pause", _("Pause"));
    while (this.run === run) {
      const rest = new Promise((resolve) =>
        setTimeout(resolve, Math.max(16, this.fields.pace.value)),
      );
      if (!(await this.show("auto", this.values("player"))) && this.run === run) this.halt();
      await rest;
    }
  }

  halt() {
    super.halt();
    this.run = null;
    relabel(this.playButton, "play", _("Autoplay"));
  }

  pressGameKey(event) {
    const actions = {
      " ": () => this.toggle(),
      u: () => this.once("undo"),
      r: () => this.once("redo"),
      "?": () => this.hint(),
    };
    if (event.key in actions) actions[event.key]();
    else if (wayOf(event)) this.steer(wayOf(event));
    else return false;
    return true;
  }
}
