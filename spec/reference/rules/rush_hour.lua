-- Rush Hour: one car slides any distance along its length. Each cell of a car is a piece here.
local grid = require "spec.reference.grid"

return function(level)
  local cells, pieces = grid.read(level, function(char) return char:match "%a" end)
  local cars = {}
  for index, piece in ipairs(pieces) do
    if not cars[piece.kind] then
      cars[piece.kind] = {}
      table.insert(cars, cars[piece.kind])
    end
    table.insert(cars[piece.kind], index)
  end
  local function shift(from, car, heading)
    local state = grid.copy(from)
    for _, index in ipairs(car) do
      local row, col = grid.beside(from[index].row, from[index].col, heading)
      if grid.at(cells, row, col) ~= "." then return nil end
      local other = from[grid.occupant(from, row, col)]
      if other and other.kind ~= from[index].kind then return nil end
      grid.put(state, index, row, col)
    end
    return state
  end
  local function successors(from)
    local list = {}
    for _, car in ipairs(cars) do
      local first = from[car[1]]
      for _, heading in ipairs(first.row == from[car[2]].row and { "L", "R" } or { "U", "D" }) do
        local state, distance = shift(from, car, heading), 1
        while state do
          list[#list + 1] = { grid.move_name(first.row, first.col, heading) .. distance, state }
          state, distance = shift(state, car, heading), distance + 1
        end
      end
    end
    return list
  end
  local function won(state) return state[cars.A[#cars.A]].col == #cells[1] end
  return { start = pieces, key = grid.key, successors = successors, won = won }
end
