// 2048's tools: playing by swipes, editing the board, and placing each new tile by hand.
import { _ } from "./dom.js";
import { SHORTEST_SWIPE } from "./steering.js";
import { button, checkbox, field, row, section, segments, select } from "./widgets.js";

const TILES = Array.from({ length: 17 }, (_none, index) => 2 << index);

export class TileTools {
  constructor(game) {
    this.game = game;
    const tools = segments("tool", _("Tool"), {
      play: _("Play the game"),
      edit: _("Edit the board"),
    });
    tools.addEventListener("change", () => {
      game.halt();
      game.closePlayer();
      this.update();
    });
    const tiles = select("tile", {
      0: _("Empty"),
      ...Object.fromEntries(TILES.map((t) => [t, t])),
    });
    tiles.value = 2;
    const clear = button(_("Clear"), () => game.once("clear"));
    this.editRow = row(field(_("Tile to put"), tiles), clear);
    const placing = checkbox("placing", _("I place each new tile, to follow another game"));
    placing.addEventListener("change", ({ target }) =>
      game.once("placing", { placing: target.checked }),
    );
    this.element = section(_("Tool"), tools, this.editRow, game.advice, placing);
    this.editRow.hidden = true;
  }

  get editing() {
    return this.game.fields.tool.value === "edit";
  }

  update() {
    const { game } = this;
    const put = ({ cell }) => game.once("put", { cell, ...game.values("tile") });
    const swipe = (dx, dy, place) => this.swipe([dx, dy], place);
    if (this.editing) {
      game.view.tool = { use: put };
      game.advise(_("Click a cell to put the tile there, and again to take it away."));
    } else if (game.state?.tileDue) {
      game.view.tool = { use: ({ cell }) => this.place(cell) };
      game.advise(_("Click the new tile's cell; or reach it with the arrows, and press 2 or 4."));
    } else {
      game.view.tool = { swipe };
      game.advise(_("Swipe, or press the key shown on each arrow."));
    }
    this.editRow.hidden = !this.editing;
    game.outcome.update(this.editing ? null : game.state);
    game.view.redraw();
  }

  swipe(way, place) {
    if (Math.hypot(...way) >= SHORTEST_SWIPE) this.game.steer(way);
    else if (place && place.cell === this.game.state.placed) this.place(place.cell);
  }

  /** Whoever follows another game wants the next move, so a hint comes unasked. */
  async place(cell, tile) {
    if (await this.game.once("place", { cell, tile })) this.game.hint();
  }

  shortcutFor(key) {
    const { state, view } = this.game;
    const cell = state.tileDue ? view.cursorPlace()?.cell : state.placed;
    return ["2", "4"].includes(key) && cell != null ? () => this.place(cell, key) : null;
  }
}
