// Runs the page that `gp.html` writes.
import { byId } from "./dom.js";
import { engineHost } from "./engine.js";
import { openPack } from "./pack.js";

const written = JSON.parse(byId("data").textContent);
for (const entry of written.levels) {
  if (entry.level) entry.id = JSON.stringify({ level: entry.level, outlook: entry.outlook });
}
openPack(written, written.engine && engineHost(written.engine, written.rules));
