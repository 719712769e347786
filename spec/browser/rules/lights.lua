-- Moves that are cells, on a board with no looks: each switches itself and its four neighbours.
local gp = require "gridpuzzle"

local function draw(lamps)
  local rows = {}
  for row, line in ipairs(lamps) do
    rows[row] = table.concat(line)
  end
  return table.concat(rows, "\n")
end

return gp.define {
  start = function(level) return level.grid end,
  moves = function(_, level)
    local moves = {}
    for cell = 0, level.height * level.width - 1 do
      moves[cell + 1] = ("%d,%d"):format(cell // level.width + 1, cell % level.width + 1)
    end
    return moves
  end,
  apply = function(lamps, move)
    local at_row, at_col = move:match "(%d+),(%d+)"
    for row, line in ipairs(lamps) do
      for col, lamp in ipairs(line) do
        if math.abs(row - at_row) + math.abs(col - at_col) <= 1 then
          line[col] = lamp == "o" and "." or "o"
        end
      end
    end
    return lamps
  end,
  won = function(lamps) return not draw(lamps):find "o" end,
  draw = draw,
}
