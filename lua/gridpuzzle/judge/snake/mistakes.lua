-- The snake as people get it wrong.
local level = require "gridpuzzle.judge.snake.level"
local mistake = require "gridpuzzle.judge.mistake"

local LEFT, DOWN = 2, 1

---@param row integer
---@param col integer
---@return integer
local function cell_at(row, col) return row << 16 | col end

---@param game table
---@param slip table<string, boolean>
---@return table<integer, true> apples
---@return table<integer, string> sides by the second after which each is taken
local function read(game, slip)
  local apples, sides, time = {}, {}, 0
  for _, apple in ipairs(game.apples) do
    apples[slip.swapped and cell_at(apple[2], apple[1]) or cell_at(apple[1], apple[2])] = true
  end
  for _, turn in ipairs(game.turns) do
    time = slip.delays and time + turn[1] or turn[1]
    sides[slip.early and time - 1 or time] = turn[2]
  end
  return apples, sides
end

---@param game table
---@param slip table<string, boolean>
---@return integer time
local function play(game, slip)
  local apples, sides = read(game, slip)
  local row, col, heading, time = 1, 1, 0, 0
  -- The body is the cells that were entered in second `tail` or later.
  local entered, tail = { [cell_at(1, 1)] = 0 }, 0
  while true do
    local side = sides[time]
    if side then
      heading = slip.compass and (side == "L" and LEFT or DOWN) or level.turn(heading, side)
    end
    time, row, col = time + 1, row + level.ROW_STEP[heading], col + level.COL_STEP[heading]
    if math.min(row, col) < 1 or math.max(row, col) > game.size then return time end
    local cell = cell_at(row, col)
    local next_tail = apples[cell] and tail or tail + 1
    if (entered[cell] or -1) >= (slip.tail_first and next_tail or tail) then return time end
    entered[cell], tail = time, next_tail
    if not slip.apple_stays then apples[cell] = nil end
  end
end

---@param slip string
---@param name string
---@param advice string
---@return gridpuzzle.Mistake
local function variant(slip, name, advice)
  return mistake.modelled(name, advice, { function(game) return play(game, { [slip] = true }) end })
end

---@return gridpuzzle.Mistake[]
return function()
  return {
    variant(
      "tail_first",
      "tail-moves-first",
      "The tail moves before the collision test. Test the head's new cell with the tail in place."
    ),
    variant(
      "delays",
      "times-as-delays",
      "Turn times are read as delays. X counts from the start of the game, not from the last turn."
    ),
    variant(
      "apple_stays",
      "apple-stays",
      "An eaten apple stays on the board, and feeds the snake again. Remove it when it is eaten."
    ),
    variant(
      "swapped",
      "row-and-column-swapped",
      "An apple's row and column are swapped. The first number is the row, counted from the top."
    ),
    variant(
      "early",
      "turn-before-move",
      "The snake turns before the second's move. In second X it moves first, and then turns."
    ),
    variant(
      "compass",
      "left-and-down",
      "L and D are read as left and down on the board. They mean the snake's own left and right."
    ),
  }
end
