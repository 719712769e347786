-- The cheapest way for a knight, N, to the x. Landing on a digit costs that much; # is no square.
local gp = require "gridpuzzle"

local JUMPS =
  { { -2, -1 }, { -2, 1 }, { -1, -2 }, { -1, 2 }, { 1, -2 }, { 1, 2 }, { 2, -1 }, { 2, 1 } }

---A move is the square to land on, as "row,col".
local function square_of(move)
  local row, col = move:match "(%d+),(%d+)"
  return tonumber(row), tonumber(col)
end

return gp.define {
  start = function(level)
    if not (level:find "N" and level:find "x") then return nil, "a level needs an N and an x" end
    return { level:find "N" }
  end,
  moves = function(at, level)
    local moves = {}
    for _, jump in ipairs(JUMPS) do
      local row, col = at[1] + jump[1], at[2] + jump[2]
      if (level:at(row, col) or "#") ~= "#" then moves[#moves + 1] = row .. "," .. col end
    end
    return moves
  end,
  apply = function(_, move) return { square_of(move) } end,
  cost = function(_, move, level) return tonumber(level:at(square_of(move))) or 1 end,
  won = function(at, level) return level:at(at[1], at[2]) == "x" end,
}
