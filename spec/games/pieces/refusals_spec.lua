-- What is said of a wrong definition, rule file or level.
local command = require "spec.support.command"
local gp = require "gridpuzzle"
local raised = require "spec.support.raised"

local marbles = gp.rules "marbles"

describe("a definition of pieces is refused", function()
  for _, case in ipairs {
    { { moves = "tilt" }, 'unknown option "moves" %(known: cells, ' },
    { { move = false }, 'move must be one of "tilt", "piece", "player", not nil' },
    { { move = "player" }, 'move = "player" needs a piece of kind "player"' },
    { { motion = "roll" }, 'motion must be one of "slide", "step"' },
    { { push = -1 }, "push must be a whole number from 0 to 255" },
    { { floor = ".." }, "floor must be one character" },
    { { thin_walls = "yes" }, "thin_walls must be a boolean" },
    { { edge = { "stop" } }, 'edge is .*an edge can only "block"' },
    { { edge = { "block", mark = "hit" } }, "edge is what needs a cell" },
    { { cells = "#" }, "cells must be a table" },
    { { cells = { ice = "pass" } }, 'a key of cells must be one character, not "ice"' },
    { { cells = { ["~"] = "stpo" } }, 'cells%["~"%] is "stpo", not one of' },
    { { leave = { ["~"] = 7 } }, 'leave%["~"%] is 7, not one of' },
    { { cells = { R = "stop" } }, '"R" is both a piece and a cell' },
    { { counters = { coins = 256 } }, 'counters%["coins"%] must be a whole number from 1 to 255' },
    {
      { counters = { n = 1 }, cells = { c = { add = { n = 0.5 } } } },
      "an amount to add that is not",
    },
    { { pieces = { R = false, B = false } }, "there are no pieces" },
    { { pieces = { G = 1 } }, 'pieces%["G"%] must be a string or a table' },
    { { pieces = { G = { on = "." } } }, 'pieces%["G"%]%[1%] must be a string' },
    { { pieces = { G = { "red", on = "?" } } }, 'pieces%["G"%].on must be a cell, not "%?"' },
    { { kinds = { green = {} } }, "a key of kinds must be a kind of piece %(blue red%)" },
    { { kinds = { red = { heavy = true } } }, 'kinds%["red"%]: unknown option "heavy"' },
    { { count = { green = 1 } }, "a key of count must be a kind of piece" },
    { { count = { red = -1 } }, 'count%["red"%] must be a whole number' },
    { { drawn = { ["?"] = print } }, "a key of drawn must be a cell" },
    { { drawn = { O = "o" } }, 'drawn%["O"%] must be a function' },
    { { looks = { O = { color = "url(x)" } } }, "color must be a colour name" },
    { { random_level = { size = { 5 } } }, "random_level: size must be { rows, cols }" },
    {
      { random_level = { place = { B = "many" } } },
      "place must be a table of characters and amounts",
    },
    { { win = false }, "win must be a table or a function, not nil" },
    { { win = {} }, "win says nothing" },
    { { win = { lost = "red" } }, 'win: unknown option "lost"' },
    { { win = { gone = "green" } }, "win.gone%[1%] must be a kind of piece" },
    { { win = { on = { red = "?" } } }, 'win.on%["red"%] must be a cell %(# %. O%)' },
    { { win = { cover = { O = "green" } } }, 'win.cover%["O"%] must be a kind' },
    { { win = { marked = { O = true } } }, 'win.marked%["O"%] must be a string' },
    { { win = { shape = { 1 } } }, "win.shape%[1%] must be a string" },
    { { win = { flags = { key = 1 } } }, "win.flags.key must be a boolean" },
    { { counters = { n = 2 }, win = { flags = { n = 3 } } }, "win.flags.n must be .* from 0 to 2" },
  } do
    it("with " .. case[2]:gsub("%%", ""), function()
      local message = raised(function() marbles:with(case[1]) end)
      assert.matches("refusals_spec.lua:%d+: with: .*" .. case[2], message)
    end)
  end

  it("if it is no table", function()
    assert.error_matches(function() gp.pieces "tilt" end, "pieces: the definition must be a table")
  end)
end)

describe("a rule file", function()
  for _, case in ipairs {
    { "returns no rules", "return {}", "mine.lua must return rules, .*not a table" },
    { "does not compile", "return\n}", "mine.lua:2: " },
    { "raises", '\nerror "oops"', "mine.lua:2: oops" },
  } do
    it("is refused if it " .. case[1], function()
      local folder <close> = command.scratch()
      assert.matches(case[3], raised(gp.rules, folder.write("mine.lua", case[2])))
    end)
  end

  it("is refused if it is missing, with the bundled names", function()
    assert.error_matches(
      function() gp.rules "marble" end,
      'no rules are named "marble" %(bundled: atomix'
    )
    assert.error_matches(function() gp.rules "none/mine.lua" end, "none/mine.lua")
  end)

  it("is read as Windows saves it", function()
    local folder <close> = command.scratch()
    local source = 'local gp = require "gridpuzzle"\r\nreturn gp.rules "marbles"\r\n'
    for _, saved in ipairs { "\u{FEFF}" .. source, "\255\254" .. source:gsub(".", "%0\0") } do
      assert.equal(marbles, gp.rules(folder.write("mine.lua", saved)))
    end
  end)
end)

