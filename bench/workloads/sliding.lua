-- Four 15-puzzles of 42 to 49 moves, against IDA*, which keeps no states.
local boards = require "bench.boards"
local grids = require "bench.grids"
local new_random = require "gridpuzzle.base.random"
local rules = require("gridpuzzle").rules "sliding"

local STEPS = { -1, 1, -4, 4 }

---Walks the gap away from its home, so that there is a way back.
---@param seed integer
---@return string
local function shuffled(seed)
  local random, tiles, gap = new_random(seed), { ("123456789ABCDEF0"):byte(1, -1) }, 15
  for _ = 1, 1000 do
    local to = gap + STEPS[random(4)]
    if to >= 0 and to < 16 and (to // 4 == gap // 4 or to % 4 == gap % 4) then
      tiles[gap + 1], tiles[to + 1], gap = tiles[to + 1], tiles[gap + 1], to
    end
  end
  return (string.char(table.unpack(tiles)):gsub("....", "%0\n"))
end

---@type bench.Workload
return {
  target = 0.2,
  input = grids.pack("25 61 63 68", shuffled),
  ours = function(pack) return boards.solve_all(rules, pack) end,
  baseline = "sliding",
  -- A best-first search has no layers by which to count the states played on.
  grown = function(scale)
    return grids.run_to(rules, "0FED\nCBA9\n8765\n4321", { max_states = 500000 * scale })
  end,
}
