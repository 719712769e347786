-- Checks a game of snake, and gives it back as a table.
local Game = require "gridpuzzle.classic.snake.game"
local options = require "gridpuzzle.base.options"
local packed = require "gridpuzzle.input.classic.packed"

local OPTIONS = { start = Game.OPTIONS.start }

---@param list string
---@return [integer, "L"|"R"][] turns In order of time.
local function unpack_turns(list)
  local seconds = {}
  local sides = {}
  local sorted = true
  for index = 1, packed.count(list) do
    local second, quarters = packed.get(list, index)
    seconds[index] = second
    sides[second] = quarters == 1 and "R" or "L"
    sorted = sorted and second > (seconds[index - 1] or 0)
  end
  if not sorted then table.sort(seconds) end
  local turns = {}
  for index, second in ipairs(seconds) do
    turns[index] = { second, sides[second] }
  end
  return turns
end

---@param input string|gridpuzzle.SnakeLevel
---@param given? { start: gridpuzzle.Cell? }
---@return gridpuzzle.SnakeLevel?
---@return string? message
return function(input, given)
  local game, message =
    Game.open("parse_snake", input, options.check("parse_snake", given, OPTIONS))
  if not game then return nil, message end
  if not game.core then return nil, "not enough memory to check the level" end
  game.core:close()
  local board = game.board
  return {
    size = board.rows == board.cols and board.rows or { board.rows, board.cols },
    apples = packed.unpack(board.apples),
    walls = board.walls ~= "" and packed.unpack(board.walls) or nil,
    turns = unpack_turns(board.turns),
  }
end
