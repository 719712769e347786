const assert = require("node:assert/strict");
const { test } = require("node:test");
const { ownRules, play, visit } = require("./visit.cjs");

const MARKUP = `</title></script><b>bold</b> &amp; "구슬" <!-- data --> %1`;

const marksUp = ({ page }) => page.locator("b, i, u").count();

test("titles that hold markup stay text", async (t) => {
  const pack = `; ${MARKUP}\nG.O\n\nO.G\n`;
  const page = await visit(t, ["html", "--rules", "tilt", "--title", MARKUP, "-"], pack, "phone");
  assert.equal(await page.page.title(), MARKUP);
  assert.equal(await page.text("title"), MARKUP);
  assert.equal(await page.text("name"), MARKUP);
  assert.equal(await page.text("level option"), `1. ${MARKUP}`);
  assert.equal(await marksUp(page), 0);
  assert.equal(await page.page.evaluate(() => document.documentElement.scrollWidth), 320);
});

test("a goal, a move and a reason that hold markup stay text", async (t) => {
  const page = await play(t, ownRules("jugs"), ".");
  await page.push("<i>spill</i>");
  assert.equal(await page.text("goal"), "Measure <b>4</b> litres.");
  assert.match(await page.text("detail"), /^Mind the <u>floor<\/u>\./);
  assert.equal(await marksUp(page), 0);
});
