-- The snake as people get it wrong.
local lists = require "gridpuzzle.base.lists"
local mistake = require "gridpuzzle.classic.common.mistake"
local play = require "gridpuzzle.classic.snake.model"

---@param name string
---@param advice string
---@param ... gridpuzzle.SnakeBug one for each form
---@return gridpuzzle.Mistake
local function variant(name, advice, ...) return mistake.modelled(name, advice, play, { ... }) end

---@param game table
---@param bug { past: integer?, prints: string? } Seconds past the last turn, or a fixed text.
---@return string|integer
local function play_to_last_turn(game, bug)
  local time = play(game, {})
  local last = game.turns[#game.turns][1]
  if time <= last then return time end
  return bug.prints or last + bug.past
end

---@return gridpuzzle.Mistake
local function unshifted_apples()
  local found = variant(
    "apples-not-shifted",
    "The board counts from 0, but the apples are placed as given. Subtract 1 from each apple's row "
      .. "and column.",
    { shift = 1 }
  )
  function found.causes(kind, case)
    local function overruns(apple) return math.max(apple[1], apple[2]) == case.level.size end
    return kind == "crash" and #lists.filter(case.level.apples, overruns) > 0
  end
  return found
end

---@return gridpuzzle.Mistake[]
return function()
  return {
    variant(
      "tail-moves-first",
      "The tail moves before the collision test. Test the head's new cell with the tail in place.",
      { tail_first = true }
    ),
    variant(
      "times-as-delays",
      "Turn times are read as delays. X counts from the start of the game, not from the last turn.",
      { delays = true }
    ),
    variant(
      "apple-stays",
      "An eaten apple stays on the board, and feeds the snake again. Remove it when it is eaten.",
      { apple_stays = true }
    ),
    variant(
      "row-and-column-swapped",
      "An apple's row and column are swapped. The first number is the row, counted from the top.",
      { swapped = true }
    ),
    variant(
      "turn-before-move",
      "The snake turns before the second's move. In second X it moves first, and then turns.",
      { late = -1 }
    ),
    variant(
      "left-and-down",
      "L and D are read as left and down on the board. They mean the snake's own left and right.",
      { compass = true }
    ),
    variant(
      "left-and-right-swapped",
      "L and D turn the wrong ways. D is clockwise: from heading right, it makes the snake head down.",
      { mirrored = true }
    ),
    mistake.modelled(
      "one-second-short",
      "The answer is one second short. The second in which the snake crashes counts too.",
      function(game, bug) return play(game, bug) - 1 end,
      { {} }
    ),
    mistake.modelled(
      "stops-at-last-turn",
      "The game stops when the turns run out. After its last turn the snake goes on until it crashes.",
      play_to_last_turn,
      { { past = 0 }, { past = 1 }, { prints = "" }, { prints = "0" }, { prints = "-1" } }
    ),
    variant(
      "start-not-marked",
      "The start cell is not marked as body. Mark (1,1) before the first second: a snake that eats "
        .. "on every move can come back to it.",
      { unmarked_start = "cleared first" },
      { unmarked_start = "cleared last" }
    ),
    unshifted_apples(),
  }
end
