// The page: its header, and whichever game the address names.
import { Connection } from "./connection.js";
import { _, h, iconButton, isShortcut, setWords } from "./dom.js";
import { Game2048 } from "./game2048.js";
import { Life } from "./life.js";
import { readLink } from "./link.js";
import { setLook, themeName } from "./look.js";
import { Maze } from "./maze.js";
import { notices } from "./notices.js";
import { recall, remember } from "./storage.js";

const GAMES = { life: Life, maze: Maze, 2048: Game2048 };
const root = document.documentElement;

// The cookie holds the token from now on, so the address is safe to copy.
history.replaceState(null, "", location.pathname + location.hash);

const settings = await (await fetch("settings.json")).json();
setLook(settings.look);
root.lang = recall("language") ?? settings.language;
setWords(settings.words[root.lang]);
if (recall("theme")) root.dataset.theme = recall("theme");

const connection = new Connection(settings.largestFile);
let game = null;

/** Show a game. With a link's set-up it starts from that, and otherwise it is as it was left. */
function visit(name, setup) {
  game?.close();
  game = new GAMES[name](name, connection);
  document.body.replaceChildren(header(), game.element, notices.element);
  game.open(setup);
}

function followLink() {
  const { game: name, ...setup } = readLink();
  if (Object.hasOwn(GAMES, name)) visit(name, Object.keys(setup).length ? setup : null);
  else visit("life", null);
}

function header() {
  const names = { life: _("Life"), maze: _("Maze"), 2048: "2048" };
  const tabs = ["life", "maze", "2048"].map((name) =>
    h(
      "button",
      { "aria-current": name === game.name && "page", onclick: () => change(name) },
      names[name],
    ),
  );
  const [other, otherName] = root.lang === "es" ? ["en", "English"] : ["es", "Español"];
  const speak = {
    lang: other,
    "aria-label": otherName,
    title: otherName,
    onclick: () => translate(other),
  };
  return h(
    "header",
    {},
    h("h1", {}, h("img", { src: "logo.svg", alt: "" }), h("span", {}, "Tesela")),
    h("nav", {}, tabs),
    iconButton("link", _("Copy a link to this set-up"), () => game.copyLink()),
    h("button.icon.language", speak, other.toUpperCase()),
    iconButton("theme", _("Light or dark"), () => {
      root.dataset.theme = remember("theme", themeName() === "dark" ? "light" : "dark");
    }),
  );
}

function change(name) {
  visit(name, null);
  game.view.canvas.focus({ preventScroll: true });
}

function translate(language) {
  root.lang = remember("language", language);
  setWords(settings.words[language]);
  visit(game.name, null);
  document.querySelector(".language").focus();
}

addEventListener("hashchange", followLink);
addEventListener("keydown", (event) => {
  if (event.target.closest("dialog")) return;
  if (event.key === "Escape") game.escape();
  else if (isShortcut(event) && game.pressKey(event)) event.preventDefault();
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  game.load(file);
});
addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text");
  if (text.trim() && !event.target.closest("input, textarea")) game.loadText(text);
});
followLink();
