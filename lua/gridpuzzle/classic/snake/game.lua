-- Sets a game of snake up in the core, plays it, and says how it ended.
local clock = require "gridpuzzle.base.clock"
local core = require "gridpuzzle.core"
local headings = require "gridpuzzle.base.headings"
local options = require "gridpuzzle.base.options"
local packed = require "gridpuzzle.input.classic.packed"
local parse = require "gridpuzzle.input.classic.snake"

---@class gridpuzzle.SnakeOptions: gridpuzzle.Limits
---@field start? gridpuzzle.Cell { 1, 1 } unless given.
---@field heading? gridpuzzle.Heading "R" unless given.
---@field wrap? boolean Leaving by an edge enters at the opposite one.
---@field tail_first? boolean Unless the snake grows, its tail is freed before the collision test.
---@field grow? "apples"|"always"
---@field steer? fun(view: gridpuzzle.SnakeView): gridpuzzle.Heading? Takes the place of the turns.

---@class gridpuzzle.SnakeResult
---@field status "crashed"|"endless"|"limit"
---@field time integer The fatal second, or else the last one played.
---@field cause? "wall"|"body"
---@field at? gridpuzzle.Cell The cell that it ran into, which may be just off the board.
---@field limit? "moves"|"memory"|"seconds"
---@field head gridpuzzle.Cell
---@field heading gridpuzzle.Heading
---@field length integer
---@field eaten integer

---@class gridpuzzle.SnakeGame
---@field board gridpuzzle.SnakeBoard
---@field options gridpuzzle.SnakeOptions
---@field start gridpuzzle.Cell
---@field heading gridpuzzle.Heading The first one.
---@field core? gridpuzzle.core.Snake Nil if there was no memory to set it up.
local Game = {}
Game.__index = Game

-- Cells are placed in slices of this many bytes, so that Ctrl-C is heard.
local SLICE = packed.BYTES << 15

local WHOLE = options.integer(math.mininteger, math.maxinteger)

local cell = options.expect(
  "{ row, column }, two whole numbers",
  function(value)
    return type(value) == "table" and #value == 2 and WHOLE(value[1]) and WHOLE(value[2])
  end
)

Game.OPTIONS = options.with_limits {
  start = cell,
  heading = options.one_of(table.unpack(headings.ALL)),
  wrap = options.typed "boolean",
  tail_first = options.typed "boolean",
  grow = options.one_of("apples", "always"),
  steer = options.typed "function",
}

---@param name "apples"|"walls"
---@param index integer An entry whose cell was taken.
---@param place gridpuzzle.SnakePlace
---@return string message
function Game:explain_overlap(name, index, place)
  local row, col = packed.get(self.board[name], index)
  local subject = ("%s: the %s on (%d, %d)"):format(place(name, index), name:sub(1, -2), row, col)
  if row == self.start[1] and col == self.start[2] then
    return subject .. " is under the snake's start"
  end
  local first = packed.find(self.board[name], 1, row, col)
  if first < index then return subject .. " is listed twice; first at " .. place(name, first) end
  return subject .. " is in a wall, " .. place("walls", packed.find(self.board.walls, 1, row, col))
end

---@param second integer One that has two turns.
---@param place gridpuzzle.SnakePlace
---@return string message
function Game:explain_repeat(second, place)
  local first = packed.find(self.board.turns, 1, second)
  local again = packed.find(self.board.turns, first + 1, second)
  local format = "%s: two turns in second %d; the first is at %s"
  return format:format(place("turns", again), second, place("turns", first))
end

