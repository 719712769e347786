-- The first inner wall of a level that does nothing, by the reference; nothing if it is tidy.
local search = require "spec.reference.search"

local function measure(model)
  local moves, count = search.solve(model)
  return ("%s %d"):format(moves and #moves, count)
end

return function(level, model_of, floor)
  local own = measure(model_of(level))
  for row = 2, #level.rows - 1 do
    for col in level.rows[row]:sub(1, -2):gmatch("()#", 2) do
      local rows = { table.unpack(level.rows) }
      rows[row] = rows[row]:sub(1, col - 1) .. (floor or ".") .. rows[row]:sub(col + 1)
      if measure(model_of { rows = rows, under = level.under }) == own then
        return row .. "," .. col
      end
    end
  end
end
