// Starts the page on the static site.
import { _ } from "./dom.js";
import { startPage } from "./page.js";
import { Workbench } from "./workbench.js";
import { WorkerTransport } from "./workertransport.js";

const workbench = { View: Workbench, label: () => _("Workbench") };
await startPage((listeners) => new WorkerTransport(listeners), { workbench });