---@param snake gridpuzzle.core.Snake
---@param place gridpuzzle.SnakePlace
---@return boolean loaded
---@return string? message Nil if it is memory that is wanting.
function Game:load(snake, place)
  for _, name in ipairs { "walls", "apples" } do
    for first = 1, #self.board[name], SLICE do
      local cells = self.board[name]:sub(first, first + SLICE - 1)
      local placed, status = snake:place(cells, name:sub(1, -2))
      if status == "memory" then return false end
      if placed < packed.count(cells) then
        return false, self:explain_overlap(name, first // packed.BYTES + placed + 1, place)
      end
    end
  end
  local repeated, status = snake:script(self.board.turns)
  if repeated > 0 then return false, self:explain_repeat(repeated, place) end
  return status ~= "memory"
end

---@param caller string
---@param input string|gridpuzzle.SnakeLevel
---@param given gridpuzzle.SnakeOptions Already checked.
---@return gridpuzzle.SnakeGame?
---@return string? message
function Game.open(caller, input, given)
  local start = given.start or { 1, 1 }
  local heading = given.heading or "R"
  local row, col = math.floor(start[1]), math.floor(start[2])
  local board, place = parse(caller, input)
  if not board then return nil, tostring(place) end
  if row < 1 or row > board.rows or col < 1 or col > board.cols then
    return nil,
      ("start: (%d, %d) is off the %d by %d board"):format(row, col, board.rows, board.cols)
  end
  local game =
    setmetatable({ board = board, options = given, start = { row, col }, heading = heading }, Game)
  local snake = core.snake(
    board.rows,
    board.cols,
    row,
    col,
    heading,
    given.wrap,
    given.tail_first,
    given.grow == "always",
    given.steer ~= nil,
    given.max_memory or options.DEFAULT_MEMORY
  )
  if not snake then return game end
  local loaded, message = game:load(snake, place --[[@as gridpuzzle.SnakePlace]])
  if not loaded then snake:close() end
  if message then return nil, message end
  game.core = loaded and snake or nil
  return game
end

---The cell `distance` steps along a heading. It may be off the board, unless that wraps.
---@param row integer
---@param col integer
---@param heading gridpuzzle.Heading
---@param distance integer
---@return integer row
---@return integer col
function Game:along(row, col, heading, distance)
  local step = headings.STEPS[heading]
  row, col = row + step[1] * distance, col + step[2] * distance
  if not self.options.wrap then return row, col end
  return (row - 1) % self.board.rows + 1, (col - 1) % self.board.cols + 1
end

---@param survived integer
---@param ending string A cause, a limit, or "endless".
---@return gridpuzzle.SnakeResult
function Game:result(survived, ending)
  local heading = self.heading
  local row = self.start[1]
  local col = self.start[2]
  local length = 1
  local eaten = 0
  if self.core then
    heading, row, col, length, eaten = self.core:state()
  end
  local result = {
    status = "endless",
    time = survived,
    head = { row, col },
    heading = heading,
    length = length,
    eaten = eaten,
  }
  if ending == "wall" or ending == "body" then
    result.status = "crashed"
    result.cause = ending
    result.time = survived + 1
    result.at = { self:along(row, col, heading, 1) }
  elseif ending ~= "endless" then
    result.status = "limit"
    result.limit = ending
  end
  return result
end

---@param input string|gridpuzzle.SnakeLevel
---@param given? gridpuzzle.SnakeOptions
---@return gridpuzzle.SnakeResult?
---@return string? message
function Game.solve(input, given)
  given = options.check("solve_snake", given, Game.OPTIONS)
  if given.steer and not (given.max_moves or given.max_seconds) then
    options.misuse "solve_snake: a bot may play for ever, so steer needs max_moves or max_seconds"
  end
  local deadline = clock.deadline(given.max_seconds)
  local game, message = Game.open("solve_snake", input, given)
  if not game then return nil, message end
  local snake <close> = game.core
  if not snake then return game:result(0, "memory") end
  local steer = given.steer and require "gridpuzzle.classic.snake.bot"(game)
  local time = 0
  local last_second = given.max_moves or math.huge
  if last_second == 0 then return game:result(0, "moves") end
  local function play()
    if steer then steer(time) end
    local status
    time, status = snake:run(steer and time + 1 or last_second)
    return status ~= "playing" and status or time >= last_second and "moves"
  end
  local ending = clock.left(deadline) > 0 and clock.run_until(deadline, play)
  return game:result(time, ending or "seconds")
end

return Game
