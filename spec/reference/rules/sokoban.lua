-- Sokoban: the player steps one cell, and may push one box.
local grid = require "spec.reference.grid"

local KINDS = { ["@"] = "player", ["+"] = "player", ["$"] = "box", ["*"] = "box" }

return function(level)
  local cells, pieces = grid.read(
    level,
    function(char) return KINDS[char], char:find "[+*]" and "." or " " end
  )
  local player
  for index, piece in ipairs(pieces) do
    if piece.kind == "player" then player = index end
  end
  local function is_free(state, row, col)
    return (grid.at(cells, row, col) or "#") ~= "#" and not grid.occupant(state, row, col)
  end
  local function successors(from)
    local list = {}
    for _, heading in ipairs(grid.HEADINGS) do
      local state, row, col =
        grid.copy(from), grid.beside(from[player].row, from[player].col, heading)
      local box = grid.occupant(state, row, col)
      if box and is_free(state, grid.beside(row, col, heading)) then
        grid.put(state, box, grid.beside(row, col, heading))
      end
      if is_free(state, row, col) then
        grid.put(state, player, row, col)
        list[#list + 1] = { heading, state }
      end
    end
    return list
  end
  local function won(state)
    for _, piece in ipairs(state) do
      if piece.kind == "box" and cells[piece.row][piece.col] ~= "." then return false end
    end
    return true
  end
  return { start = pieces, key = grid.key, successors = successors, won = won }
end
