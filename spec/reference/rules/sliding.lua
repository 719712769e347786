-- The 8-puzzle and its kin: one tile slides into the gap.
local grid = require "spec.reference.grid"

return function(level)
  local cells, tiles = grid.read(level, function(char) return char:match "[^0]" end)
  local function successors(from)
    local list = {}
    for index, tile in ipairs(from) do
      for _, heading in ipairs(grid.HEADINGS) do
        local row, col = grid.beside(tile.row, tile.col, heading)
        if grid.at(cells, row, col) and not grid.occupant(from, row, col) then
          local state = grid.copy(from)
          grid.put(state, index, row, col)
          list[#list + 1] = { grid.move_name(tile.row, tile.col, heading), state }
        end
      end
    end
    return list
  end
  local function won(state)
    for _, tile in ipairs(state) do
      if (tile.row - 1) * #cells[1] + tile.col ~= tonumber(tile.kind, 36) then return false end
    end
    return true
  end
  return { start = tiles, key = grid.key, successors = successors, won = won }
end
