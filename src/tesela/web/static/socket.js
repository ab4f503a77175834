// The transport under `tesela serve`: a WebSocket to web/tab.py.

/** Gives { send(packet) }, which may be used at once. */
export function openSocket(onPacket, onClose) {
  const address = `ws://${location.host}/socket?lang=${document.documentElement.lang}`;
  const socket = new WebSocket(address);
  const early = [];
  socket.binaryType = "arraybuffer";
  socket.onopen = () => early.splice(0).forEach((packet) => socket.send(packet));
  socket.onmessage = ({ data }) => onPacket(data);
  socket.onclose = onClose;
  return {
    send(packet) {
      if (socket.readyState === WebSocket.CONNECTING) early.push(packet);
      else if (socket.readyState === WebSocket.OPEN) socket.send(packet);
    },
  };
}
