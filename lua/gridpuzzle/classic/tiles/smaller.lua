-- Ways to make a tile board smaller, boldest first.
local inputs = require "gridpuzzle.classic.tiles.inputs"
local lists = require "gridpuzzle.base.lists"

-- Above this size, trying each row and column would take too many runs.
local SMALL = 8

---Cuts `cut` columns of tiles from after column `col`, and as many rows from after row `row`.
---Unless the rows are the last, `cut` must be even, for the others to keep their shift.
---@param board table
---@param cut integer
---@param row integer
---@param col integer
---@return table
local function crop(board, cut, row, col)
  return inputs.pattern(board.size - cut, function(new_row, new_col)
    local old_row = new_row > row and new_row + cut or new_row
    local old_col = new_col > 2 * col and new_col + 2 * cut or new_col
    return board.halves[inputs.half_at(board.size, old_row, old_col)]
  end)
end

---@param board table
---@param first integer
---@param last integer
---@return table board with 1 on those halves
local function flatten(board, first, last)
  local halves = lists.map(
    board.halves,
    function(value, half) return half >= first and half <= last and 1 or value end
  )
  return { size = board.size, halves = halves }
end

---@param board table
---@param offer fun(smaller: table?)
return function(board, offer)
  local size = board.size
  for cut in lists.halvings(size // 2) do
    offer(crop(board, cut, size - cut, size - cut))
    offer(crop(board, cut, size - cut, (size - cut) // 2))
    offer(crop(board, cut, size - cut, 0))
    if cut % 2 == 0 then offer(crop(board, cut, 0, 0)) end
  end
  if size > SMALL then return end
  for col = 1, size - 2 do
    offer(crop(board, 1, size - 1, col))
  end
  for row = 0, size > 2 and size - 2 or -1 do
    for col = 0, size - 2 do
      offer(crop(board, 2, row, col))
    end
  end
  for first, last in lists.spans(1, #board.halves) do
    offer(flatten(board, first, last))
  end
end
