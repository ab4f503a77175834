// The workbench's editor: CodeMirror, with a mark for the running line and one for a fault.
import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import * as commands from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import * as language from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { _ } from "./dom.js";

const setMark = StateEffect.define();

// An edit takes the mark away, since the lines are no longer those that ran.
const markedLine = StateField.define({
  create: () => Decoration.none,
  update(mark, { effects, docChanged }) {
    const set = effects.find((effect) => effect.is(setMark));
    return set?.value ?? (docChanged ? Decoration.none : mark);
  },
  provide: (field) => EditorView.decorations.from(field),
});

// Indentation is meaning in Python, so a line that wraps carries on further in than it began.
const hangingIndents = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_none, index) => doc.line(index + 1));
  const hung = lines.map(({ text, from }) => {
    const style = `--indent: ${text.length - text.trimStart().length}`;
    return Decoration.line({ attributes: { style } }).range(from);
  });
  return Decoration.set(hung);
});

export class CodeEditor {
  /** Calls `onChange()` and `onRun()`. An edit for which `fits(length)` is false is not made. */
  constructor(parent, text, { onChange, onRun, fits }) {
    const run = () => {
      onRun();
      return true;
    };
    const keys = [
      { key: "Mod-Enter", run },
      ...closeBracketsKeymap,
      ...commands.defaultKeymap,
      ...commands.historyKeymap,
      commands.indentWithTab,
    ];
    const extensions = [
      [python(), language.indentUnit.of("    "), language.indentOnInput()],
      [language.syntaxHighlighting(classHighlighter), language.bracketMatching()],
      [lineNumbers(), EditorView.lineWrapping, hangingIndents, markedLine],
      [commands.history(), closeBrackets(), keymap.of(keys)],
      autocompletion({ activateOnTyping: false, icons: false }),
      EditorState.phrases.of({ Completions: _("Completions") }),
      EditorState.changeFilter.of(({ docChanged, newDoc }) => !docChanged || fits(newDoc.length)),
      EditorView.contentAttributes.of({ "aria-label": _("Your code"), tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
      // A file that is dropped opens in place of the code, as anywhere else on the page.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => dataTransfer.files.length > 0 }),
    ];
    this.view = new EditorView({ parent, doc: text, extensions });
    // The page's own shortcuts are not for here, apart from Escape.
    parent.addEventListener(
      "keydown",
      (event) => event.key === "Escape" || event.stopPropagation(),
    );
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /** Undo brings back what was there. */
  replace(text) {
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, annotations: commands.isolateHistory.of("full") });
  }

  /** "undo" or "redo". */
  travel(action) {
    commands[action](this.view);
  }

  /** `kind` is a class for the line. A line that there is not clears the mark. */
  mark(number, kind = "running") {
    const { doc } = this.view.state;
    const line = Number.isInteger(number) && 1 <= number && number <= doc.lines && doc.line(number);
    const marks = line ? [Decoration.line({ class: kind }).range(line.from)] : [];
    this.view.dispatch({ effects: setMark.of(Decoration.set(marks)) });
    if (line) this.reveal(line);
  }

  /** CodeMirror's own way would scroll the page too, and on a phone take the board out of sight. */
  reveal({ from }) {
    const { scrollDOM: scroller } = this.view;
    const { top, bottom } = this.view.lineBlockAt(from);
    const isSeen =
      top >= scroller.scrollTop && bottom + 8 <= scroller.scrollTop + scroller.clientHeight;
    if (!isSeen) scroller.scrollTop = top - scroller.clientHeight / 2;
  }

  goTo(number) {
    const { doc } = this.view.state;
    const anchor = doc.line(Math.min(number, doc.lines)).to;
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }

  destroy() {
    this.view.destroy();
  }
}
