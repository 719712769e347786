-- The snake as people get it wrong.
local headings = require "gridpuzzle.base.headings"
local inputs = require "gridpuzzle.classic.snake.inputs"
local mistake = require "gridpuzzle.classic.common.mistake"

---@param row integer
---@param col integer
---@return integer
local function cell_at(row, col) return row << 16 | col end

---@param game table
---@param bug table<string, boolean>
---@return table<integer, true> apples
---@return table<integer, string> sides by the second after which each is taken
local function read(game, bug)
  local apples, sides, time = {}, {}, 0
  for _, apple in ipairs(game.apples) do
    apples[bug.swapped and cell_at(apple[2], apple[1]) or cell_at(apple[1], apple[2])] = true
  end
  for _, turn in ipairs(game.turns) do
    time = bug.delays and time + turn[1] or turn[1]
    sides[bug.early and time - 1 or time] = turn[2]
  end
  return apples, sides
end

---@param game table
---@param bug table<string, boolean>
---@return integer time
local function play(game, bug)
  local apples, sides = read(game, bug)
  local row, col, heading, time = 1, 1, 0, 0
  -- The body is the cells that were entered in second `tail` or later.
  local entered, tail = { [cell_at(1, 1)] = 0 }, 0
  while true do
    local side = sides[time]
    if side then
      heading = bug.compass and headings.CLOCKWISE[side] or inputs.turn(heading, side)
    end
    time, row, col = time + 1, row + inputs.ROW_STEP[heading], col + inputs.COL_STEP[heading]
    if math.min(row, col) < 1 or math.max(row, col) > game.size then return time end
    local cell = cell_at(row, col)
    local next_tail = apples[cell] and tail or tail + 1
    if (entered[cell] or -1) >= (bug.tail_first and next_tail or tail) then return time end
    entered[cell], tail = time, next_tail
    if not bug.apple_stays then apples[cell] = nil end
  end
end

---@param bug string
---@param name string
---@param advice string
---@return gridpuzzle.Mistake
local function variant(bug, name, advice)
  return mistake.modelled(name, advice, { function(game) return play(game, { [bug] = true }) end })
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
