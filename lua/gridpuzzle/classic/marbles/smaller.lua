-- Ways to make a marble board smaller, boldest first.
local inputs = require "gridpuzzle.classic.marbles.inputs"
local lists = require "gridpuzzle.base.lists"
local model = require "gridpuzzle.classic.marbles.model"
local solver = require "gridpuzzle.classic.marbles.solver"

---Takes out a row. Its marbles and hole move to row `refuge`, unless one there is in the way.
---@param board table
---@param row integer
---@param refuge integer
---@return table?
local function merge_row(board, row, refuge)
  if refuge < 2 or refuge >= #board.rows then return nil end
  local merged = board
  for col, char in board.rows[row]:gmatch "()([RBO])" do
    if inputs.at(board, refuge, col):find "[RBO]" then return nil end
    merged = inputs.put(merged, refuge, col, char)
  end
  return { rows = lists.without(merged.rows, row, row) }
end

---The board after the first tilt of its solution, if it has a second.
---@param board table
---@return table?
local function one_tilt_on(board)
  local moves = assert(solver.solve(board, { max_moves = math.huge })).moves
  if not moves or #moves < 2 then return nil end
  local flat, width = model.of(board), #board.rows[1]
  local red, blue = model.tilt(flat, flat.red, flat.blue, moves[1], {})
  local moved = inputs.without_marbles(board)
  moved = inputs.put(moved, (red - 1) // width + 1, (red - 1) % width + 1, "R")
  return inputs.put(moved, (blue - 1) // width + 1, (blue - 1) % width + 1, "B")
end

---@param board table
---@param offer fun(smaller: table?)
return function(board, offer)
  local turned = inputs.rotate(board)
  for shift = -1, 1, 2 do
    for row = 2, #board.rows - 1 do
      offer(merge_row(board, row, row + shift))
    end
    for col = 2, #turned.rows - 1 do
      local merged = merge_row(turned, col, col + shift)
      offer(merged and inputs.rotate(inputs.rotate(inputs.rotate(merged))))
    end
  end
  offer(one_tilt_on(board))
  -- Walling in the floor that plays no part leaves a picture of the part that does.
  for row, line in ipairs(board.rows) do
    for col in line:gmatch "()%." do
      offer(inputs.put(board, row, col, "#"))
    end
  end
end