describe("a level is refused", function()
  local gadgets, atomix, ricochet = gp.rules "gadgets", gp.rules "atomix", gp.rules "ricochet"
  local tilt, rush_hour, sliding = gp.rules "tilt", gp.rules "rush_hour", gp.rules "sliding"
  local checked = marbles:with { check = function(level) return "no hole here", level:find "O" end }

  local function distinct_characters(count)
    local chars, cells = {}, {}
    for index = 1, count do
      chars[index] = utf8.char(0x400 + index)
      cells[chars[index]] = "pass"
    end
    return table.concat(chars), cells
  end
  local many_chars, many_cells = distinct_characters(128)

  for _, case in ipairs {
    { marbles, "", "there is no level here" },
    { marbles, { rows = {} }, "there is no picture" },
    { marbles, "RBO\n\nOBR", "line 3: a second level begins here" },
    { marbles, "RBO\n..", "line 2: this row has 2 characters, but the first has 3" },
    { marbles, "rBO", 'line 1, column 1: unknown character "r"; did you mean "R"?' },
    {
      marbles,
      { rows = { "RBO", ".가." } },
      'rows[2], column 2: unknown character "가" (these rules know B R # . O)',
    },
    { marbles, "RB.", 'these rules need 1 "O" cell, but the level has 0' },
    { marbles, { rows = { "RBO", 7 } }, "rows must be a list of strings" },
    { marbles, { rows = { "RBO" }, name = 7 }, "name must be a string" },
    { marbles, { rows = { "RBO" }, comments = "x" }, "comments must be a list of strings" },
    { marbles, { rows = { "RBO" }, under = { 1, 1, "." } }, "under must be a list of" },
    { marbles, { rows = { "RBO" }, properties = { true } }, "properties must map names" },
    { marbles, { rows = { "RB\255" } }, "rows[1], column 3: this is not UTF-8" },
    { marbles, "RBO" .. ("."):rep(1022), "a picture has at most 1024 rows and columns" },
    { marbles, "RBO\nunder: 1 1 ~", 'line 2: under: "~" is not a cell of these rules' },
    { marbles, "RBO\nunder: 1 1 .\nunder: 1 1 .", "line 3: under: 1 1 is given twice" },
    {
      marbles,
      { rows = { "RBO", "..." }, under = { { 0, 4, "." } } },
      "under[1]: no piece is on 0 4",
    },
    { checked, "RB.\n..O", "line 2, column 3: no hole here" },
    { tilt, "..O", "there is no piece" },
    { tilt, ("G"):rep(256), "column 256: a level has at most 255 pieces" },
    { tilt:with { cells = many_cells }, "G" .. many_chars, "at most 127 different cells" },
    { atomix, distinct_characters(65), "at most 64 kinds of piece" },
    { gadgets, "RBO1", 'column 4: "1" teleports, so the level needs 2 of "1", but it has 1' },
    {
      gadgets,
      "RBO" .. ("x"):rep(597) .. "\n" .. ("x"):rep(600),
      "needs 1197 flags; the most is 1024",
    },
    { atomix, "1.2", 'the line "molecule: ..." is missing' },
    { atomix, "1.2\nmolecule: 121", 'the molecule needs more of "1" than the picture has' },
    { atomix, "1.2\nmolecule: ./.", "the molecule is empty" },
    { ricochet, "R.r.\n....", "an odd number of rows and columns, not 2 by 4" },
    { ricochet, "+#+#+\n#R?r#\n+#+#+", 'line 2, column 3: expected "#" or a space between cells' },
    { ricochet, "+#+#+\n#R ?#\n+#+#+", 'line 2, column 4: unknown character "?"' },
    { ricochet, "+#+#+\n#R .#\n+#+#+", "there is no cell to cover" },
    { ricochet, "+#+#+\n#R g#\n+#+#+", 'there are 1 "g" cells to cover, but 0 green pieces' },
    { gp.rules "lunar_lockout", "Xh\n..", "there is no cell for the red piece to end on" },
    {
      gp.rules "sokoban",
      "@$.@",
      "column 4: these rules need 1 player piece, but the level has 2",
    },
    { rush_hour, "BB.", "there is no red car, A" },
    { rush_hour, "AA.\n.A.", "line 1, column 1: a car is two or more cells in a line" },
    { rush_hour, "AA.\nB.B", "line 2, column 1: a car is two or more cells in a line" },
    { rush_hour, "AA1", "column 3: unknown character" },
    { rush_hour, "AA.\n..", "line 2: this row has 2 characters, but the first has 3" },
    { sliding, "0", "a board has 2 to 36 cells" },
    { sliding, "12\n20", "line 2, column 1: expected each of 1230 once" },
    { sliding, "12\n#0", "line 2, column 1: expected each of 1230 once" },
  } do
    it("with " .. case[3], function()
      local result, message = case[1]:solve(case[2])
      assert.is_nil(result)
      assert.matches(case[3], message, 1, true)
    end)
  end

  it("by raising, if it is neither text nor a table", function()
    assert.error_matches(function() marbles:load(7) end, "the level must be a string or a table")
  end)
end)
