local Game = require "gridpuzzle.classic.snake.game"
local now = require("gridpuzzle.core").now
local options = require "gridpuzzle.base.options"

---@param input string|gridpuzzle.SnakeLevel
---@param given? gridpuzzle.SnakeOptions
---@return gridpuzzle.SnakeResult?
---@return string? message
return function(input, given)
  given = options.check("solve_snake", given, Game.OPTIONS)
  if given.steer and not (given.max_moves or given.max_seconds) then
    options.misuse "solve_snake: a bot may play for ever, so steer needs max_moves or max_seconds"
  end
  local deadline = given.max_seconds and now() + given.max_seconds
  local game, message = Game.open("solve_snake", input, given)
  if not game then return nil, message end
  local snake <close> = game.core
  if not snake then return game:result(0, "memory") end
  local steer = given.steer and require "gridpuzzle.classic.snake.bot"(game)
  local time, status, last_second = 0, "playing", given.max_moves or math.huge
  while status == "playing" do
    if time >= last_second then return game:result(time, "moves") end
    if deadline and now() >= deadline then return game:result(time, "seconds") end
    if steer then steer(time) end
    time, status = snake:run(steer and time + 1 or last_second)
  end
  return game:result(time, status)
end
