-- How the engine asks a Lua cell rule, and what becomes of one that goes wrong.
local canvas = require "spec.reference.canvas"
local command = require "spec.support.command"
local gp = require "gridpuzzle"
local raised = require "spec.support.raised"
local steps = require "spec.support.steps"

local marbles = gp.rules "marbles"

describe("a cell rule", function()
  it("is called no more often for more positions", function()
    local function calls_and_positions(side, cracks)
      local calls = 0
      local rules = gp.rules("tilt"):with {
        cells = {
          k = { set = "key" },
          x = function(_, flags, cell)
            calls = calls + 1
            return cell.broken and not flags.key and "block" or "pass"
          end,
        },
        leave = { x = { mark = "broken" } },
      }
      math.randomseed(1)
      local board = canvas(side, side):scatter("GGBBBk" .. ("x"):rep(cracks)):sprinkle("#", 0.15)
      local puzzle = assert(rules:load(board:level()))
      local before = calls
      local positions = puzzle:solve({ max_states = 200000 }).states
      assert.equal(before, calls)
      return calls, positions
    end
    local few_calls, few = calls_and_positions(3, 1)
    local many_calls, many = calls_and_positions(12, 12)
    assert.is_true(many > 1000 * few)
    assert.equal(few_calls, many_calls)
  end)

  it("is not asked again for another level", function()
    local calls = 0
    local function sticky()
      calls = calls + 1
      return "stop"
    end
    local rules = marbles:with { cells = { ["~"] = sticky } }
    assert.equal(2, rules:solve("R~O#B").length)
    local before = calls
    assert.equal(3, rules:solve("B#O.~~R").length)
    assert.equal(before, calls)
  end)

  it("gives its reason for a loss, or else the piece is named", function()
    local function reason(rule)
      local puzzle = assert(marbles:with({ cells = { ["!"] = rule } }):load "R!O#B")
      return select(2, puzzle:apply(puzzle.start, "R"))
    end
    assert.equal("too hot", reason { "lose", reason = "too hot" })
    assert.equal("red is lost", reason "lose")
    assert.equal("red may not go there", reason "refuse")
  end)

  it("counts with a counter, which stays within its bounds", function()
    local rules = marbles:with {
      counters = { coins = 2 },
      cells = { ["+"] = { add = { coins = 1 } }, ["-"] = { add = { coins = -9 } } },
    }
    local puzzle = assert(rules:load "-R+++#B#O")
    local right = puzzle:apply(puzzle.start, "R")
    assert.equal(2, puzzle:position(right).flags.coins)
    assert.equal(0, puzzle:position(puzzle:apply(right, "L")).flags.coins)
  end)
end)

