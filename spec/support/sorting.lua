-- Rules for the specs of `gp.define`: swap neighbours until a row of letters is in order. A move is
-- named by the column of its left letter.
local gp = require "gridpuzzle"

local function parse(level)
  local start = level.rows[1]
  local letters, moves = { start:byte(1, -1) }, {}
  table.sort(letters)
  for col = 1, #start - 1 do
    moves[col] = tostring(col)
  end
  return { start = start, goal = string.char(table.unpack(letters)), moves = moves }
end

local function apply(row, move)
  local col = tonumber(move)
  return row:sub(1, col - 1) .. row:sub(col, col + 1):reverse() .. row:sub(col + 2)
end

-- A swap puts two letters in their places at most.
local function heuristic(row, level)
  local misplaced = 0
  for col = 1, #row do
    if row:byte(col) ~= level.goal:byte(col) then misplaced = misplaced + 1 end
  end
  return misplaced / 2
end

return gp.define {
  parse = parse,
  start = function(level) return level.start end,
  moves = function(_, level) return level.moves end,
  apply = apply,
  won = function(row, level) return row == level.goal end,
  heuristic = heuristic,
  draw = function(row) return row end,
}
