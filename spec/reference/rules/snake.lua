-- Snake: one second of the judge's problem, with the heading chosen freely.
local grid = require "spec.reference.grid"

return function(level)
  local cells, apples = grid.read(level, function(char) return char:match "%*" end)
  local function successors(from)
    local list = {}
    for _, heading in ipairs(grid.HEADINGS) do
      local row, col = grid.beside(from.body[1].row, from.body[1].col, heading)
      if (grid.at(cells, row, col) or "#") ~= "#" and not grid.occupant(from.body, row, col) then
        local body, left = { { row = row, col = col }, table.unpack(from.body) }, from.apples
        local apple = grid.occupant(left, row, col)
        if apple then left = grid.copy(left) end
        table.remove(apple and left or body, apple)
        list[#list + 1] = { heading, { body = body, apples = left } }
      end
    end
    return list
  end
  return {
    start = { body = grid.chain(cells, "@"), apples = apples },
    key = function(state) return grid.route(state.body) .. grid.key(state.apples) end,
    successors = successors,
    won = function(state) return #state.apples == 0 end,
  }
end
