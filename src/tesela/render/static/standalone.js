// Starts the player of an HTML file that render/html.py wrote.
import { isShortcut, setWords } from "./dom.js";
import { setLook } from "./look.js";
import { Player } from "./player.js";
import { Viewport } from "./viewport.js";
import { unpack } from "./wire.js";

const letters = atob(document.getElementById("packet").textContent);
const packet = unpack(
  new Uint8Array(letters.length).map((_zero, at) => letters.charCodeAt(at)).buffer,
);
setLook(packet.look);
setWords(packet.words);

const player = new Player([packet.reel], [new Viewport()]);
document.body.append(player.element);
document.addEventListener("keydown", (event) => {
  const command = isShortcut(event) && player.timeline.commandFor(event.key);
  if (!command) return;
  event.preventDefault();
  command();
});

// An explanation waits for its reader.
const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
if (!packet.reel.code.length && !calm) player.timeline.play();
