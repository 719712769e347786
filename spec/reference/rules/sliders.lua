-- Lunar Lockout, Ricochet and Atomix: one piece of choice slides until something stops it.
local grid = require "spec.reference.grid"

local sliders = {}

-- `way(row, col, heading)` says what lies ahead of a cell: "open", "wall" or "void".
local function model(pieces, way, won)
  local function slide(state, index, heading)
    local row, col = state[index].row, state[index].col
    while true do
      local ahead, next_row, next_col = way(row, col, heading), grid.beside(row, col, heading)
      if ahead == "void" then return nil end
      if ahead == "wall" or grid.occupant(state, next_row, next_col) then return row, col end
      row, col = next_row, next_col
    end
  end
  local function successors(from)
    local list = {}
    for index, piece in ipairs(from) do
      for _, heading in ipairs(grid.HEADINGS) do
        local row, col = slide(from, index, heading)
        if row and (row ~= piece.row or col ~= piece.col) then
          local state = grid.copy(from)
          grid.put(state, index, row, col)
          list[#list + 1] = { grid.move_name(piece.row, piece.col, heading), state }
        end
      end
    end
    return list
  end
  return { start = pieces, key = grid.key, successors = successors, won = won }
end

function sliders.lunar_lockout(level)
  local cells, robots = grid.read(level, function(char) return char:match "[Xh]" end)
  local function way(...) return grid.at(cells, grid.beside(...)) and "open" or "void" end
  return model(robots, way, function(state)
    local robot = state[grid.occupant(state, (#cells + 1) / 2, (#cells[1] + 1) / 2)]
    return robot ~= nil and robot.kind == "X"
  end)
end

function sliders.ricochet(level)
  local picture, robots = grid.read(level, function(char) return char:match "[RGBY]" end)
  for index, robot in ipairs(robots) do
    grid.put(robots, index, robot.row // 2, robot.col // 2)
  end
  local function way(row, col, heading)
    local next_row, next_col = grid.beside(row, col, heading)
    local is_open = grid.at(picture, 2 * next_row, 2 * next_col)
      and picture[row + next_row][col + next_col] ~= "#"
    return is_open and "open" or "wall"
  end
  return model(robots, way, function(state)
    for _, robot in ipairs(state) do
      if picture[2 * robot.row][2 * robot.col] == robot.kind:lower() then return true end
    end
    return false
  end)
end

function sliders.atomix(level)
  local cells, atoms = grid.read(level, function(char) return char:match "[^#.]" end)
  local molecule = {}
  for row in level.properties.molecule:gmatch "[^/]+" do
    molecule[#molecule + 1] = row
  end
  local function way(...) return grid.at(cells, grid.beside(...)) == "." and "open" or "wall" end
  return model(atoms, way, function(state) return grid.forms(state, molecule) end)
end

return sliders
