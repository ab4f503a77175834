// The workbench: a student's code beside the board that it drives. It is a tab, like the games.
import { BadLink, assignmentIn, fieldsOf, packCode, unpackCode } from "./assignment.js";
import { CodeFile } from "./codefile.js";
import { _, h, icon } from "./dom.js";
import { draftName, draftNames, readDraft } from "./drafts.js";
import { cannotStart } from "./fetching.js";
import { faultParts, finding, sentence, verdictFinding } from "./findings.js";
import { readLink, writeLink } from "./link.js";
import { notices } from "./notices.js";
import { RunView } from "./runview.js";
import { sandbox } from "./sandbox.js";
import { recall, remember } from "./storage.js";
import { BoardForm, LinkForm } from "./taskpanel.js";
import { button, segments } from "./widgets.js";

const FIRST_TASK = { task: "solver" };
let lastToRun = null; // the draft whose code the sandbox ran last

export class Workbench {
  constructor(name) {
    Object.assign(this, { name, connection: { busy: false }, job: null });
    this.element = h("main.workbench", { "data-game": name });
  }

  /** Nothing that a link brings is run here. A bad link still leaves something to work on. */
  async open(link) {
    const fetchTasks = async () => (await fetch(new URL("tasks.json", import.meta.url))).json();
    const loaded = await Promise.all([fetchTasks(), import("./codeeditor.js")]).catch(() => null);
    if (!loaded) return notices.warn(cannotStart());
    const [{ tasks, largestCode }, { CodeEditor }] = loaded;
    Object.assign(this, { tasks: tasks[document.documentElement.lang], largestCode, CodeEditor });
    const wanted = [readLink(link).setup, readLink(recall("workbench")).setup, FIRST_TASK];
    for (const fields of wanted.filter(Boolean)) {
      try {
        return await this.begin(assignmentIn(fields, this.tasks));
      } catch (error) {
        if (!(error instanceof BadLink)) throw error;
        notices.warn(error.message);
      }
    }
  }

  async begin(assignment) {
    const task = this.tasks[assignment.task];
    const start = assignment.code ? await unpackCode(assignment.code, this.largestCode) : task.code;
    if (this.closed) return;
    Object.assign(this, { assignment, task });
    // Code from one link must not be lying in wait for the code of another.
    if (lastToRun?.code && draftName(lastToRun) !== draftName(assignment)) {
      lastToRun = null;
      sandbox.reset();
    }
    this.files = new CodeFile(this, start);
    this.element.prepend(this.writingSide(), this.watchingSide());
    this.keepLink();
    const orUsual = (isShown) => isShown || this.showBoard(task.setup);
    await (this.settling = this.showBoard(assignment.setup).then(orUsual));
  }

  close() {
    this.closed = true;
    this.stop();
    this.shown?.close();
    this.files?.close();
  }

  writingSide() {
    const { task, assignment } = this;
    this.runButton = button([icon("play"), _("Run")], () => this.run());
    this.runButton.classList.add("primary", "run");
    this.checkButton = button(_("Check"), () => this.check());
    this.checkButton.hidden = !task.isExercise;
    this.stopButton = button(_("Stop"), () => this.stop());
    this.stopButton.hidden = true;
    this.terms = h("strong");
    this.findings = h("div.findings", { role: "status", tabindex: -1 });
    const warning = _("This code came in a link. It runs only when you press Run or Check.");
    return h(
      "div.writing",
      {},
      h("div.toolbar", {}, this.chooser(), this.runButton, this.stopButton, this.checkButton),
      assignment.note ? h("p.instructions", { tabindex: 0 }, assignment.note) : null,
      h("p.advice", {}, this.terms, " ", task.advice, " ", assignment.code ? warning : null),
      this.files.element,
      this.findings,
    );
  }

  /** The tasks, and then the links that the student has worked on. */
  chooser() {
    const current = draftName(this.assignment);
    const option = (assignment, label) => {
      const name = draftName(assignment);
      const link =
        readDraft(name)?.link ?? new URLSearchParams(fieldsOf({ setup: {}, ...assignment }));
      return h("option", { value: link, selected: name === current }, label);
    };
    const own = Object.entries(this.tasks).map(([task, { title }]) =>
      option({ task, note: "", code: "" }, title),
    );
    const linked = this.linkedAssignments().map((one) =>
      option(one, [this.tasks[one.task].title, one.note.slice(0, 40)].filter(Boolean).join(" · ")),
    );
    const fromLinks = linked.length > 0 && h("optgroup", { label: _("From links") }, linked);
    const onchange = ({ target }) => (location.hash = target.value);
    return h("select", { name: "task", "aria-label": _("Exercise"), onchange }, own, fromLinks);
  }

  linkedAssignments() {
    const found = new Map([[draftName(this.assignment), this.assignment]]);
    for (const name of draftNames()) {
      const { task, note = "", code = "" } = readLink(readDraft(name)?.link).setup ?? {};
      if (Object.hasOwn(this.tasks, task)) found.set(name, { task, note, code });
    }
    return [...found.values()].filter(({ note, code }) => note || code);
  }

