local command = require "spec.support.command"
local gp = require "gridpuzzle"
local raised = require "spec.support.raised"

local peg = gp.rules "peg"

-- The length of a level's solution, its status, or its refusal.
local function answer(rules, text)
  local result, message = rules:solve((text:gsub("/", "\n")))
  return result and (result.length or result.status) or message
end

local function counting(changes)
  return gp.define({
    start = function() return 0 end,
    moves = function() return { "+" } end,
    apply = function(count) return count + 1 end,
    won = function(count) return count >= 5 end,
  }):with(changes)
end

describe("a level's line", function()
  for _, line in ipairs {
    "gaol: 1 1",
    "gaol: 9 9",
    "gol: 1 1",
    "gooal: 1 1",
    "hoal: 1 1",
    "goals: 1 1",
    "latice: triangle",
    "latice: hexagon",
    "latise: triangle",
    "udner: 1 1 .",
    "unter: 1 1 .",
    "soluton: 1,1:R",
  } do
    it(line .. " makes it invalid", function()
      local expected = '^level "A", line 4: no rule reads the line "%s"; did you mean "%%l+"%%?'
      assert.matches(expected:format(line:match "%l+"), answer(peg, "; A/oo.o/mood: calm/" .. line))
    end)
  end

  for _, line in ipairs {
    "goals: leave one peg",
    "coal: 3",
    "goat: yes",
    "gold: 1 1",
    "goal2: 1 1",
    "latte: yes",
    "solutions: 2",
    "solucion: 1,1:R",
    "wonder: 1 1 .",
    "goal: 1 2/gaol: Reading",
  } do
    it(line .. " is a note", function() assert.equal(2, answer(peg, "oo.o/" .. line)) end)
  end

  it("is named where the rules would only miss the right one", function()
    assert.matches('"gaol"; did you mean "goal"', answer(gp.rules "blocks", "A./gaol: 1 2"))
    assert.matches('did you mean "molecule"', answer(gp.rules "atomix", "H.H/molecle: HH"))
    local adding = counting { start = function(level) return level.properties.first + 1 end }
    assert.matches('did you mean "first"', answer(adding, "frist: 1"))
    assert.matches("arithmetic", raised(adding.load, adding, "author: me"))
  end)

  it("is checked against the variables, but for the usual notes", function()
    local rules = peg:with { variables = { fuel = 1, gas = 1, gate = 0, tile = "a" } }
    assert.matches('did you mean "fuel"', answer(rules, "oo./feul: 2"))
    assert.matches('did you mean "gas"', answer(rules, "oo./gsa: 2"))
    assert.equal(1, answer(rules, "oo./date: 1999/title: One/gap: 1/feel: calm"))
  end)

  it("is checked in a level's table", function()
    local _, message = peg:load { rows = { "oo.o" }, properties = { Goal = "1 1" } }
    assert.matches('^no rule reads the line "Goal"', message)
  end)

  it("is checked under gp.pieces and gp.define", function()
    local function far(_, level) return level.properties.strict ~= "yes" end
    local marbles = gp.rules("marbles"):with { win = { gone = "red", when = far } }
    assert.matches(
      'did you mean "strict"',
      raised(function() assert(marbles:solve "RO#B\nstrcit: yes") end)
    )
    local rules = counting {
      won = function(count, level) return count >= tonumber(level.properties.target or 5) end,
    }
    assert.equal(3, answer(rules, "target: 3"))
    assert.matches('did you mean "target"', answer(rules, "tagret: 3"))
  end)

  it("that is first missed in a search ends it, though the caller may look for any", function()
    local rules = counting {
      apply = function(count, _, level) return count + (count == 2 and level.properties.leap or 1) end,
    }
    local puzzle = assert(rules:load "laep: 9")
    assert.is_nil(puzzle.level.properties.leap)
    assert.matches('^line 1: .* did you mean "leap"', raised(puzzle.solve, puzzle))
  end)

  it("that the rules read too is no slip, in whatever case they write it", function()
    local rules = counting {
      start = function(level)
        local lines = level.properties
        return tonumber(lines.colour or lines.color or lines.headStart or lines[1])
      end,
    }
    assert.equal(2, answer(rules, "color: 3"))
    assert.equal(1, answer(rules, "headStart: 4"))
  end)

  it("may be kept in a position", function()
    local rules = peg:with {
      setup = function(board, level)
        board:super(level)
        board.lines = level.properties
      end,
    }
    assert.equal(2, answer(rules, "oo.o/author: me"))
    local keeping = counting { start = function(level) return { level.properties } end, won = next }
    assert.is_table(keeping:load "author: me")
  end)

  it("spoils no other level of its pack", function()
    local status, out = command.run({ "solve", "--rules", "peg", "-" }, "oo.o\ngaol: 1 1\n\noo.")
    assert.equal(2, status)
    assert.matches("level 1 +invalid.*level 2 +1 move", out)
  end)
end)

describe("a goal", function()
  it("is invalid where the block cannot stand", function()
    local blocks = gp.rules "blocks"
    assert.matches("cannot stand", answer(blocks, "AA../AA../..../goal: 3 4"))
    assert.matches("cannot stand", answer(blocks, "AA.#/..../goal: 1 3"))
    assert.matches("cannot stand", answer(blocks:with { walls = "%" }, "AA.%/..../goal: 1 3"))
    assert.equal(1, answer(blocks, "#A./AA./#../.../goal: 3 1"))
  end)

  it(
    "is invalid where no peg can",
    function() assert.matches("not a hole", answer(peg, "oo.#/goal: 1 4")) end
  )
end)
