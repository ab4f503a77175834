// The student's file: its editor, the draft that follows each key, and opening and downloading it.
import { _, h, iconButton } from "./dom.js";
import { draftName, keepDraft, readDraft } from "./drafts.js";
import { download } from "./files.js";
import { notices } from "./notices.js";
import { button } from "./widgets.js";

export class CodeFile {
  /** `start` is the code that the workbench's task or link begins with. */
  constructor(workbench, start) {
    const { task, assignment, largestCode, CodeEditor } = workbench;
    Object.assign(this, { workbench, start, largestCode, name: task.file });
    this.draft = draftName(assignment);
    const holder = h("div.editor");
    this.editor = new CodeEditor(holder, readDraft(this.draft)?.code ?? start, {
      onChange: () => this.keep(),
      onRun: () => workbench.run(),
      fits: (length) => this.fits(length, this.name),
    });
    this.element = h("div.codefile", {}, holder, this.toolbar());
    // Two tabs on one draft stay alike, so that neither writes over the other's work.
    this.follow = ({ key }) => key === this.draft && this.takeFromOtherTab();
    addEventListener("storage", this.follow);
  }

  toolbar() {
    const chooser = h("input", { type: "file", accept: ".py,.txt", hidden: true });
    chooser.addEventListener("change", async () => {
      if (chooser.files.length) await this.load(chooser.files[0]);
      chooser.value = "";
    });
    const save = () => download({ name: this.name, bytes: this.text });
    return h(
      "div.toolbar",
      {},
      iconButton("undo", _("Undo"), () => this.travel("undo")),
      iconButton("redo", _("Redo"), () => this.travel("redo")),
      button(_("Start again"), () => this.replace(this.start)),
      button(_("Open…"), () => chooser.click()),
      button(_("Download {name}", { name: this.name }), save),
      chooser,
    );
  }

  get text() {
    return this.editor.text;
  }

  fits(size, name) {
    const fields = { name, kilobytes: this.largestCode / 1024 };
    if (size <= this.largestCode) return true;
    notices.warn(_("{name}: the workbench takes up to {kilobytes} kB of code.", fields));
    return false;
  }

  keep() {
    this.workbench.shown?.playback?.timeline.pause();
    if (this.isFollowing) return;
    const isKept = keepDraft(this.draft, { code: this.text, link: this.workbench.link });
    const warning = _("The browser refuses to keep your code, so download it before you leave.");
    notices.setUnsaved(isKept ? null : warning);
  }

  keepIfEdited() {
    if (readDraft(this.draft)) this.keep();
  }

  takeFromOtherTab() {
    const code = readDraft(this.draft)?.code ?? this.text;
    this.isFollowing = true;
    if (code !== this.text) this.editor.replace(code);
    this.isFollowing = false;
  }

  replace(code) {
    if (code === this.text) return;
    this.editor.replace(code);
    notices.tell(_("Undo brings back the code that was here."));
  }

  async load(file) {
    if (!this.fits(file.size, file.name)) return;
    const code = await file.arrayBuffer().then(decoded, () => null);
    if (code !== null && !code.includes("\0")) return this.replace(code);
    notices.warn(_("{name}: this is not text; choose a file of Python.", { name: file.name }));
  }

  /** Lines are those of the `code` that ran, so nothing is marked once it has been edited. */
  mark(code, line, isFault) {
    if (code === this.text) this.editor.mark(line, isFault ? "faulty" : "running");
  }

  goTo(line) {
    this.editor.goTo(line);
  }

  travel(action) {
    this.editor.travel(action);
  }

  close() {
    removeEventListener("storage", this.follow);
    this.editor.destroy();
  }
}

/** Windows' editors may write UTF-16 with its mark, or their own code page. */
function decoded(buffer) {
  const mark = new Uint8Array(buffer).slice(0, 2).join();
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(buffer);
  } catch {
    return new TextDecoder("windows-1252").decode(buffer);
  }
}
