local compass = {}

local STEPS = { R = { 0, 1 }, D = { 1, 0 }, L = { 0, -1 }, U = { -1, 0 } }
local CLOCKWISE = { R = 0, D = 1, L = 2, U = 3 }
local TURNS = { "right", "back", "left" }

---The cell `distance` steps along a heading. It may be off the board, unless that wraps.
---@param game gridpuzzle.SnakeGame
---@param row integer
---@param col integer
---@param heading gridpuzzle.Heading
---@param distance integer
---@return integer row
---@return integer col
function compass.along(game, row, col, heading, distance)
  row, col = row + STEPS[heading][1] * distance, col + STEPS[heading][2] * distance
  if not game.options.wrap then return row, col end
  return (row - 1) % game.board.rows + 1, (col - 1) % game.board.cols + 1
end

---@param from gridpuzzle.Heading
---@param to gridpuzzle.Heading
---@return "right"|"back"|"left"|nil
function compass.turn(from, to) return TURNS[(CLOCKWISE[to] - CLOCKWISE[from]) % 4] end

return compass
