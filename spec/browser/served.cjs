// Runs `gridpuzzle play` on files of its own, as a designer would. The benchmark uses it too.
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const COMMAND = path.join(__dirname, "../../bin/gridpuzzle");

class Served {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "gridpuzzle-play-"));
  errors = "";

  // `files` has the text of rules.lua, of levels.txt, and of any others.
  // `shell` is run first, in the shell that becomes the command.
  static async start(files, shell = ":") {
    const served = new Served();
    for (const [name, text] of Object.entries(files)) served.write(name, text);
    await served.#run(shell);
    return served;
  }

  async #run(shell) {
    const line = `${shell}; exec "$0" play --rules rules.lua levels.txt --no-open`;
    this.process = spawn("sh", ["-c", line, COMMAND], { cwd: this.folder });
    this.process.stderr.on("data", (text) => (this.errors += text));
    this.ended = once(this.process, "close");
    const [first] = await Promise.race([once(this.process.stdout, "data"), this.ended]);
    if (!Buffer.isBuffer(first)) throw new Error(`exit status ${first}: ${this.errors}`);
    this.address = String(first).split("\n")[0];
  }

  read(name) {
    return fs.readFileSync(path.join(this.folder, name), "utf8");
  }

  write(name, text) {
    fs.writeFileSync(path.join(this.folder, name), text);
  }

  // As an editor does that writes a new file, and renames it over the old.
  replace(name, text) {
    this.write(`${name}~`, text);
    fs.renameSync(path.join(this.folder, `${name}~`), path.join(this.folder, name));
  }

  // Gives the exit status, once every process that shares its standard error has ended.
  async stop(signal = "SIGINT") {
    this.process.kill(signal);
    return (await this.ended)[0];
  }

  async remove() {
    await this.stop();
    fs.rmSync(this.folder, { recursive: true });
  }
}

module.exports = { Served };
