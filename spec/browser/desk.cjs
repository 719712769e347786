// A designer's desk: `gridpuzzle play` on files of its own, and tabs of Chromium on its page.
const assert = require("node:assert/strict");
const { Served } = require("./served.cjs");
const { Visit, newDesktop } = require("./visit.cjs");

class Tab extends Visit {
  // Waits until an element's text matches, since the page follows the files in its own time.
  async shows(selector, pattern) {
    const node = this.page.locator(selector);
    try {
      await node.filter({ hasText: pattern }).first().waitFor();
    } catch {
      assert.fail(`${selector} has ${JSON.stringify(await node.allInnerTexts())}, not ${pattern}`);
    }
  }

  lists(place, pattern) {
    return this.shows(`#entries li:nth-child(${place})`, pattern);
  }

  isCalm() {
    return this.page.locator("#trouble").waitFor({ state: "hidden" });
  }

  // Drags a brush through places, each a row and a column.
  async paint(brush, ...places) {
    await this.page.click(`#palette [value="${brush}"]`);
    for (const [index, place] of places.entries()) {
      const { x, y } = await this.pointOf(place, "#canvas");
      await this.page.mouse.move(x, y);
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  async save() {
    await this.press("Control+s");
    await this.shows("#news", /Saved/);
  }
}

// The test fails if a page raises an error or asks another server, or if the server complains.
async function desk(test, rules, pack, shell) {
  const served = await Served.start({ "rules.lua": rules, "levels.txt": pack }, shell);
  const context = await newDesktop();
  const mishaps = [];
  context.on("weberror", (event) => mishaps.push(event.error().stack));
  context.on(
    "request",
    (sent) => sent.url().startsWith(served.address) || mishaps.push(sent.url()),
  );
  test.after(async () => {
    await context.close();
    await served.remove();
    assert.deepEqual([...mishaps, ...(served.errors.match(/^gridpuzzle: .*/gm) ?? [])], []);
  });
  async function newTab() {
    const tab = new Tab(await context.newPage());
    tab.page.on("dialog", (dialog) => dialog.accept());
    await tab.page.goto(served.address);
    await tab.page.locator("#board > *, #canvas > *").first().waitFor({ state: "attached" });
    return tab;
  }
  return { served, tab: await newTab(), newTab };
}

const bundled = (name) => `return require("gridpuzzle").rules "${name}"`;

module.exports = { bundled, desk };
