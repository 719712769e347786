-- A search that a limit cut short says which, and never "unsolvable".
local gp = require "gridpuzzle"
local steps = require "spec.support.steps"

local function counting(changes)
  return gp.define({
    start = function() return 0 end,
    moves = function() return { "1", "7" } end,
    apply = function(count, move) return count + tonumber(move) end,
    won = function() return false end,
  }):with(changes)
end

local tilt = gp.rules "tilt"
local CROWD = table.concat({
  "..B..#....B.G..#",
  "#...G...#......B",
  "...#..B....#....",
  "B.......#..G..#.",
  "..#.G.......B...",
  ".....#..B.#.....",
  "#..B.........#..",
  "......#..G......",
}, "\n")

-- None can be won, and each has far more positions than any limit here allows.
local PUZZLES = {
  { "tilts", tilt:load(CROWD) },
  { "a Lua win", tilt:with({ win = function() end }):load(CROWD) },
  { "a lower bound", gp.rules("atomix"):load(CROWD .. "\nmolecule: GBGBG/B.B.B/.GBG.") },
  { "gp.define", counting({}):load() },
  { "costs", counting({ cost = function(_, move) return tonumber(move) end }):load() },
}

for _, case in ipairs(PUZZLES) do
  describe("a limit, under " .. case[1], function()
    local puzzle = case[2]

    local function check(limit, result)
      local at_least = assert(result.at_least)
      assert.same(
        { status = "limit", limit = limit, at_least = at_least, states = result.states },
        result
      )
      return result.states
    end

    it("on moves", function()
      check("moves", puzzle:solve { max_moves = 0 })
      check("moves", puzzle:solve { max_moves = 3, max_states = math.huge })
      check("moves", steps.result(puzzle:steps { max_moves = 2 }))
    end)

    it("on states", function()
      for _, most in ipairs { 0, 1, 2, 1000 } do
        assert.is_true(check("states", puzzle:solve { max_states = most }) <= most)
      end
      check("states", steps.result(puzzle:steps { max_states = 20 }))
    end)

    it("on memory", function()
      for _, most in ipairs { 0, 100, 5000, 30000, 500000 } do
        check("memory", puzzle:solve { max_memory = most })
      end
      check("memory", steps.result(puzzle:steps { max_memory = 0 }))
    end)

    it("on seconds", function()
      check("seconds", puzzle:solve { max_seconds = 0 })
      check("seconds", puzzle:solve { max_seconds = 0.005 })
      check("seconds", steps.result(puzzle:steps { max_seconds = 0.001 }))
    end)

    it("marks what analyze counted", function()
      for limit, most in pairs { moves = 2, states = 500, memory = 200000, seconds = 0.001 } do
        local analysis = gp.analyze(puzzle, { ["max_" .. limit] = most })
        assert.same(
          { "limit", limit, false },
          { analysis.status, analysis.limit, analysis.complete }
        )
        assert.equal(0, analysis.dead_ends)
      end
    end)
  end)
end

describe("a limit", function()
  for _, case in ipairs {
    { "sokoban", "@----\n-$$--\n---.." },
    { "rush_hour", "..BC.\nAABC.\n..DD.\n....." },
    { "sliding", "413\n250" },
    { "spec/support/sorting.lua", "DCEBA" },
  } do
    it("of any size gives the answer or says limit, under " .. case[1], function()
      local puzzle = assert(gp.rules(case[1]):load(case[2]))
      local length, outcomes = puzzle:solve().length, {}
      for step = 0, 150 do
        for _, options in ipairs {
          { max_states = step * step // 8 },
          { max_memory = 1.1 ^ step },
          { max_moves = step // 8 },
        } do
          local result = puzzle:solve(options)
          outcomes[result.limit or result.length or result.status] = true
        end
      end
      assert.same({ [length] = true, states = true, memory = true, moves = true }, outcomes)
    end)
  end

  it("that is not reached leaves a proof a proof", function()
    local result = gp.rules("marbles")
      :solve("R.#BO", { max_moves = 5, max_states = 50, max_seconds = 60 })
    assert.equal("unsolvable", result.status)
  end)

  it("of no moves still finds a start that is won", function()
    assert.same({}, gp.rules("sokoban"):solve("@*", { max_moves = 0 }).moves)
    assert.same({}, gp.rules("sliding"):solve("10", { max_moves = 0 }).moves)
  end)

  it("that is no amount raises", function()
    for _, options in ipairs {
      { max_moves = -1 },
      { max_states = 1.5 },
      { max_memory = "1G" },
      { max_seconds = 0 / 0 },
      { threads = 0 },
    } do
      assert.error_matches(function() tilt:solve("GO", options) end, next(options) .. " must be")
    end
  end)
end)
