// What the three games share: a stage and a side panel, requests, files, links and players.
import { suitBoardFields } from "./boardfields.js";
import { BoardView } from "./boardview.js";
import { _, h, iconButton } from "./dom.js";
import { writeLink } from "./link.js";
import { notices } from "./notices.js";
import { Player } from "./player.js";
import { askForText, button, row, section, select, setOptions } from "./widgets.js";

export class Game {
  constructor(name, connection, view = new BoardView()) {
    Object.assign(this, { name, connection, view, state: null, player: null });
    view.onWrap = () => this.updateLink();
    this.table = h("div.column", {}, view.element);
    this.stage = h("div.stage", {}, this.table);
    // One form that is never submitted, so that its fields can be found by name.
    this.panel = h("form.panel", { onsubmit: (event) => event.preventDefault() });
    this.fields = this.panel.elements;
    this.advice = h("p.advice");
    this.element = h("main", { "data-game": name }, this.stage, this.panel);
    this.keepKeysOnBoard();
  }

  /** After a choice made by mouse, the arrows and Space should go on playing, not change it. */
  keepKeysOnBoard() {
    let pointing = false;
    const refocus = () => {
      const { canvas } = this.player?.viewports[0] ?? this.view;
      if (pointing && !document.querySelector("dialog")) canvas.focus({ preventScroll: true });
    };
    const on = (type, listener) => this.element.addEventListener(type, listener);
    on("pointerdown", () => (pointing = true));
    on("keydown", () => (pointing = false));
    on("change", ({ target }) => target.matches("select, [type=radio]") && refocus());
    on("click", ({ target }) => target.closest("button") && refocus());
  }

  /** Start from a link's set-up, or carry on. A bad link still leaves a game to play. */
  async open(setup) {
    const linked = setup && (await this.act("start", setup));
    if (linked) this.view.setChart(linked.chart, setup.view === "3d");
    else await this.show("show");
    this.updateLink();
  }

  close() {
    this.closed = true;
    this.halt();
    this.connection.cancel();
  }

  /** Stop whatever runs by itself. */
  halt() {
    this.player?.timeline.pause();
  }

  async ask(action, fields = {}, upload = undefined) {
    const result = await this.connection.ask({ ...fields, game: this.name, action }, upload);
    return this.closed ? null : result;
  }

  /** Make a request whose result is the game's state, and show that. */
  async show(action, fields, upload) {
    const state = await this.ask(action, fields, upload);
    if (state) {
      const before = this.state;
      this.state = state;
      if (JSON.stringify(state.setup) !== JSON.stringify(before?.setup)) this.fill(state.setup);
      if (JSON.stringify(state.formats) !== JSON.stringify(before?.formats)) {
        setOptions(this.fields.format, state.formats);
      }
      this.view.setChart(state.chart);
      this.update(state, before);
    }
    return state;
  }

  /** Something that the user did. If it is refused, the panel goes back to what still holds. */
  async act(action, fields, upload) {
    const state = await this.show(action, fields, upload);
    if (this.state) this.fill(this.state.setup);
    if (!state) return null;
    notices.dismissError();
    this.closePlayer();
    clearTimeout(this.linkTimer);
    this.linkTimer = setTimeout(() => this.updateLink(), 300);
    return state;
  }

  fill(setup) {
    for (const [name, value] of Object.entries(setup)) {
      if (this.fields[name]) this.fields[name].value = value;
    }
    suitBoardFields(this.fields, setup);
  }

  values(...names) {
    return Object.fromEntries(names.map((name) => [name, this.fields[name].value]));
  }

  /** Keep the address in step with the set-up, and say whether all of it fits there. */
  async updateLink() {
    const link = !this.closed && this.state && (await this.ask("link"));
    if (link)
      writeLink({ game: this.name, ...link.setup, ...(this.view.wrapped && { view: "3d" }) });
    return link;
  }

  async copyLink() {
    const link = await this.updateLink();
    if (!link) return;
    if (!link.whole) return notices.warn(_("This is too large for a link; save it as a file."));
    await navigator.clipboard.writeText(location.href).then(
      () => notices.tell(_("Link copied.")),
      () => notices.tell(_("The link is in the address bar.")),
    );
  }

  /** What to do with the tool. On a surface in 3-D the pointer has one use, whatever the tool. */
  advise(text) {
    const turning = _("Drag to turn the surface. Leave 3D to use a tool.");
    this.advice.replaceChildren(h("span.flat", {}, text), h("span.turning", {}, turning));
  }

  fileSection(pasteTitle) {
    const chooser = h("input", { type: "file", hidden: true });
    chooser.addEventListener("change", async () => {
      if (chooser.files.length) await this.load(chooser.files[0]);
      chooser.value = ""; // or choosing the same file again would do nothing
    });
    const format = select("format");
    format.setAttribute("aria-label", _("Format"));
    const paste = () => askForText(pasteTitle, (text) => this.loadText(text));
    return section(
      _("File"),
      row(
        button(_("Open…"), () => chooser.click()),
        button(_("Paste…"), paste),
        chooser,
      ),
      row(
        format,
        button(_("Save"), () => this.save(format.value)),
      ),
    );
  }

  loadText(text) {
    return this.load(new File([text], _("pasted text")));
  }

  async load(file) {
    const megabytes = this.connection.largestFile / 2 ** 20;
    if (file.size > this.connection.largestFile) {
      const fields = { name: file.name, megabytes };
      return notices.warn(
        _("{name}: the page opens up to {megabytes} MB; the command line opens more.", fields),
      );
    }
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes)
      return notices.warn(_("{name}: this is not a file that can be read.", { name: file.name }));
    this.halt();
    if (await this.act("load", { name: file.name }, bytes)) this.view.fit();
  }

  async save(format) {
    const file = await this.ask("save", { format, method: this.fields.method?.value });
    if (!file) return;
    const href = URL.createObjectURL(new Blob([file.bytes]));
    h("a", { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** Ask for reels, and play them in place of the board. An explanation waits for its reader. */
  async watch(action, fields) {
    this.halt();
    const result = await this.ask(action, fields);
    if (!result) return;
    notices.dismissError();
    this.closePlayer();
    const views = result.reels.map(() => new BoardView());
    for (const view of views) view.setChart(result.chart ?? null, this.view.wanted);
    views[0].focus = result.focus;
    const close = iconButton("close", _("Back to the board"), () => this.escape());
    views.at(-1).buttons.append(close);
    this.player = new Player(result.reels, views);
    this.table.hidden = true;
    this.stage.append(this.player.element);
    views[0].canvas.focus({ preventScroll: true });
    this.stage.scrollIntoView({ block: "nearest" });
    if (!result.reels[0].code.length) this.player.timeline.play();
  }

  closePlayer() {
    this.player?.timeline.pause();
    this.player?.element.remove();
    this.player = null;
    this.table.hidden = false;
  }

  escape() {
    notices.dismiss();
    this.connection.cancel();
    this.halt();
    if (!this.player) return;
    this.closePlayer();
    this.view.canvas.focus();
  }

  /** Act on a key, and say whether it meant anything. */
  pressKey(event) {
    if (this.player) return this.player.timeline.pressKey(event);
    return Boolean(this.state) && this.pressGameKey(event);
  }
}
