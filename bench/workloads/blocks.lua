-- A square crosses a tray with two free cells: twenty trays of five by four, one of five by five.
local grids = require "bench.grids"
local rules = require("gridpuzzle").rules "blocks"

local BLOCKS = { { 1, 1 }, { 1, 2 }, { 2, 1 }, { 2, 1 } }
local SEEDS = "3 5 7 8 10 11 12 14 15 16 17 18 19 20 21 22 23 25 28 30"

---@param seed integer
---@param rows integer
---@param cols integer
---@return string
local function tray(seed, rows, cols)
  local top = "AA" .. ("."):rep(cols - 2) .. "\n"
  local picture = top:rep(2) .. (("."):rep(cols) .. "\n"):rep(rows - 2)
  return ("%sgoal: %d %d"):format(grids.fill(seed, picture, BLOCKS, 2), rows - 1, cols - 1)
end

local small = grids.pack(SEEDS, function(seed) return tray(seed, 5, 4) end)

return grids.workload(rules, tray(1, 7, 6), 750000, {
  target = 2,
  state_bytes = 64,
  input = function() return small() .. "\n" .. tray(3, 5, 5) .. "\n" end,
  baseline = "blocks",
})
