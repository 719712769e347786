-- Peg solitaire: a peg jumps a neighbour into the hole beyond, and the neighbour is removed.
local grid = require "spec.reference.grid"

return function(level)
  local cells, pegs = grid.read(level, function(char) return char:match "o" end)
  local properties = level.properties or {}
  local steps = { { "L", 0, -1 }, { "R", 0, 1 }, { "U", -1, 0 }, { "D", 1, 0 } }
  if properties.lattice == "triangle" then
    steps[5], steps[6] = { "UL", -1, -1 }, { "DR", 1, 1 }
  end
  local function successors(from)
    local list = {}
    for index, peg in ipairs(from) do
      for _, step in ipairs(steps) do
        local over = grid.occupant(from, peg.row + step[2], peg.col + step[3])
        local row, col = peg.row + 2 * step[2], peg.col + 2 * step[3]
        if over and grid.at(cells, row, col) == "." and not grid.occupant(from, row, col) then
          local state = grid.copy(from)
          grid.put(state, index, row, col)
          table.remove(state, over)
          list[#list + 1] = { grid.move_name(peg.row, peg.col, step[1]), state }
        end
      end
    end
    return list
  end
  local function won(state)
    local at = state[1] and state[1].row .. " " .. state[1].col
    return #state == 1 and (properties.goal or at) == at
  end
  return { start = pegs, key = grid.key, successors = successors, won = won }
end
