// 2048: its controls. web/game2048.py does the rest.
import { adoptBrowsersGames } from "./adopting.js";
import { boardSection } from "./boardfields.js";
import { _, h, icon, iconButton, relabel } from "./dom.js";
import { Game } from "./game.js";
import { Outcome } from "./outcome.js";
import { sceneBetween } from "./sliding.js";
import { nearestWay, wayOf } from "./steering.js";
import { TileTools } from "./tiletools.js";
import { button, field, row, section, select, setOptions } from "./widgets.js";

const MOVE_MILLISECONDS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 170;

export class Game2048 extends Game {
  constructor(name, page) {
    super(name, page, _("Paste a board, a row of tiles on each line"));
    this.run = null;
    this.outcome = new Outcome(this);
    this.tools = new TileTools(this);
    this.status = h("p.status", { role: "status" });
    this.legend = h("p.legend");
    this.view.pane.append(this.outcome.element);
    this.table.append(this.status, this.legend, this.transport());
    this.panel.append(
      this.gameSection(),
      this.tools.element,
      boardSection((board, changed) => this.chooseBoard(board, changed)),
      this.playerSection(),
      this.explainSection(),
      this.files.element,
    );
  }

  transport() {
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
    this.takeBack = button(_("Take back a move"), () => this.travel("back"));
    return section(
      _("Game"),
      h("dl.scores", {}, boxes),
      row(
        button(_("New game"), () => this.newGame()),
        this.takeBack,
      ),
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

  async open(link) {
    const adopt = (fields, bytes) =>
      this.connection.ask({ ...fields, game: this.name, action: "adopt" }, bytes);
    await adoptBrowsersGames(adopt);
    return super.open(link);
  }

  ask(action, fields, options) {
    return super.ask(action, { ...fields, lean: true }, options);
  }

  async newGame() {
    if (this.view.settling) await this.view.settling; // the set-up is about to change
    this.replace("start", { ...this.state?.setup, seed: null });
  }

  /** Unless a size was asked for, the board takes the one last used, or the one that suits it. */
  chooseBoard(board, changed) {
    const sized = ["rows", "cols"].includes(changed);
    this.replace("board", sized ? board : { ...board, rows: null, cols: null });
  }

  update(state, before) {
    const differs = (part) => JSON.stringify(state[part]) !== JSON.stringify(before?.[part]);
    if (differs("directions")) this.layOut(state.directions);
    if (differs("players")) setOptions(this.fields.player, state.players);
    for (const [name, box] of Object.entries(this.scores)) {
      box.textContent = state[name].toLocaleString(document.documentElement.lang);
    }
    this.takeBack.disabled = !state.canTakeBack;
    this.fields.placing.checked = state.placing;
    this.markBest(null);
    this.status.textContent = state.status;
    const stones = _("The plain blocks are stones: they never move, and tiles stop against them.");
    this.legend.textContent = state.stones ? stones : "";
    if (state.over || state.tileDue) this.halt();
    this.tools.update();
    this.slide(before?.scene, state);
  }

  layOut(directions) {
    const labels = Object.fromEntries(directions.map(({ name, label }) => [name, label]));
    setOptions(this.fields.direction, labels);
    const leftToRight = [...directions].sort((one, other) =>
      Math.round(9 * (one.way[0] - other.way[0])),
    );
    this.pad.replaceChildren(...leftToRight.map((direction) => this.arrowButton(direction)));
  }

  arrowButton({ name, label, way, keys }) {
    const arrow = icon("arrow");
    arrow.style.rotate = `${Math.atan2(way[1], way[0])}rad`;
    const key = keys[0].toUpperCase();
    const names = { title: `${label} (${key})`, "aria-label": label, "aria-keyshortcuts": key };
    const onclick = () => this.move(name);
    return h("button", { value: name, ...names, onclick }, arrow, h("kbd", {}, key));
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
    this.legend.textContent = hint.meaning;
  }

  markBest(direction) {
    for (const one of this.pad.children) one.classList.toggle("best", one.value === direction);
  }

  steer(way) {
    const ways = Object.fromEntries(this.state.directions.map(({ name, way }) => [name, way]));
    const direction = nearestWay(ways, way);
    if (direction) this.move(direction);
  }

  move(direction) {
    return this.once("move", { direction });
  }

  toggle() {
    if (this.run) this.halt();
    else this.keepPlaying();
  }

  async keepPlaying() {
    const run = (this.run = {});
    const gesture = this.newGesture();
    relabel(this.playButton, "pause", _("Pause"));
    while (this.run === run) {
      const rest = new Promise((resolve) =>
        setTimeout(resolve, Math.max(16, this.fields.pace.value)),
      );
      const moved = await this.show("auto", { ...this.values("player"), gesture });
      if (!moved && this.run === run) this.halt();
      await rest;
    }
  }

  halt() {
    super.halt();
    if (this.run) this.updateLinkAtRest();
    this.run = null;
    relabel(this.playButton, "play", _("Autoplay"));
  }

  shortcutFor(key) {
    const shortcuts = {
      " ": () => this.toggle(),
      p: () => this.toggle(),
      u: () => this.travel("back"),
      y: () => this.travel("redo"),
      r: () => this.travel("redo"),
      "?": () => this.hint(),
      i: () => this.hint(),
    };
    return shortcuts[key] ?? this.tools.shortcutFor(key);
  }

  /** The terminal's letters come first; any other key moves the way that it points. */
  steeringFor(key) {
    const named = this.state.directions.find(({ keys }) => keys.includes(key));
    if (named) return () => this.move(named.name);
    return wayOf(key) ? () => this.steer(wayOf(key)) : null;
  }
}
