-- A snake must eat ten apples, on three boards of seven by seven.
local boards = require "bench.boards"
local grids = require "bench.grids"
local rules = require("gridpuzzle").rules "snake"

---@param seed integer
---@param apples? integer
---@return string
local function orchard(seed, apples)
  return table.concat(boards.scatter(seed, 7, "@##" .. ("*"):rep(apples or 10)), "\n")
end

return grids.workload(rules, orchard(1, 16), 1000000, {
  target = 1.5,
  state_bytes = 64,
  input = grids.pack("1 2 3", orchard),
  baseline = "snake",
})
