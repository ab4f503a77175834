// Mazes: their controls. web/maze.py does the rest.
import { boardSection } from "./boardfields.js";
import { _, h, iconButton } from "./dom.js";
import { Game } from "./game.js";
import { Ink } from "./look.js";
import { SHORTEST_SWIPE, wayOf } from "./steering.js";
import { button, field, number, row, section, segments, select, setOptions } from "./widgets.js";

const RECIPE = ["cells", "surface", "shape", "rows", "cols", "generator", "walls", "loops"];

export class Maze extends Game {
  constructor(name, connection) {
    super(name, connection);
    this.status = h("p.status", { role: "status" });
    this.table.append(this.status, this.transport());
    this.panel.append(
      this.makeSection(),
      boardSection((board, changed) => this.changeBoard(board, changed)),
      this.solveSection(),
      this.toolSection(),
      this.fileSection(_("Paste a maze, as numbers or drawn in text")),
    );
  }

  transport() {
    this.rewind = iconButton("restart", _("Back to the entrance"), () => this.act("rewind"));
    this.back = iconButton("undo", _("Undo"), () => this.act("back"));
    const hint = button(_("Hint"), () => this.act("hint"));
    return h("div.transport.centred", {}, this.rewind, this.back, hint);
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
    const watch = async () => (await this.start()) && this.watch("building");
    return section(
      _("Maze"),
      recipe,
      row(
        button(_("Generate"), () => this.start()),
        button(_("Watch it built"), watch),
        button(_("Blank"), () => this.blank()),
      ),
    );
  }

  solveSection() {
    const watch = (action, fields) => () =>
      this.watch(action, { ...this.values("method", "rival"), ...fields });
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
        button(_("Grow the tree"), watch("tree")),
        button(_("Explain the tree"), watch("tree", { explain: true })),
      ),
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
      return (places) => this.act("draw", { places, wall });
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
  }

  async start(fields) {
    const state = await this.act("start", { ...this.values(...RECIPE), ...fields });
    this.view.fit();
    return state;
  }

  /** A maze that was drawn or opened keeps its walls on another surface. */
  changeBoard(board, changed) {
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

  update({ scene, generators, methods, walked }, before) {
    this.rewind.disabled = this.back.disabled = !walked;
    setOptions(this.fields.generator, generators);
    if (!before) {
      setOptions(this.fields.method, methods).value = "bfs";
      setOptions(this.fields.rival, methods).value = "astar";
    }
    this.fill(this.state.setup);
    this.chooseTool();
    this.status.textContent = scene.caption;
    this.view.show(scene);
  }

  pressGameKey(event) {
    if (this.fields.tool.value !== "walk") return false;
    if (event.key === "u") this.act("back");
    else if (event.key === "?") this.act("hint");
    else if (wayOf(event)) this.walk(wayOf(event));
    else return false;
    return true;
  }
}
