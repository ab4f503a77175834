// The transport under `tesela serve`: a WebSocket to web/tab.py.
import { _ } from "./dom.js";

const CANCEL = new TextEncoder().encode(JSON.stringify({ action: "cancel" }));

/** Gives { send(packet), cancel() }, which may be used at once. */
export function openSocket({ onPacket, onClose }) {
  const address = `ws://${location.host}/socket?lang=${document.documentElement.lang}`;
  const socket = new WebSocket(address);
  const early = [];
  socket.binaryType = "arraybuffer";
  socket.onopen = () => early.splice(0).forEach((packet) => socket.send(packet));
  socket.onmessage = ({ data }) => onPacket(data);
  socket.onclose = () =>
    onClose(_("Tesela has stopped. Run tesela serve again and open its address."));
  const send = (packet) => {
    if (socket.readyState === WebSocket.CONNECTING) early.push(packet);
    else if (socket.readyState === WebSocket.OPEN) socket.send(packet);
  };
  return { send, cancel: () => send(CANCEL) };
}
