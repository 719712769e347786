local command = require "spec.support.command"
local file = require "gridpuzzle.base.file"
local inputs = require "spec.support.inputs"
local page = require "spec.support.page"

describe("html", function()
  local PACK = "; first\nG..\n..O\n\n; second\nO.G\n"
  local function html(pack, ...) return command.run({ "html", "--rules", "tilt", "-", ... }, pack) end

  it("writes a page named after the pack, and says nothing", function()
    local folder <close> = command.scratch()
    local pack, path = folder.write("my cards.txt", PACK), folder.path .. "/out.html"
    assert.same({ 0, "", "" }, { command.run { "html", "--rules", "tilt", pack, "-o", path } })
    local data = page.data(assert(file.read(path)))
    assert.same(
      { "my cards", "first", "second" },
      { data.title, data.levels[1].name, data.levels[2].name }
    )
  end)

  it("turns a file's name into words", function()
    local folder <close> = command.scratch()
    local _, out =
      command.run { "html", "--rules", "tilt", folder.write("ice_caves-1-9.txt", PACK) }
    assert.equal("Ice caves 1-9", page.data(out).title)
  end)

  it("takes a title, and a user's rule file", function()
    local rules = "spec/browser/rules/lights.lua"
    local status, out =
      command.run({ "html", "--map", "--rules", rules, "--title", "Lamps", "-" }, "oo\no.")
    assert.same({ 0, "Lamps" }, { status, page.data(out).title })
    assert.equal(1, page.positions(page.data(out).levels[1])[1].distance)
  end)

  it("reports a bad level, and still does the rest", function()
    local status, out, err = html("; bad\nG?O\n\n" .. PACK)
    assert.same({ 2, 2 }, { status, #page.data(out).levels })
    assert.matches('level "bad", line 2, column 2: unknown character', err, 1, true)
  end)

  it("leaves the old page if no level is valid, or the rules raise", function()
    local folder <close> = command.scratch()
    local path = folder.write("out.html", "old")
    local status, _, err = html("G?O", "-o", path)
    assert.same({ 2, "old" }, { status, file.read(path) })
    assert.matches("no page was written", err)
    local rules = folder.write(
      "raises.lua",
      'return require("gridpuzzle").rules("sliding"):with { draw = function() error "oops" end }'
    )
    status, _, err = command.run({ "html", "--rules", rules, "-", "-o", path }, "01")
    assert.same({ 2, "old" }, { status, file.read(path) })
    assert.matches("raises.lua:1: oops", err, 1, true)
  end)

  it("warns of a level that is too large or cannot be won", function()
    local status, _, err = html(PACK .. "\nG#O\n", "--map", "--max-playable", "2")
    assert.equal(0, status)
    assert.equal(
      "gridpuzzle: first: too large to play within --max-playable, so it gets its replay alone\n"
        .. "gridpuzzle: level 3: it cannot be won\n",
      err
    )
    assert.equal("", select(3, html(PACK, "--max-playable", "none")))
  end)

  it("makes a page for a playtest", function()
    local data = page.data((select(2, html(PACK, "--playtest"))))
    assert.same({ true }, { data.playtest, data.levels[1].solution })
  end)

  it("exits with 3 when a limit hides a solution", function()
    local status, out, err = html(PACK, "--max-moves", "1")
    assert.same({ 3, "moves" }, { status, page.data(out).levels[1].outlook.limit })
    assert.matches("first: no solution within the limit on moves", err, 1, true)
  end)
end)

describe("trace --html", function()
  local function trace(input, ...)
    local status, out, err = command.run({ "trace", "--html", "-", ... }, input)
    return page.data(out), status, err
  end

  it("records each second of the snake", function()
    local data, status = trace(inputs.snake, "snake")
    assert.same({ 0, "4", { row = 4, col = 2 } }, { status, data.answer, data.crash })
    assert.same({ 1, 2 }, page.numbers(data.apples))
    assert.same(
      { 1, 1, 1, 1, 1, 2, 3, 2, 2, 2, 3, 2, 3, 2, 3, 2, 3, 2, 3, 2 },
      page.numbers(data.steps)
    )
    assert.equal("Second 2: it moves to (2,2).", data.captions[3])
  end)

  it("records the tilts of a solution", function()
    local data = trace(inputs.two_tilts, "15644")
    local actions = page.actions(data.level)
    assert.same({ 0, 0, 0, 0, 1, 0, 1, 2, 0, 2, 0, 0 }, page.numbers(data.steps))
    assert.same({ "R", "D" }, { actions[0].move, actions[1].move })
  end)

  it(
    "records a search of tiles, with only the part of the wall that can come into sight",
    function()
      local data = trace("40 1 2 2 3" .. (" 4 4"):rep(40 * 40 - 20 - 2), "tiles", "--search")
      assert.same({ 1, 2 }, page.numbers(data.path))
      assert.same({ 1, 1, 0, 1, 2, 1 }, { table.unpack(page.numbers(data.steps), 1, 6) })
      assert.same({ 14, 41 }, { #data.rows, data.rows[2].first })
      assert.same({ 1, 2, 2, 3, 4, 4 }, { table.unpack(page.numbers(data.rows[1].halves), 1, 6) })
      assert.is_true(#page.numbers(data.rows[1].halves) < 40)
    end
  )

  it("cuts a very long run short, and says so", function()
    local data, status, err = trace("20001 0 0", "snake")
    assert.same({ 0, false, 20001, "20001" }, { status, data.isWhole, #data.captions, data.answer })
    assert.matches("first 20000 steps", err)
  end)

  it("still writes the page when a limit stops the run", function()
    local data, status = trace(inputs.snake, "snake", "--max-moves", "2")
    assert.same({ 3, "Stopped at the limit on moves." }, { status, data.captions[4], data.answer })
  end)

  it("writes nothing for bad input", function()
    local folder <close> = command.scratch()
    local path = folder.path .. "/out.html"
    assert.equal(2, (command.run({ "trace", "snake", "--html", path }, "x")))
    assert.is_nil(file.read(path))
  end)
end)
