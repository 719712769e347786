-- The snake as people get it wrong.
local headings = require "gridpuzzle.base.headings"
local inputs = require "gridpuzzle.classic.snake.inputs"
local lists = require "gridpuzzle.classic.common.lists"
local mistake = require "gridpuzzle.classic.common.mistake"

local MIRRORED = { L = "D", D = "L" }

---@param row integer
---@param col integer
---@return integer
local function cell_at(row, col) return row << 16 | col end

---@param game table
---@param bug table<string, any>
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
    sides[bug.early and time - 1 or time] = bug.mirrored and MIRRORED[turn[2]] or turn[2]
  end
  return apples, sides
end

---@param game table
---@param bug table<string, any>
---@return integer time
local function play(game, bug)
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

---@param bug string
---@param name string
---@param advice string
---@return gridpuzzle.Mistake
local function variant(bug, name, advice)
  return mistake.modelled(name, advice, { function(game) return play(game, { [bug] = true }) end })
end

---@return gridpuzzle.Mistake
local function stops_at_last_turn()
  local function stopping(prints)
    return function(game)
      local time, last = play(game, {}), game.turns[#game.turns][1]
      return time <= last and time or prints(last)
    end
  end
  return mistake.modelled(
    "stops-at-last-turn",
    "The game stops when the turns run out. After its last turn the snake goes on until it crashes.",
    {
      stopping(function(last) return last end),
      stopping(function(last) return last + 1 end),
      stopping(function() return "" end),
      stopping(function() return 0 end),
      stopping(function() return -1 end),
    }
  )
end

---@return gridpuzzle.Mistake
local function unmarked_start()
  local found = mistake.modelled(
    "start-not-marked",
    "The start cell is not marked as body. Mark (1,1) before the first second: a snake that eats "
      .. "on every move can come back to it.",
    {
      function(game) return play(game, { unmarked_start = "cleared first" }) end,
      function(game) return play(game, { unmarked_start = "cleared last" }) end,
    }
  )
  function found.sample(random)
    local width, height = random:integer(1, 4), random:integer(1, 4)
    local lap = ("%dD%dD"):format(width, height):rep(2)
    return inputs.from_route(math.max(width, height) + 1, lap, 2 * (width + height))
  end
  return found
end

---@return gridpuzzle.Mistake
local function unshifted_apples()
  local found = mistake.modelled(
    "apples-not-shifted",
    "The board counts from 0, but the apples are placed as given. Subtract 1 from each apple's row "
      .. "and column.",
    { function(game) return play(game, { shift = 1 }) end }
  )
  local function overruns(game)
    return lists.filter(game.apples, function(at) return math.max(at[1], at[2]) == game.size end)[1]
  end
  local goes_wrong = assert(found.shows)
  function found.shows(case) return not overruns(case.level) and goes_wrong(case) end
  function found.causes(kind, case) return kind == "crash" and overruns(case.level) ~= nil end
  return found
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
    variant(
      "mirrored",
      "left-and-right-swapped",
      "L and D turn the wrong ways. D is clockwise: from heading right, it makes the snake head down."
    ),
    mistake.modelled(
      "one-second-short",
      "The answer is one second short. The second in which the snake crashes counts too.",
      { function(game) return play(game, {}) - 1 end }
    ),
    stops_at_last_turn(),
    unmarked_start(),
    unshifted_apples(),
  }
end
