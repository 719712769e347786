-- The cheapest way for a knight, N, to the x. Landing on a digit costs that much; # is no square.
local gp = require "gridpuzzle"

local JUMPS =
  { { -2, -1 }, { -2, 1 }, { -1, -2 }, { -1, 2 }, { 1, -2 }, { 1, 2 }, { 2, -1 }, { 2, 1 } }

---A move is the square to land on, as "row,col".
local function square_of(move)
  local row, col = move:match "(%d+),(%d+)"
  return tonumber(row), tonumber(col)
end

local LOOKS = {
  N = { name = "knight", shape = "ball", help = "It jumps two squares one way and one across." },
  x = { name = "flag", shape = "flag" },
}
for digit = 0, 9 do
  LOOKS[tostring(digit)] = {
    name = "marsh",
    shape = "plate",
    color = "brown",
    help = "Landing on it costs its number, and not 1.",
  }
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
  draw = function(at, level)
    local rows = {}
    for index, row in ipairs(level.rows) do
      rows[index] = row:gsub("N", ".")
    end
    local row = rows[at[1]]
    rows[at[1]] = row:sub(1, at[2] - 1) .. "N" .. row:sub(at[2] + 1)
    return rows
  end,
  looks = LOOKS,
  goal = "Bring the knight to the flag, at the least cost.",
}
