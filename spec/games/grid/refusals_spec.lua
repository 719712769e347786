-- Bad definitions raise an error, and bad levels are refused with their place.
local gp = require "gridpuzzle"
local raised = require "spec.support.raised"
local walker = require "spec.support.walker"

describe("gp.grid refuses a definition", function()
  it("that is no table, or lacks a function", function()
    assert.matches("grid: the definition must be a table", raised(gp.grid, "snake"))
    assert.matches("grid: move must be a function, not nil", raised(gp.grid, { win = print }))
    assert.matches("grid: win must be a function, not nil", raised(gp.grid, { move = print }))
  end)

  for fields, cause in pairs {
    ["peices = 'o'"] = 'unknown option "peices"',
    ["move = 'tilt'"] = 'move must be a function, not "tilt"',
    ["win = false"] = "win must be a function",
    ["pieces = { 'o' }"] = "pieces must be a string of characters",
    ["floors = '\\255'"] = "floors must be a string of characters",
    ["pieces = 'o', walls = 'o'"] = '"o" is both a %a+ and a %a+',
    ["pieces = '.'"] = '"." is both a piece and the empty cell',
    ["empty = 'ab'"] = "empty must be",
    ["chains = 'S', floors = '>'"] = '">" is the body of a chain',
    ["blocks = 'AB'"] = "blocks must be a table",
    ["blocks = { 1 }"] = "blocks%[1%] must be a string of characters",
    ["legend = { ['+'] = { '@', on = 'z' } }"] = "legend.* must be { PIECE, on = FLOOR }",
    ["legend = { ['+'] = '?' }"] = "legend.* must be { PIECE, on = FLOOR }",
    ["count = { z = 1 }"] = "a character of these rules",
    ["count = { k = -1 }"] = "count.* must be",
    ["steps = { jump = true }"] = "steps.*jump.* must be a function",
    ["steps = { print }"] = "steps.* must be a string",
    ["variables = { 'key' }"] = "variables.* must be a string",
    ["variables = { key = print }"] = "variables.*key.* must be",
    ["cost = -1"] = "cost must be a finite number, 0 or more",
    ["cost = math.huge"] = "cost must be a finite number",
    ["wrap = 'yes'"] = "wrap must be a boolean",
    ["interchangeable = 'kE'"] = 'interchangeable must list .* not "E"',
    ["random_level = { odd = 1 }"] = 'random_level: unknown option "odd"',
  } do
    it(
      "with " .. fields,
      function() assert.matches("^mine.lua:1: with: .*" .. cause, raised(walker, fields)) end
    )
  end
end)

describe("gp.grid refuses a level", function()
  local own = walker [[variables = { water = 1, lit = false }, count = { ["@"] = 1, E = 1 }]]
  for _, case in ipairs {
    { own, "@.\n?E", 'line 2, column 1: unknown character "?" (these rules know @ k # . D E)' },
    {
      own,
      "; title\n@.e",
      'level "title", line 2, column 3: unknown character "e"; did you mean "E"?',
    },
    { own, "@.E\n..", "line 2: this row has 2 characters, but the first has 3" },
    { own, "@.E\n..@", 'line 2, column 3: these rules need 1 of "@", but the level has 2' },
    { own, "@..", 'line 1: these rules need 1 of "E", but the level has 0' },
    { own, "@.E\nunder: 1 1 #", "line 1, column 1: a piece cannot stand on a wall" },
    { own, "@.E\nwater: lots", 'line 1: water must be a number, not "lots"' },
    { own, "@.E\nlit: 1", 'line 1: lit must be yes or no, not "1"' },
    {
      walker "thin_walls = true",
      "+#+\n#@?\n+#+",
      'line 2, column 3: expected "#" or a space between cells, not "?"',
    },
    {
      walker 'setup = function(b) return nil, "odd", b:at(1, 2) end',
      "@.E",
      "line 1, column 2: odd",
    },
    { walker 'setup = function(b) return nil, "odd", b:at(9, 9) end', "@.E", "line 1: odd" },
    {
      walker 'steps = { s = function() return nil, "odd" end }, setup = function(b) b:run "s" end',
      "@.E",
      "line 1: odd",
    },
    { "snake", ">.@*", "line 1, column 1: this body cell leads to no head" },
    { "snake", "@*\n><", "line 2, column 1: this body cell leads to no head" },
    { "snake", "*..\n>@<", "line 2, column 3: two body cells point at the same cell" },
    { "snake", "@*\n^.\n<<", "line 3, column 1: this body cell leads to no head" },
    { "snake", "<@*\n<..", "line 1, column 1: this body cell leads to no head" },
    { "snakebird", "R.E\n.R.", 'line 2, column 2: a second head "R"; each chain has its own' },
    { "snakebird", "RTE", "line 1, column 2: a level has two teleporters, or none" },
    { "snakebird", "F.E", "line 1: there is no bird" },
    {
      "tiles",
      "1223\n1223",
      "line 2, column 1: a tile is two digits, and even rows have a . at each end",
    },
    { "tiles", "..", "line 1: there is no tile" },
    { "blocks", "BB.\ngoal: 1 1", "line 1: there is no block A" },
    { "blocks", "AA.", 'line 1: the line "goal: ROW COL" is missing' },
    { "blocks", "AA.\ngoal: 1 9", 'line 1: expected goal: ROW COLUMN, on the board, not "1 9"' },
    { "peg", "oo.\nlattice: hexagon", "line 1: the lattice is square or triangle" },
    {
      gp.rules("tiles"):with { setup = function(b) b:super() end },
      "123",
      "line 1, column 3: a tile is two digits, and even rows have a . at each end",
    },
  } do
    it(case[3] .. ", in " .. case[2]:gsub("\n", "/"), function()
      local rules = type(case[1]) == "string" and gp.rules(case[1]) or case[1]
      assert.same({ nil, case[3] }, { rules:load(case[2]) })
    end)
  end
end)

describe("a puzzle of gp.grid refuses", function()
  local puzzle = assert(walker():load "@.E")

  it("what is not one of its states", function()
    local larger = assert(walker():load(("."):rep(99) .. "@"))
    for _, state in ipairs { 7, {}, "@.E", ("\255"):rep(8), puzzle.start:rep(2), larger.start } do
      assert.matches("not a state of this puzzle", raised(puzzle.won, puzzle, state))
    end
  end)

  it("a move that it does not have", function()
    assert.same({ nil, "there is no such move here" }, { puzzle:apply(puzzle.start, "U") })
    assert.same({ nil, "a wall" }, { puzzle:apply(puzzle.start, "L") })
  end)
end)
