// usage: make bench-play [ARGS="RULES PACK"]
// Times `gridpuzzle play` in Chromium: from a save of the rules to the frame with the new board, and
// from a key to the frame that begins its move while a search of millions runs. RULES and PACK take
// the place of the 15-puzzle there; the arrow keys must play the pack's first level.
const fs = require("node:fs");
const path = require("node:path");
const { chromium } = require("playwright-core");
const { Served } = require("../spec/browser/served.cjs");

const [SAVES, KEYS] = [20, 100];
const ARROWS = ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"];
const HARD_LEVEL = "DEF7\nBC95\n6021\n48A3\n";

const derived = (name, changes = "") =>
  `return require("gridpuzzle").rules ${JSON.stringify(name)}:with { ${changes} }`;

// Runs in the page. `window.seen` becomes the time of the frame after the element next changes.
function awaitChange(id) {
  window.seen = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => resolve(Date.now()));
    });
    observer.observe(document.getElementById(id), { childList: true });
  });
}

async function timeOf(page, id, act) {
  await page.evaluate(awaitChange, id);
  const began = Date.now();
  await act();
  return (await page.evaluate(() => window.seen)) - began;
}

async function timeSaves(page, served) {
  await page.waitForSelector("#entries li:last-child .good");
  for (const key of [...ARROWS, ...ARROWS]) await page.keyboard.press(key);
  const times = [];
  for (let save = 0; save < SAVES; save++) {
    await page.waitForTimeout(500);
    const rules = derived("gadgets", `cells = { k = ${save % 2 ? '{ set = "key" }' : '"pass"'} }`);
    times.push(await timeOf(page, "board", () => served.replace("rules.lua", rules)));
  }
  return times;
}

// Turning at random reaches positions that the page has not seen, and has to ask for.
async function timeKeys(page) {
  await page.waitForTimeout(2000);
  const times = [];
  for (let [key, seed] = [0, 1]; key < KEYS; key++) {
    seed = (seed * 48271) % 2147483647;
    times.push(await timeOf(page, "detail", () => page.keyboard.press(ARROWS[seed % 4])));
    await page.waitForTimeout(100);
  }
  if (!(await page.$("#entries .pending"))) throw new Error("the searches ended too soon");
  return times;
}

async function report(browser, name, target, [rules, pack], measure) {
  const served = await Served.start({ "rules.lua": rules, "levels.txt": pack });
  const page = await browser.newPage({ viewport: { width: 1320, height: 760 } });
  try {
    await page.goto(served.address);
    await page.waitForSelector("#board svg");
    const times = (await measure(page, served)).sort((a, b) => a - b);
    const [median, high, worst] = [0.5, 0.95, 1].map(
      (at) => times[Math.ceil(at * times.length) - 1],
    );
    console.log(
      `${name}: median ${median} ms, 95% ${high} ms, worst ${worst} ms; target ${target} ms`,
    );
  } finally {
    await page.close();
    await served.remove();
  }
}

async function main(rules, pack) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
  const campaign = fs.readFileSync(path.join(__dirname, "../examples/campaign.txt"));
  const own = rules && [derived(path.resolve(rules)), fs.readFileSync(pack)];
  try {
    await report(browser, "save to board", 300, [derived("gadgets"), campaign], timeSaves);
    await report(browser, "key to move", 50, own ?? [derived("sliding"), HARD_LEVEL], timeKeys);
  } finally {
    await browser.close();
  }
}

main(...process.argv.slice(2));
