// What the workbench tells of a run or a check.
import { _, h } from "./dom.js";
import { MarkedView } from "./markedview.js";
import { button } from "./widgets.js";

/** `kind` is "good", "bad" or "plain". */
export function finding(kind, ...children) {
  return h(`div.finding.${kind}`, {}, ...children);
}

export function sentence(text) {
  return text ? h("p", {}, String(text)) : null;
}

/** `goTo(line)` puts the cursor there. */
export function faultParts({ text, line, detail }, goTo) {
  const place = line && button(_("Line {line}", { line }), () => goTo(line));
  const said = detail && h("p", {}, h("code", { lang: "en" }, String(detail)));
  return [h("div.fault", {}, place || null, h("div", {}, sentence(text), said || null))];
}

export function verdictFinding(verdict, goTo) {
  const { report, score, problem, mistake, fault, tested, command } = verdict;
  const name = report.failure?.mistake;
  return finding(
    report.passed ? "good" : "bad",
    h("p", {}, h("strong", {}, String(score))),
    !fault || report.failure.kind === "needs-a-look" ? sentence(problem) : null,
    fault ? faultParts(fault, goTo) : null,
    mistake ? h("p", {}, String(mistake), " ", h("code.mistake", {}, String(name))) : null,
    sentence(tested),
    h("p.advice", {}, _("The same check in a terminal:"), " ", h("code", {}, String(command))),
  );
}

/** The simplest failing case: its input, the right answer and the student's. */
export function failureBoards(panels) {
  const views = panels.map(({ scene, marks }) => {
    const view = new MarkedView();
    view.buttons.hidden = true;
    view.canvas.setAttribute("aria-label", scene.title);
    view.show({ ...scene, marks });
    return view.element;
  });
  return h("div.failure", {}, views);
}
