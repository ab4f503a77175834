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
import { recall, remember } from "./storage.js";

const root = document.documentElement;
const tabs = new Map([
  ["life", { View: Life, label: () => _("Life") }],
  ["maze", { View: Maze, label: () => _("Maze") }],
  ["2048", { View: Game2048, label: () => "2048" }],
]);
let [settings, page, game] = [null, null, null];

/** `openTransport` is as socket.js has it. `moreTabs` go after the games. */
export async function startPage(openTransport, moreTabs = {}) {
  settings = await (await fetch(new URL("settings.json", import.meta.url))).json();
  setLook(settings.look);
  root.lang = recall("language") ?? settings.language ?? browsersLanguage();
  setWords(settings.words[root.lang]);
  if (recall("theme")) root.dataset.theme = recall("theme");
  for (const [name, tab] of Object.entries(moreTabs)) tabs.set(name, tab);
  // The address may hold the very job that had to be stopped.
  const reopen = () => visit(game.name, writeLink({ game: game.name }));
  page = {
    connection: new Connection(openTransport, settings.largestFile, reopen),
    keyboard: new Keyboard(() => game),
    handOver,
  };
  listen();
  followLink();
}

function browsersLanguage() {
  const wanted = navigator.languages.map((tag) => tag.split("-")[0]);
  return wanted.find((code) => Object.hasOwn(settings.words, code)) ?? "en";
}

/** Show a game. It starts from the link, if that has a set-up, and otherwise is as it was left. */
function visit(name, link) {
  game?.close();
  game = new (tabs.get(name).View)(name, page);
  game.element.append(notices.element);
  document.body.replaceChildren(header(), game.element);
  return game.open(link);
}

function followLink() {
  if (game) notices.dismiss(); // they speak of another board, or in another language
  const link = currentLink();
  const name = readLink(link).game;
  if (tabs.has(name)) visit(name, link);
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
  const buttons = [...tabs].map(([name, { label }]) =>
    h(
      "button",
      { "aria-current": name === game.name && "page", onclick: () => change(name) },
      label(),
    ),
  );
  const [other, otherName] = root.lang === "es" ? ["en", "English"] : ["es", "Español"];
  const speak = {
    lang: other,
    "aria-label": `${other.toUpperCase()}, ${otherName}`,
    title: otherName,
    onclick: () => translate(other),
  };
  const logo = h("img", { src: new URL("logo.svg", import.meta.url), alt: "" });
  return h(
    "header",
    {},
    h("h1", {}, logo, h("span", {}, "Tesela")),
    h("nav", {}, buttons),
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

function listen() {
  addEventListener("hashchange", ({ newURL }) => {
    // The event comes late, and the game on show may have written its own link since.
    history.replaceState(null, "", newURL);
    followLink();
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    game.files?.load(file);
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (text.trim() && !event.target.closest("input, dialog")) game.paste(text);
  });
}
