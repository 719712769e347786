-- Workloads that set boards with gadgets against the same boards without them.
local boards = require "bench.boards"
local gp = require "gridpuzzle"

local SEEDS = { 91, 103, 285 }

local rules = gp.rules("gadgets"):with {
  pieces = { R = false, G = "green" },
  count = false,
  win = { gone = "green" },
}

---@param pack string
---@return string
local function without_gadgets(pack) return (pack:gsub("[^#GBO\n]", ".")) end

---The plain loop, with no lanes and no pruning.
---@param puzzle gridpuzzle.Puzzle
---@return gridpuzzle.Result
local function solve_plainly(puzzle)
  local game = require("gridpuzzle.engine.puzzle").open("bench", puzzle)
  return require("gridpuzzle.engine.search").solve(game, game.start, { shortcuts = 0 })
end

---@param gadgets string
---@param target number
---@return bench.Workload
return function(gadgets, target)
  return {
    target = target,
    input = function() return boards.tilt(SEEDS, gadgets) end,
    ours = function(pack) return boards.solve_all(rules, pack) end,
    baseline = function(pack) return boards.solve_all(rules, without_gadgets(pack)) end,
    check = function(pack, ours, baseline)
      assert(ours == boards.solve_all(rules, pack, solve_plainly), "wrong with gadgets")
      assert(
        baseline == boards.solve_all(rules, without_gadgets(pack), solve_plainly),
        "wrong without"
      )
    end,
    grown = function(scale) return boards.explore(rules, boards.vast(gadgets), 2500000 * scale) end,
  }
end
