// Makes a page with the command, and opens the file in a browser as a player would.
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium, firefox } = require("playwright-core");

const COMMAND = path.join(__dirname, "../../bin/gridpuzzle");
// With PAGES=map, pages hold their positions; otherwise they run the rules, on the engine.
const IS_MAPPED = process.env.PAGES === "map";
// With FIREFOX set to its program, that is the browser. It has no touch, so a phone gets a mouse.
const { FIREFOX } = process.env;
const DEVICES = {
  desktop: { viewport: { width: 1200, height: 760 } },
  phone: { viewport: { width: 320, height: 568 }, hasTouch: !FIREFOX, isMobile: !FIREFOX },
};
const KEYS = { L: "ArrowLeft", R: "ArrowRight", U: "ArrowUp", D: "ArrowDown" };

let browser, folder;

before(async () => {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "gridpuzzle-browser-"));
  browser = FIREFOX
    ? await firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX })
    : await chromium.launch({
        executablePath: process.env.CHROMIUM,
        args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
      });
});

after(async () => {
  await browser?.close();
  fs.rmSync(folder, { recursive: true });
});

function run(words, input, expected = 0) {
  const { status, stdout, stderr } = spawnSync(COMMAND, words, { input, maxBuffer: 1e8 });
  assert.equal(status, expected, String(stderr));
  return String(stdout);
}

// Returns the page's address.
function write(words, input, status) {
  const file = path.join(folder, "page.html");
  const kind = words[0] === "html" && IS_MAPPED ? ["--map"] : [];
  run([...words, ...kind, words[0] === "trace" ? "--html" : "-o", file], input, status);
  return pathToFileURL(file).href;
}

class Visit {
  constructor(page, touch) {
    this.page = page;
    this.touch = touch;
  }

  // Waits until the rules have answered all that the page has asked.
  settle() {
    return this.page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
  }

  async text(id) {
    await this.settle();
    return this.page.textContent(`#${id}`);
  }

  async says(headline) {
    assert.equal(await this.text("headline"), headline);
  }

  // Keys with spaces between; L, R, U and D are the arrows.
  async press(keys) {
    for (const key of keys.split(" ")) {
      await this.settle();
      await this.page.keyboard.press(KEYS[key] ?? key);
    }
    await this.settle();
  }

  async push(name) {
    await this.settle();
    const button = this.page.getByRole("button", { name, exact: true }).last();
    return this.touch ? button.tap() : button.click();
  }

  // The controls that lie wholly or partly off the screen, and the board if it does.
  offScreen() {
    return this.page.$$eval("#screen :is(button, input, select, #board)", (nodes) => {
      const isOff = ({ left, top, right, bottom }) =>
        left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5;
      return nodes.filter((node) => isOff(node.getBoundingClientRect())).map(({ id }) => id);
    });
  }

  // Writes another page to the same file, and opens it afresh.
  async reopen(words, input) {
    const address = write(words, input);
    await this.page.goto("about:blank");
    await this.page.goto(address);
    await this.settle();
  }

  // The same for a page whose searches hit a limit. It waits only for the board.
  async reopenUnfinished(words, input) {
    const address = write(words, input, 3);
    await this.page.goto("about:blank");
    await this.page.goto(address);
    await this.page.locator("#board[aria-busy=false]").waitFor();
  }

  focus() {
    return this.page.evaluate(() => document.activeElement.id || document.activeElement.ariaLabel);
  }

  async pointOf([row, col], area = "#board") {
    if (area === "#board") await this.settle();
    return this.page.$eval(
      `${area} svg`,
      (drawing, [x, y]) => {
        const point = new DOMPoint(x, y).matrixTransform(drawing.getScreenCTM());
        return { x: point.x, y: point.y };
      },
      [col * 100, row * 100],
    );
  }

  async tap(cell) {
    const { x, y } = await this.pointOf(cell);
    await (this.touch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  async drag(fromCell, toCell) {
    const [from, to] = [await this.pointOf(fromCell), await this.pointOf(toCell)];
    if (this.touch) {
      const send = (type, touchPoints) =>
        this.touch.send("Input.dispatchTouchEvent", { type, touchPoints });
      await send("touchStart", [from]);
      await send("touchMove", [to]);
      return send("touchEnd", []);
    }
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 3 });
    await this.page.mouse.up();
  }

  // Where the pieces are seen once they rest: for each its glyph, row and column, in order.
  async pieces() {
    await this.settle();
    return this.page.evaluate(async () => {
      do {
        await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
        await new Promise(requestAnimationFrame);
      } while (document.getAnimations().some(({ playState }) => playState === "running"));
      const placeOf = (node) => {
        const { e, f } = new DOMMatrix(getComputedStyle(node).transform);
        return `${node.textContent}${f / 100},${e / 100}`;
      };
      return [...document.querySelectorAll(".pieces > *")].map(placeOf).sort().join(" ");
    });
  }
}

// The test fails if the page raises an error, logs one, or asks for anything but its own file.
async function visit(test, words, input, device = "desktop", settings = {}) {
  const context = await browser.newContext({ ...DEVICES[device], ...settings, offline: true });
  const page = await context.newPage();
  const [address, mishaps] = [write(words, input), []];
  page.on("pageerror", (error) => mishaps.push(error.stack));
  page.on("console", (message) => mishaps.push(message.text()));
  const isOwn = (url) => url.split("#")[0] === address || url.startsWith("blob:");
  page.on("request", (request) => isOwn(request.url()) || mishaps.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(mishaps, []);
  });
  await page.goto(address);
  const visited = new Visit(page, DEVICES[device].hasTouch && (await context.newCDPSession(page)));
  await visited.settle();
  return visited;
}

const ownRules = (name) => path.join(__dirname, "rules", `${name}.lua`);
const play = (test, rules, pack, ...rest) =>
  visit(test, ["html", "--rules", rules, "-"], pack, ...rest);

// Returns the path of a rule file with this text.
function ruleFile(source) {
  const file = path.join(folder, "rules.lua");
  fs.writeFileSync(file, source);
  return file;
}

const lines = (...rows) => rows.join("\n") + "\n";

const newDesktop = () => browser.newContext(DEVICES.desktop);

module.exports = { Visit, lines, newDesktop, ownRules, play, ruleFile, run, visit };
