// Starts the page under `tesela serve`.
import { startPage } from "./page.js";
import { openSocket } from "./socket.js";

// The cookie holds the token from now on, so the address is safe to copy.
history.replaceState(null, "", location.pathname + location.hash);

await startPage(openSocket);
