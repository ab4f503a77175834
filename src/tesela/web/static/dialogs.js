// Dialogs: one for text to open, and one that lists the recent documents.
import { _, h, iconButton } from "./dom.js";
import { notices } from "./notices.js";
import { button, row, section } from "./widgets.js";

/** The page behind a dialog is out of reach, so messages are shown inside it while it is open. */
function openDialog(title, content, buttons) {
  const home = notices.element.parentElement;
  const onclose = () => {
    if (dialog.contains(notices.element)) home.append(notices.element);
    dialog.remove();
  };
  notices.dismiss();
  const inside = section(title, content, notices.element, row(...buttons));
  const dialog = h("dialog", { "aria-label": title, onclose }, inside);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialog() {
  document.querySelector("dialog")?.close();
}

/** The same `textarea` is shown each time, so what was typed is there until it has been opened. */
export function askForText(title, textarea, accept) {
  const open = button(_("Open"), () => accept(textarea.value));
  open.classList.add("primary");
  openDialog(title, textarea, [button(_("Cancel"), closeDialog), open]);
}

export async function showRecent(game) {
  const list = h("ul.recent");
  const fill = ({ recent }) => {
    const none = h("li.advice", {}, _("Nothing yet. What you draw or play is listed here."));
    list.replaceChildren(...(recent.length ? recent.map(entry) : [none]));
  };
  const reopen = async (name) => (await game.replace("reopen", { name })) && closeDialog();
  const remove = async (name) => {
    const rest = await game.ask("delete", { name });
    if (!rest) return;
    fill(rest);
    list.closest("dialog")?.querySelector("button").focus();
  };
  const entry = ({ name, title, saved, open }) => {
    const when = open ? _("On the board") : saved ? timeOf(saved) : "";
    const choose = button([h("span", {}, title), h("small", {}, when)], () => reopen(name));
    return h("li", {}, choose, !open && deleteButton(() => remove(name)));
  };
  game.halt();
  const listed = await game.ask("recent");
  if (!listed || document.querySelector("dialog")) return;
  fill(listed);
  openDialog(_("Recent"), list, [button(_("Close"), closeDialog)]);
}

/** Deleting is the one thing that cannot be undone, so it takes a second press elsewhere. */
function deleteButton(remove) {
  const first = iconButton("bin", _("Delete"), () => {
    const keep = button(_("Keep"), () => {
      choice.replaceWith(first);
      first.focus();
    });
    const choice = h("div.confirm", {}, button(_("Delete for good"), remove), keep);
    first.replaceWith(choice);
    keep.focus();
  });
  return first;
}

function timeOf(milliseconds) {
  const style = { dateStyle: "medium", timeStyle: "medium" };
  return new Date(milliseconds).toLocaleString(document.documentElement.lang, style);
}
