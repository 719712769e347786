-- Six marbles on boards of two to three million states.
local boards = require "bench.boards"
local rules = require("gridpuzzle").rules "tilt"

---@type bench.Workload
return {
  target = 8,
  rounds = 2,
  input = function() return boards.tilt { 48, 71, 72 } end,
  ours = function(pack) return boards.solve_all(rules, pack) end,
  baseline = "tilt",
  grown = function(scale) return boards.explore(rules, boards.vast(), 2500000 * scale) end,
}
