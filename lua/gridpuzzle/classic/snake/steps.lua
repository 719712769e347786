-- A game of snake, one second at a time.
local Game = require "gridpuzzle.classic.snake.game"
local History = require "gridpuzzle.classic.snake.history"
local headings = require "gridpuzzle.base.headings"
local options = require "gridpuzzle.base.options"
local stepper = require "gridpuzzle.base.stepper"

---@class gridpuzzle.SnakeStep
---@field event "move"|"end"
---@field time integer
---@field head gridpuzzle.Cell
---@field tail gridpuzzle.Cell
---@field heading gridpuzzle.Heading After any turn of this second.
---@field length integer
---@field ate? boolean
---@field turned? "left"|"right"|"back"
---@field result? gridpuzzle.SnakeResult
---@field body fun(self: gridpuzzle.SnakeStep): gridpuzzle.Cell[] From the head to the tail.
---@field draw fun(self: gridpuzzle.SnakeStep, options?: gridpuzzle.DrawOptions): string

local TURNS = { "right", "back", "left" }

---@param from gridpuzzle.Heading
---@param to gridpuzzle.Heading
---@return "right"|"back"|"left"|nil
local function turn_between(from, to)
  return TURNS[(headings.CLOCKWISE[to] - headings.CLOCKWISE[from]) % 4]
end

---@param input string|gridpuzzle.SnakeLevel
---@param given? gridpuzzle.SnakeOptions
return function(input, given)
  given = options.check("snake_steps", given, Game.OPTIONS)
  local game, message = Game.open("snake_steps", input, given)
  if not game then options.misuse("snake_steps: %s", message) end
  ---@cast game -nil
  local snake, history = game.core, History.new(game)
  local steer = snake and given.steer and require "gridpuzzle.classic.snake.bot"(game)
  local Step = {
    __index = {
      body = function(step) return history:body(step) end,
      draw = function(step, size) return history:draw(step, size) end,
    },
  }
  local time, status = 0, snake and "playing" or "memory"
  local last_heading, last_eaten = game.heading, 0

  local function finish(ending)
    local result = game:result(time, ending)
    return setmetatable({
      event = "end",
      time = result.time,
      head = { table.unpack(result.head) },
      tail = snake and { select(6, snake:state()) } or { table.unpack(result.head) },
      heading = result.heading,
      length = result.length,
      result = result,
    }, Step)
  end

  return stepper("snake_steps", snake, given.max_seconds, function(out_of_time)
    if not snake or status ~= "playing" then return finish(status) end
    if time >= (given.max_moves or math.huge) then return finish "moves" end
    if out_of_time then return finish "seconds" end
    if steer then history:face(time, steer(time)) end
    local before = time
    time, status = snake:run(time + 1)
    if time == before then return finish(status) end
    local heading, row, col, length, eaten, tail_row, tail_col = snake:state()
    local ate, turned = eaten > last_eaten, turn_between(last_heading, heading)
    last_heading, last_eaten = heading, eaten
    if turned then history:face(time, heading) end
    if ate then history:eat(time, row, col) end
    return setmetatable({
      event = "move",
      time = time,
      head = { row, col },
      tail = { tail_row, tail_col },
      heading = heading,
      length = length,
      ate = ate,
      turned = turned,
    }, Step)
  end)
end