describe("an error in a cell rule", function()
  local SOURCE = table.concat({
    'local gp = require "gridpuzzle"',
    "local function helper(piece) return piece.kind + 1 end",
    'return gp.rules("marbles"):with {',
    '  cells = { ["!"] = function(piece) return (helper(piece)) end },',
    "}",
  }, "\n")

  local function broken_rules()
    local folder <close> = command.scratch()
    return gp.rules(folder.write("mine.lua", SOURCE))
  end

  it("reaches the user with its file, line and traceback, from any tool", function()
    local puzzle = assert(broken_rules():load "R.#B\n#!.O")
    for _, use in ipairs {
      function() puzzle:solve() end,
      function() puzzle:apply(puzzle:apply(puzzle.start, "R"), "D") end,
      function() steps.collect(puzzle:steps()) end,
      function() gp.analyze(puzzle) end,
      function() gp.dot(puzzle) end,
    } do
      assert.matches("^[^\n]*mine.lua:2: attempt to .*stack traceback:.*mine.lua:4", raised(use))
    end
  end)

  it(
    "is not raised while no piece meets the cell",
    function() assert.equal(1, broken_rules():solve("RO#!#B").length) end
  )

  it("ends the search that it cut short", function()
    local search = assert(broken_rules():load "R!O#B"):search()
    assert.error_matches(function() search:run() end, "mine.lua:2")
    assert.error_matches(function() search:run() end, "this search is closed")
  end)

  it("is raised from a rule for leaving, for the edge and for winning, too", function()
    local function oops() error "oops" end
    for _, changes in ipairs { { leave = { ["."] = oops } }, { edge = oops }, { win = oops } } do
      local rules = marbles:with(changes)
      assert.matches("cell_rules_spec.lua:%d+: oops", raised(rules.solve, rules, "R.#BO"))
    end
  end)

  for _, case in ipairs {
    { function() end, 'cells%["!"%] returned nil, not one of "pass", "block"' },
    { function() return true end, "returned true, not one of" },
    { function() return "stpo" end, 'returned "stpo", not one of' },
    {
      function() return { turn = "left" } end,
      'returned a table whose turn is "left", not one of "L"',
    },
    {
      function() return { sett = "key" } end,
      'returned a table with the field "sett" %(known: turn',
    },
    { function() return { "stop", turn = "L" } end, "returned a table with two actions" },
    {
      function() return { set = { 1 } } end,
      "returned a table whose set has a name that is no string",
    },
    {
      function() return { add = { coins = 1 } } end,
      'returned a table that adds to "coins", which `counters` lacks',
    },
    {
      function() return { teleport = "far" } end,
      'returned a table whose teleport is "far", not one character',
    },
    { function(piece) return piece.row end, 'a piece has a kind and a heading, no "row"' },
    { function(_, flags) flags.key = true end, "a rule cannot assign to its arguments" },
    { function(_, flags) return flags[1] end, "a flag's name is a string, not 1" },
    { function(_, flags) return (pairs(flags)) end, "a rule must read its arguments by name" },
    { function(_, flags) return #flags > 0 and "stop" end, "must read its arguments by name" },
    { function(_, flags) return next(flags) and "stop" end, "uses `next` on its arguments" },
  } do
    it("is named: " .. case[2]:gsub("%%", ""), function()
      local rules = marbles:with { cells = { ["!"] = case[1] } }
      assert.matches(
        "^spec/games/pieces/cell_rules_spec.lua:%d+: .*" .. case[2],
        raised(rules.solve, rules, "R!O#B")
      )
    end)
  end

  it("is not seen in a rule that uses next on a table of its own", function()
    local stops = { "stop" }
    local rules = marbles:with { cells = { ["!"] = function() return select(2, next(stops)) end } }
    assert.same({ "R", "R" }, assert(rules:solve "R!O#B").moves)
  end)

  it("is named when the rule has too many cases", function()
    local function count_flags(_, flags)
      local count = 0
      for index = 1, 13 do
        count = count + (flags["gem" .. index] and 1 or 0)
      end
      return count > 6 and "pass" or "block"
    end
    assert.error_matches(
      function() marbles:with({ cells = { ["!"] = count_flags } }):load "R!O#B" end,
      'cells%["!"%] has more than 4096 cases; use a counter'
    )
  end)

  it("is named when there are too many flags", function()
    local names = {}
    for index = 1, 65 do
      names[index] = "flag" .. index
    end
    for field, message in pairs { set = "a level needs more than 64", mark = '"!" needs more than 8' } do
      local rules = marbles:with { cells = { ["!"] = { [field] = names } } }
      assert.error_matches(function() rules:load "R!O#B" end, message)
    end
  end)

  it("is named when a slide neither ends nor repeats itself", function()
    local function odometer(_, flags)
      if flags.ones < 255 then return { add = { ones = 1 } } end
      return { clear = "ones", set = "carry" }
    end
    local function carrier(counter, carry_in, carry_out)
      return function(_, flags)
        if not flags[carry_in] then return "pass" end
        if flags[counter] < 255 then return { clear = carry_in, add = { [counter] = 1 } } end
        return { clear = { carry_in, counter }, set = carry_out }
      end
    end
    local rules = marbles:with {
      edge = "wrap",
      counters = { ones = 255, tens = 255, hundreds = 255 },
      cells = {
        a = odometer,
        b = carrier("tens", "carry", "more"),
        c = carrier("hundreds", "more"),
      },
    }
    assert.error_matches(
      function() rules:solve "Rabc\n#B#O\n####" end,
      "neither ended nor repeated"
    )
  end)
end)

describe("a piece that pushes", function()
  it("is turned once by the cell that it leaves, not again after the push", function()
    local clockwise = { U = "R", R = "D", D = "L", L = "U" }
    local rules = gp.rules("sokoban"):with {
      leave = { ["~"] = function(piece) return { turn = clockwise[piece.heading] } end },
    }
    local puzzle = assert(rules:load "@$.\n---\nunder: 1 1 ~")
    assert.equal("~@*\n---", puzzle:draw(puzzle:apply(puzzle.start, "U")))
  end)
end)
