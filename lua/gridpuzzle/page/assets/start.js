// Runs the page that `gp.html` writes.
import { byId } from "./dom.js";
import { openPack } from "./pack.js";

openPack(JSON.parse(byId("data").textContent));
