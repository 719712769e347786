-- A win function that looks at ten cells of each position, against one that looks at none.
local boards = require "bench.boards"
local tilt = require("gridpuzzle").rules "tilt"

---@param looks integer
---@return gridpuzzle.Rules
local function looking(looks)
  return tilt:with {
    win = function(position)
      for col = 1, looks do
        if position:at(3, col) == "none" then return true end
      end
      return false
    end,
  }
end

---@param looks integer
---@return bench.Side
local function side(looks)
  return function(level)
    local result = assert(looking(looks):solve(level, { max_states = 200000 }))
    return result.limit, result.states
  end
end

---@type bench.Workload
return {
  input = function() return boards.vast() end,
  ours = side(10),
  baseline = side(0),
  grown = function(scale) return boards.explore(looking(10), boards.vast(), 200000 * scale) end,
}
