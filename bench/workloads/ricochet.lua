-- Four robots on sixteen by sixteen, with the target in the open, where it takes helpers to stop.
local boards = require "bench.boards"
local new_random = require "gridpuzzle.base.random"
local rules = require("gridpuzzle").rules "ricochet"

local SIDE, CORNERS = 16, 20
local SEEDS = { 3, 12, 18 }

---@param seed integer
---@param things string
---@return string
local function draw(seed, things)
  local random, cells, rows = new_random(seed, 1), boards.scatter(seed, SIDE, things), {}
  local last = 2 * SIDE + 1
  for row = 1, last do
    rows[row] = {}
    for col = 1, last do
      local between = (row == 1 or row == last or col == 1 or col == last) and "#" or " "
      local cell = row % 2 + col % 2 == 0 and cells[row // 2]:sub(col // 2, col // 2)
      rows[row][col] = cell or row % 2 + col % 2 == 2 and "+" or between
    end
  end
  for _ = 1, CORNERS do
    local row, col = 2 * random(SIDE), 2 * random(SIDE)
    rows[row + 2 * random(2) - 3][col], rows[row][col + 2 * random(2) - 3] = "#", "#"
  end
  for row = 1, last do
    rows[row] = table.concat(rows[row])
  end
  return table.concat(rows, "\n")
end

---@type bench.Workload
return {
  rounds = 2,
  input = function()
    local pictures = {}
    for index, seed in ipairs(SEEDS) do
      pictures[index] = draw(seed, "RGBYr")
    end
    return table.concat(pictures, "\n\n") .. "\n"
  end,
  ours = function(pack) return boards.solve_all(rules, pack) end,
  baseline = "ricochet",
  grown = function(scale) return boards.explore(rules, draw(1, "RGBYrgby"), 5000000 * scale) end,
}
