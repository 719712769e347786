-- The snake as a student writes it, with a switch for each mistake.
local headings = require "gridpuzzle.base.headings"
local inputs = require "gridpuzzle.classic.snake.inputs"

---@class gridpuzzle.SnakeBug
---@field shift? integer Added to an apple's row and column.
---@field swapped? boolean
---@field delays? boolean
---@field late? integer Seconds added to the time of each turn.
---@field mirrored? boolean
---@field compass? boolean
---@field tail_first? boolean
---@field apple_stays? boolean
---@field unmarked_start? "cleared first"|"cleared last"

local MIRRORED = { L = "D", D = "L" }

---@param row integer
---@param col integer
---@return integer
local function cell_at(row, col) return row << 16 | col end

---@param game table
---@param bug gridpuzzle.SnakeBug
---@return table<integer, true> apples
---@return table<integer, string> sides by the second after which each is taken
local function read(game, bug)
  local apples, sides, time = {}, {}, 0
  for _, apple in ipairs(game.apples) do
    local row, col = apple[1] + (bug.shift or 0), apple[2] + (bug.shift or 0)
    apples[bug.swapped and cell_at(col, row) or cell_at(row, col)] = true
  end
  for _, turn in ipairs(game.turns) do
    time = bug.delays and time + turn[1] or turn[1]
    sides[time + (bug.late or 0)] = bug.mirrored and MIRRORED[turn[2]] or turn[2]
  end
  return apples, sides
end

---@param game table
---@param bug gridpuzzle.SnakeBug
---@return integer time
return function(game, bug)
  local apples, sides = read(game, bug)
  local row, col, heading, time = 1, 1, 0, 0
  -- The body is the cells that were entered in second `tail` or later.
  local entered, tail = { [cell_at(1, 1)] = not bug.unmarked_start and 0 or nil }, 0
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
    entered[cell] = time
    if bug.unmarked_start == "cleared last" and tail == 0 then entered[cell_at(1, 1)] = nil end
    tail = next_tail
    if not bug.apple_stays then apples[cell] = nil end
  end
end
