// Decides whether a key belongs to the control that has the focus, or to the game.
import { isShortcut } from "./dom.js";

const TEXT_FIELDS = "input:not([type=radio], [type=checkbox], [type=range]), textarea";

export class Keyboard {
  /** `currentGame()` gives the game on the page. */
  constructor(currentGame) {
    this.currentGame = currentGame;
    this.pointing = false; // whether the focus is where a click put it, and not Tab
    this.typing = null; // { field, before }, while a field holds text that is not yet applied
    addEventListener("pointerdown", () => (this.pointing = true), true);
    addEventListener("beforeinput", ({ target }) => this.beginTyping(target));
    addEventListener("change", () => (this.typing = null), true);
    addEventListener("focusout", () => (this.typing = null));
    addEventListener("change", ({ target }) => target.matches("select") && this.returnToBoard());
    addEventListener("click", (event) => this.click(event));
    addEventListener("keydown", (event) => this.press(event));
  }

  beginTyping(field) {
    if (field.matches(TEXT_FIELDS)) this.typing ??= { field, before: field.value };
  }

  isTypingIn(field) {
    return this.typing?.field === field;
  }

  click(event) {
    const pressed = "button, [type=radio], [type=checkbox]";
    if (event.composedPath().some((element) => element.matches?.(pressed))) this.returnToBoard();
  }

  /** After a choice made by mouse, the arrows and Space should go on playing, not change it. */
  returnToBoard() {
    if (this.pointing && !document.querySelector("dialog[open]")) this.currentGame().focusBoard();
  }

  press(event) {
    if (event.key === "Tab") this.pointing = false;
    if (event.target.closest("dialog")) return;
    const game = this.currentGame();
    const key = event.key?.length === 1 ? event.key.toLowerCase() : event.key;
    const command = this.commandFor(key, event, game);
    if (!command) return;
    event.preventDefault();
    // A key that is held down repeats only as fast as the answers come.
    if (!(event.repeat && game.connection.busy)) command(event);
  }

  commandFor(key, event, game) {
    if (key === "Escape") return () => this.escape(game);
    if (event.ctrlKey || event.metaKey) return !event.altKey && this.chord(key, event, game);
    if (isShortcut(event)) return game.commandFor(key);
    const merelyClicked = this.pointing && !this.typing && !event.defaultPrevented && !event.altKey;
    const steering = merelyClicked && !game.player && game.state && game.steeringFor(key);
    if (!steering) return null;
    game.focusBoard();
    return steering;
  }

  /** The browser's own undo would change a field that was typed in long ago, so it never runs. */
  chord(key, event, game) {
    const letter = /^[a-z]$/.test(key) ? key : event.code.replace("Key", "").toLowerCase();
    if (letter === "y" || (letter === "z" && event.shiftKey)) return () => game.travel("redo");
    if (letter === "z") return () => (this.typing ? this.undoTyping() : game.travel("undo"));
    const isOnText = event.target.matches(TEXT_FIELDS) || String(getSelection());
    return !isOnText && !event.shiftKey && !game.player && game.chordFor(letter);
  }

  escape(game) {
    if (this.typing) this.undoTyping();
    game.escape();
  }

  undoTyping() {
    this.typing.field.value = this.typing.before;
    this.typing = null;
  }
}
