-- The one suite that every bundled rule set passes, on random levels, against its simple reference.
local agree = require "spec.support.agree"
local command = require "spec.support.command"
local file = require "gridpuzzle.base.file"
local gp = require "gridpuzzle"
local levels = require "spec.reference.levels"
local references = require "spec.reference.rules"
local search = require "spec.reference.search"
local seeds = require "spec.support.seeds"
local steps = require "spec.support.steps"

local BUNDLED = require("gridpuzzle.engine.rule_file").BUNDLED
local LEVELS = { gadgets = 40, marbles = 20, tilt = 30, sliding = 6 }

describe("the list of bundled rules", function()
  it("names every file in rules/", function()
    local _, listing = command.shell "ls lua/gridpuzzle/rules"
    assert.equal(table.concat(BUNDLED, ".lua\n") .. ".lua\n", listing)
  end)
end)

for _, name in ipairs(BUNDLED) do
  describe("the rules " .. name, function()
    local rules, count = gp.rules(name), LEVELS[name] or 12

    local function for_levels(how_many, property)
      return seeds(how_many, function(note)
        local level = note(levels[name]())
        return property(assert(rules:load(level)), references[name](level), level)
      end)
    end

    it("have the reference's moves, lengths and counts", function()
      local tally = for_levels(count, function(puzzle, model)
        local positions = search.explore(model)
        agree.on_moves(puzzle, positions)
        return agree.on_graph(puzzle, positions, 12).length and "solved" or "unsolvable"
      end)
      assert.is_true(tally.solved > 0 and tally.unsolvable > 0)
    end)

    it(
      "give one answer to solve, to the iterator and in slices",
      function() for_levels(count // 2, agree.on_ways_to_search) end
    )

    it("give solutions that replay to a win, here and in the reference", function()
      local tally = for_levels(count, function(puzzle, model)
        local moves = puzzle:solve().moves
        if not moves then return end
        assert.same({ status = "solved", length = #moves }, steps.result(puzzle:replay(moves)))
        assert.is_true(model.won(assert(search.play(model, moves))))
        return "solved"
      end)
      assert.is_true(tally.solved > 0)
    end)

    it("give the same results from a copy of their file", function()
      local folder <close> = command.scratch()
      local source = assert(file.read("lua/gridpuzzle/rules/" .. name .. ".lua"))
      local copy = gp.rules(folder.write("mine.lua", source))
      assert.is_false(rawequal(rules, copy))
      for_levels(
        count // 2,
        function(puzzle, _, level) assert.same(puzzle:solve(), copy:solve(level)) end
      )
    end)
  end)
end
