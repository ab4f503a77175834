// The page: its header, and whichever game the address names.
import { Connection } from "./connection.js";
import { _, h, iconButton, setWords } from "./dom.js";
import { Game2048 } from "./game2048.js";
import { Keyboard } from "./keyboard.js";
import { Life } from "./life.js";
import { currentLink, readLink, writeLink } from "./link.js";
import { setLook, themeName } from "./look.js";
import { Maze } from "./maze.js";
import { notices } from "./notices.js";
import { openSocket } from "./socket.js";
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

let game = null;
const page = {
  connection: new Connection(openSocket, settings.largestFile),
  keyboard: new Keyboard(() => game),
  handOver,
};

/** Show a game. It starts from the link, if that has a set-up, and otherwise is as it was left. */
function visit(name, link) {
  game?.close();
  game = new GAMES[name](name, page);
  game.element.append(notices.element);
  document.body.replaceChildren(header(), game.element);
  return game.open(link);
}

function followLink() {
  const link = currentLink();
  const name = readLink(link).game;
  if (Object.hasOwn(GAMES, name)) visit(name, link);
  else visit("life", null);
}

function change(name) {
  notices.dismiss();
  const opening = visit(name, writeLink({ game: name }));
  game.focusBoard();
  return opening;
}

/** Open a file in the game that it was meant for. */
async function handOver(name, file) {
  await change(name);
  game.files.load(file, true);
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
    "aria-label": `${other.toUpperCase()}, ${otherName}`,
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
    notices.unsaved,
  );
}

function translate(language) {
  root.lang = remember("language", language);
  setWords(settings.words[language]);
  followLink();
  document.querySelector(".language").focus();
}

addEventListener("hashchange", followLink);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  game.files.load(file);
});
addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text");
  if (text.trim() && !event.target.closest("input, dialog")) game.paste(text);
});
followLink();
