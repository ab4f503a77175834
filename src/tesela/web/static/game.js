// What the three games share: a stage and a side panel, requests, undo, links and players.
import { BOARD_FIELDS, suitBoardFields } from "./boardfields.js";
import { BoardView } from "./boardview.js";
import { _, h, iconButton } from "./dom.js";
import { Files } from "./files.js";
import { readLink, writeLink } from "./link.js";
import { notices } from "./notices.js";
import { Player } from "./player.js";
import { recallPlace, rememberPlace } from "./storage.js";
import { setOptions } from "./widgets.js";

const REST_MILLISECONDS = 300; // with no change, before the address follows
let gestures = 0;
// A reload takes the address as it was when it began, which may be a stroke behind the document.
let isReloading = performance.getEntriesByType("navigation")[0]?.type === "reload";

export class Game {
  /** `page` has the `connection`, the `keyboard`, and `handOver(game, file)`. */
  constructor(name, page, pasteTitle, view = new BoardView()) {
    Object.assign(this, page, { name, view, state: null, player: null });
    view.onWrap = () => this.updateLink();
    this.table = h("div.column", {}, view.element);
    this.stage = h("div.stage", {}, this.table);
    // One form that is never submitted, so that its fields can be found by name.
    this.panel = h("form.panel", { onsubmit: (event) => event.preventDefault() });
    this.fields = this.panel.elements;
    this.files = new Files(this, pasteTitle);
    this.advice = h("p.advice");
    this.undo = iconButton("undo", _("Undo"), () => this.travel("undo"));
    this.redo = iconButton("redo", _("Redo"), () => this.travel("redo"));
    this.element = h("main", { "data-game": name }, this.stage, this.panel);
  }

  /** Go on from where this tab was, unless a link asks otherwise. A bad one still leaves a game. */
  async open(link) {
    const place = recallPlace(this.name);
    const links = readLink(link).setup ? [link, place.link, null] : [place.link, null];
    for (const tried of new Set(links)) {
      const { setup } = readLink(tried);
      const own = tried === place.link || isReloading;
      const fields = { document: place.name, link: setup, own };
      isReloading = false;
      if (this.closed) return;
      if (!(await this.show("open", fields))) continue;
      this.view.setChart(this.state.chart, setup?.view === "3d");
      return this.updateLink();
    }
  }

  close() {
    this.closed = true;
    this.halt();
    this.connection.stopJobs();
  }

  /** Stop whatever runs by itself. */
  halt() {
    this.player?.timeline.pause();
  }

  /** The result, or null. `bytes` is a file to send, and `onError` is given a refusal. */
  async ask(action, fields = {}, { bytes, onError } = {}) {
    const reply = await this.connection.ask({ ...fields, game: this.name, action }, bytes);
    if (this.closed) return null;
    if (reply.error) onError?.(reply);
    return reply.result ?? null;
  }

  /** Make a request whose result is the game's state, and show that. */
  async show(action, fields, options) {
    const state = await this.ask(action, fields, options);
    if (!state) return null;
    const before = this.state;
    const differs = (part) => JSON.stringify(state[part]) !== JSON.stringify(before?.[part]);
    this.state = state;
    if (differs("formats")) setOptions(this.fields.format, state.formats);
    this.undo.disabled = !state.canUndo;
    this.redo.disabled = !state.canRedo;
    this.view.setChart(state.chart);
    this.update(state, before);
    if (differs("setup") && !this.view.settling) this.fill(state.setup);
    return state;
  }

  /** Something that the user did. If it is refused, the panel goes back to what still holds. */
  async act(action, fields, options) {
    const state = await this.show(action, fields, options);
    if (this.state && !this.view.settling) this.fill(this.state.setup);
    if (!state) return null;
    notices.dismissError();
    this.closePlayer();
    this.updateLinkAtRest();
    return state;
  }

  once(action, fields, options) {
    this.halt();
    return this.act(action, fields, options);
  }

  /** An action that may bring another board. Presses on the old one wait for it. */
  replace(action, fields, options) {
    this.halt();
    return this.changeBoard(action, fields, options);
  }

  /** The same, but a run goes on. */
  async changeBoard(action, fields, options) {
    notices.dismissNotes(); // they speak of the board that is leaving
    const settling = (this.view.settling = this.act(action, fields, options));
    const state = await settling;
    if (this.view.settling === settling) this.view.settling = null;
    if (this.state && !this.view.settling) this.fill(this.state.setup);
    if (state) this.view.fit();
    return state;
  }

  /** Along the document's states: "undo", "redo", or "back" by one move. */
  async travel(action) {
    if (!this.state) return;
    const board = () => BOARD_FIELDS.map((name) => this.state.setup[name]).join();
    const before = board();
    notices.dismissNotes();
    await this.once(action);
    if (board() !== before) this.view.fit();
  }

  /** Requests that name the same gesture, as those of a stroke do, are undone as one. */
  newGesture() {
    return (this.gesture = ++gestures);
  }

  fill(setup) {
    for (const [name, value] of Object.entries(setup)) {
      const field = this.fields[name];
      if (field && !this.keyboard.isTypingIn(field)) field.value = value;
    }
    suitBoardFields(this.fields, setup);
  }

  values(...names) {
    return Object.fromEntries(names.map((name) => [name, this.fields[name].value]));
  }

  /** The request also has the end of a gesture stored. */
  updateLinkAtRest() {
    clearTimeout(this.linkTimer);
    this.linkTimer = setTimeout(() => this.updateLink(), REST_MILLISECONDS);
  }

  /** Keep the address in step with the set-up, and say whether all of it fits there. */
  async updateLink() {
    const result = !this.closed && this.state && (await this.ask("link"));
    if (!result) return null;
    const view = this.view.wrapped && { view: "3d" };
    rememberPlace(this.name, { link: writeLink({ game: this.name, ...result.setup, ...view }) });
    return result;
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

  /** The fields that go with a file. */
  howToOpen() {
    return {};
  }

  /** Text from the clipboard. */
  paste(text) {
    return this.files.loadText(text);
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
    this.focusBoard();
    this.stage.scrollIntoView({ block: "nearest" });
    if (!result.reels[0].code.length) this.player.timeline.play();
  }

  closePlayer() {
    const hadFocus = this.player?.element.contains(document.activeElement);
    this.player?.timeline.pause();
    this.player?.element.remove();
    this.player = null;
    this.table.hidden = false;
    if (hadFocus) this.focusBoard();
  }

  focusBoard() {
    const { canvas } = this.player?.viewports[0] ?? this.view;
    canvas.focus({ preventScroll: true });
  }

  escape() {
    notices.dismiss();
    this.connection.cancel();
    this.halt();
    if (!this.player) return;
    this.closePlayer();
    this.view.canvas.focus();
  }

  // Each of these gives what a key does, as a function of its event, if it does anything.

  commandFor(key) {
    if (this.player) return this.player.timeline.commandFor(key);
    return this.state && (this.shortcutFor(key) ?? this.steeringFor(key));
  }

  /** The keys that move tiles or a walker. They work even where a click has left the focus. */
  steeringFor(_key) {
    return null;
  }

  /** With Ctrl, or a Mac's Command. */
  chordFor(_letter) {
    return null;
  }
}