  watchingSide() {
    this.shown = new RunView(this.task.game, {
      askForLines: (stretch, code) => this.ask("run", stretch, code),
      onLine: (line, isFault) => this.files.mark(this.shown.code, line, isFault),
    });
    this.shown.view.onWrap = (isWrapped) => this.keepLink({ view: isWrapped ? "3d" : null });
    this.boardForm = new BoardForm(this.task, (setup) => this.changeBoard(setup));
    this.linkForm = new LinkForm(this.assignment.note, () => this.copyLink());
    const { variables, printed } = this.shown.inspector;
    this.sheets = {
      variables,
      printed,
      board: this.boardForm.element,
      link: this.linkForm.element,
    };
    const labels = {
      variables: _("Variables"),
      printed: _("Printed"),
      board: _("Board"),
      link: _("Link"),
    };
    this.tabs = segments("sheet", _("Show"), labels);
    this.tabs.addEventListener("change", ({ target }) => this.showSheet(target.value));
    this.showSheet("variables");
    const sheets = h("div.sheets", {}, Object.values(this.sheets));
    return h("div.watching", {}, this.shown.element, this.tabs, sheets);
  }

  showSheet(wanted) {
    this.tabs.querySelector(`[value=${wanted}]`).checked = true;
    for (const [name, sheet] of Object.entries(this.sheets)) sheet.hidden = name !== wanted;
  }

  changeBoard(setup) {
    this.stop();
    this.settling = this.showBoard(setup);
  }

  /** Whether the task can use this board. If not, the last one stays. */
  async showBoard(setup) {
    const { result, error } = await sandbox.ask({
      action: "show",
      task: this.assignment.task,
      setup,
    });
    if (this.closed) return true;
    if (error) notices.warn(String(error));
    this.boardForm.fill(result?.setup ?? this.boardForm.setup, result?.patterns);
    if (!result) return false;
    if (this.state) notices.dismissError();
    this.state = result;
    this.terms.textContent = result.terms;
    this.keepLink({ setup: result.setup });
    this.shown.showBoard(result, this.assignment.view === "3d");
    if (!this.job) this.tell();
    return true;
  }

  keepLink(changes = {}) {
    this.assignment = { ...this.assignment, ...changes };
    this.link = remember("workbench", writeLink(fieldsOf(this.assignment)));
    this.files.keepIfEdited();
  }

  async copyLink() {
    if (!this.assignment) return;
    const { note, withCode } = this.linkForm;
    const code = withCode.checked ? await packCode(this.files.text) : this.assignment.code;
    const address = new URL(location);
    address.hash = new URLSearchParams(fieldsOf({ ...this.assignment, note: note.value, code }));
    this.showSheet("link");
    await this.linkForm.copy(address.href);
  }

  // Running.

  /** The result of running the student's code, or null. */
  async ask(action, fields, code) {
    if (this.job) return null;
    const job = { isStopped: false };
    this.setJob(job);
    await this.settling; // Python may still be starting, and the board is settled by it
    const { task, setup } = (lastToRun = this.assignment);
    const request = { ...fields, action, task, setup };
    const { result, error } = job.isStopped ? {} : await sandbox.ask(request, code);
    this.setJob(null);
    if (error) this.tell(finding("bad", sentence(error)));
    return (!this.closed && this.assignment.setup === request.setup && result) || null;
  }

  setJob(job) {
    const hadFocus = [this.runButton, this.checkButton, this.stopButton].includes(
      document.activeElement,
    );
    this.job = job;
    this.runButton.hidden = this.checkButton.disabled = Boolean(job);
    this.stopButton.hidden = !job;
    if (hadFocus) (job ? this.stopButton : this.runButton).focus();
  }

  stop() {
    if (!this.job) return;
    this.job.isStopped = true;
    sandbox.stop();
  }

  /** Say that something has begun, in place of what was found before. */
  async attempt(action, doing) {
    if (this.job) return {};
    const code = this.files.text;
    notices.dismiss();
    this.shown.playback?.timeline.pause();
    this.files.mark(code, null);
    const waiting = finding("plain", sentence(doing));
    this.tell(waiting);
    const result = await this.ask(action, {}, code);
    waiting.remove();
    return { result, code };
  }

  async run() {
    const { result, code } = await this.attempt("run", _("Running your code"));
    if (!result) return;
    const { fault, conclusion, isGood } = result;
    const parts = fault ? faultParts(fault, (line) => this.files.goTo(line)) : sentence(conclusion);
    this.tell(finding(isGood ? "good" : "bad", parts));
    if (fault?.line) result.moments.at(-1).line = fault.line;
    this.shown.showRun(result, code);
    (fault ? this.findings : this.shown.element).scrollIntoView({ block: "nearest" });
  }

  async check() {
    const { result, code } = await this.attempt("check", _("Checking your code"));
    if (!result) return;
    this.tell(verdictFinding(result, (line) => this.files.goTo(line)));
    this.shown.showFailure(result.panels);
    this.files.mark(code, result.fault?.line, true);
    this.findings.scrollIntoView({ block: "nearest" });
  }

  tell(...found) {
    this.findings.replaceChildren(...found);
  }

  // What the page asks of any tab.

  focusBoard() {
    this.shown?.view.canvas.focus({ preventScroll: true });
  }

  escape() {
    notices.dismiss();
    this.stop();
    this.shown?.playback?.timeline.pause();
  }

  commandFor(key) {
    return this.shown?.playback?.timeline.commandFor(key);
  }

  travel(action) {
    this.files?.travel(action);
  }

  steeringFor(_key) {
    return null;
  }

  chordFor(_letter) {
    return null;
  }

  paste(_text) {} // the editor takes its own
}
