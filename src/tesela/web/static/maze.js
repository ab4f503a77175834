// Mazes: their controls. web/maze.py does the rest.
import { BOARD_FIELDS, boardSection } from "./boardfields.js";
import { _, h, iconButton } from "./dom.js";
import { Game } from "./game.js";
import { Ink } from "./look.js";
import { SHORTEST_SWIPE, wayOf } from "./steering.js";
import { button, field, number, row, section, segments, select, setOptions } from "./widgets.js";

const RECIPE = [...BOARD_FIELDS, "generator", "walls", "loops"];

export class Maze extends Game {
  constructor(name, page) {
    super(name, page, _("Paste a maze, as numbers or drawn in text"));
    this.status = h("p.status", { role: "status" });
    this.table.append(this.status, this.transport());
    this.panel.append(
      this.makeSection(),
      this.toolSection(),
      this.solveSection(),
      boardSection((board, changed) => this.chooseBoard(board, changed)),
      this.files.element,
    );
  }

  transport() {
    this.rewind = iconButton("restart", _("Back to the entrance"), () => this.act("rewind"));
    const hint = button(_("Hint"), () => this.act("hint"));
    return h("div.transport.centred", {}, this.undo, this.redo, this.rewind, hint);
  }

  makeSection() {
    const generator = field(_("Generator"), select("generator"), "wide");
    const walls = select("walls", { thin: _("Thin"), block: _("Blocks") });
    const recipe = row(
      generator,
      field(_("Walls"), walls),
      field(_("Loops, %"), number("loops", 0, 100, 0)),
    );
    recipe.addEventListener("change", ({ target }) =>
      this.start({ blank: target === walls && this.state?.setup.blank }),
    );
    return section(
      _("Maze"),
      recipe,
      row(
        button(_("Generate"), () => this.start()),
        button(_("Watch it built"), () => this.watch("building")),
        button(_("Blank"), () => this.blank()),
      ),
    );
  }

  solveSection() {
    const watch = (action, fields) => () =>
      this.watch(action, { ...this.values("method", "rival"), ...fields });
    // The paths are listed first, since listing them leaves any timeline.
    const grow = (explain) => async () =>
      (await this.act("paths")) && this.watch("tree", { explain });
    this.paths = h("div.paths", { role: "group", "aria-label": _("The tree's paths") });
    return section(
      _("Solve"),
      row(field(_("Method"), select("method")), field(_("Race against"), select("rival"))),
      row(
        button(_("Solve"), () => this.act("solve", this.values("method"))),
        button(_("Watch"), watch("search")),
        button(_("Race"), watch("race")),
        button(_("Explain"), watch("search", { explain: true })),
      ),
      row(
        button(_("Grow the tree"), grow(false)),
        button(_("Explain the tree"), grow(true)),
        button(_("Paths"), () => this.act("paths")),
      ),
      this.paths,
    );
  }

  toolSection() {
    const labels = {
      walk: _("Walk"),
      walls: _("Walls"),
      entrance: _("Entrance"),
      exit: _("Exits"),
    };
    const tools = segments("tool", _("Tool"), labels);
    tools.addEventListener("change", () => {
      this.closePlayer();
      this.chooseTool();
    });
    return section(_("Tool"), tools, this.advice);
  }

  chooseTool() {
    const sided = Boolean(this.state?.scene.walls);
    const stroke = ({ cell, side }) => {
      const { walls, inks } = this.view.scene;
      const wall = sided ? !((walls[cell] >> side) & 1) : inks[cell] !== Ink.WALL;
      const gesture = this.newGesture();
      return (places) => this.act("draw", { places, wall, gesture });
    };
    const swipe = (dx, dy, place) => {
      if (Math.hypot(dx, dy) >= SHORTEST_SWIPE) this.walk([dx, dy]);
      else if (place) this.walkTowards(place.cell);
    };
    const drawing = sided
      ? _("Click or drag on the walls; or use the arrows, R to pick a side, and Enter.")
      : _("Click or drag on the board, or use the arrows and Enter.");
    const [tool, advice] = {
      walk: [
        { swipe },
        _("Walk with the arrows, with Q E Z C for the diagonals, or by clicking ahead."),
      ],
      walls: [{ stroke, sided }, drawing],
      entrance: [{ use: (place) => this.act("entrance", place) }, _("Click where it should go.")],
      exit: [
        { use: (place) => this.act("exit", place) },
        _("Click to add an exit, or to take one away."),
      ],
    }[this.fields.tool.value];
    this.view.tool = tool;
    this.advise(advice);
    if (!this.state) return;
    const grid = Boolean(this.state.setup.blank) || !tool.swipe;
    this.view.show({ ...this.state.scene, grid });
  }

  start(fields) {
    return this.replace("start", { ...this.values(...RECIPE), ...fields });
  }

  /** A maze that was drawn or opened keeps its walls on another surface. */
  chooseBoard(board, changed) {
    if (changed === "surface" && this.state?.own) return this.act("glue", board);
    const blank = this.state?.setup.blank;
    const thin = changed === "cells" && !blank; // only squares are generated as blocks
    return this.start({ ...board, blank, ...(thin && { walls: "thin" }) });
  }

  blank() {
    this.fields.tool.value = "walls";
    return this.start({ blank: true });
  }

  walk(way) {
    return this.act("walk", { dx: way[0], dy: way[1] });
  }

  walkTowards(cell) {
    const [here, there] = [this.state.walker, cell].map((one) => this.view.geometry.centre(one));
    this.walk([there[0] - here[0], there[1] - here[1]]);
  }

  update({ scene, generators, methods, walker, walked, paths, chosen }, before) {
    this.rewind.disabled = !walked;
    setOptions(this.fields.generator, generators);
    if (!before) {
      setOptions(this.fields.method, methods).value = "bfs";
      setOptions(this.fields.rival, methods).value = "astar";
    }
    this.chooseTool();
    this.status.textContent = scene.caption;
    this.listPaths(paths ?? [], chosen);
    if (walker !== before?.walker) this.view.keepInView(walker);
  }

  /** Pressing a path lights it alone, and pressing it again lights them all. */
  listPaths(labels, chosen) {
    const buttons = this.paths.children;
    const listed = [...buttons].map((one) => one.textContent);
    if (listed.join() !== labels.join()) {
      const choose = (path) =>
        this.act("paths", { path: path === this.state.chosen ? null : path });
      this.paths.replaceChildren(...labels.map((label, path) => button(label, () => choose(path))));
    }
    labels.forEach((_label, path) => buttons[path].setAttribute("aria-pressed", path === chosen));
  }

  shortcutFor(key) {
    const hint = () => this.act("hint");
    return { u: () => this.travel("back"), "?": hint, i: hint }[key];
  }

  steeringFor(key) {
    const way = this.fields.tool.value === "walk" && wayOf(key);
    return way ? () => this.walk(way) : null;
  }
}
