// The part of the side panel that opens and saves a game's files.
import { askForText, closeDialog, showRecent } from "./dialogs.js";
import { _, h } from "./dom.js";
import { notices } from "./notices.js";
import { button, row, section, select } from "./widgets.js";

export class Files {
  constructor(game, pasteTitle) {
    this.game = game;
    this.pasted = h("textarea", { rows: 10, spellcheck: "false", "aria-label": pasteTitle });
    const chooser = h("input", { type: "file", hidden: true });
    chooser.addEventListener("change", async () => {
      if (chooser.files.length) await this.load(chooser.files[0]);
      chooser.value = ""; // or choosing the same file again would do nothing
    });
    const format = select("format");
    format.setAttribute("aria-label", _("Format"));
    const paste = () => askForText(pasteTitle, this.pasted, (text) => this.loadText(text));
    this.element = section(
      _("File"),
      row(
        button(_("Open…"), () => chooser.click()),
        button(_("Paste…"), paste),
        button(_("Recent…"), () => showRecent(game)),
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

  /** With `anyway`, it is opened even if it seems meant for another game. `entry` is a zip's. */
  async load(file, anyway = false, entry = null) {
    const bytes = await this.bytesOf(file);
    if (!bytes) return;
    const onError = ({ error, offer }) => offer && notices.warn(error, this.offers(offer, file));
    const fields = { name: file.name, anyway, entry, ...this.game.howToOpen() };
    if (!(await this.game.replace("load", fields, { bytes, onError }))) return;
    if (this.pasted.isConnected) this.pasted.value = "";
    closeDialog();
  }

  /** Null if it cannot be had, and then the user has been told why. */
  async bytesOf(file) {
    const { largestFile } = this.game.connection;
    const fields = { name: file.name, megabytes: largestFile / 2 ** 20 };
    if (file.size > largestFile) {
      notices.warn(
        _("{name}: the page opens up to {megabytes} MB; choose a smaller file.", fields),
      );
      return null;
    }
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) notices.warn(_("{name}: this is not a file that can be read.", fields));
    return bytes;
  }

  entryChooser(entries, file) {
    const list = select("entry", entries);
    list.setAttribute("aria-label", _("The pattern to open"));
    const open = button(_("Open"), () => this.load(file, true, list.value));
    open.classList.add("primary");
    return [list, open];
  }

  offers({ game, doubtful, entries }, file) {
    if (entries) return this.entryChooser(entries, file);
    const labels = {
      life: _("Open it in Life"),
      maze: _("Open it as a maze"),
      2048: _("Open it in 2048"),
    };
    const there = button(labels[game], () => this.game.handOver(game, file));
    there.classList.add("primary");
    const here = button(_("Open it here"), () => this.load(file, true));
    return doubtful ? [there, here] : [there];
  }

  /** A picture is of the frame on the screen; in a race, there is one for each side. */
  async save(format) {
    const { player, fields } = this.game;
    const showsFrames = player && ["png", "svg"].includes(format);
    const frame = showsFrames ? player.timeline.frame : null;
    for (const reel of showsFrames ? player.reels.keys() : [0]) {
      const file = await this.game.ask("save", {
        format,
        method: fields.method?.value,
        frame,
        reel,
      });
      if (file) download(file);
    }
  }
}

export function download({ name, bytes }) {
  const href = URL.createObjectURL(new Blob([bytes]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
