-- Tiles: a step between two dominoes whose touching halves are equal. A state is a tile's number.
local grid = require "spec.reference.grid"

local function heading_of(from, to)
  return ({ "U", "", "D" })[to.row - from.row + 2] .. (to.col < from.col and "L" or "R")
end

return function(level)
  local _, halves = grid.read(level, function(char) return char:match "%d" end)
  local function successors(from)
    local list = {}
    for own = 2 * from - 1, 2 * from do
      for _, heading in ipairs(grid.HEADINGS) do
        local other = grid.occupant(halves, grid.beside(halves[own].row, halves[own].col, heading))
        local to = other and (other + 1) // 2
        if to and to ~= from and halves[other].kind == halves[own].kind then
          list[#list + 1] = { heading_of(halves[2 * from], halves[2 * to]), to }
        end
      end
    end
    return list
  end
  local function won(tile) return tile == #halves // 2 end
  return { start = 1, key = tostring, successors = successors, won = won }
end
