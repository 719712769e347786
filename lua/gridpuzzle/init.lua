-- The public API. Each function loads its module on first use, to keep start-up short.

---@class gridpuzzle
local gp = {}

gp.version = "0.1.0"

---Checks a marble board, given as the judge's text or a table, and returns it as a new table.
---@param input string|gridpuzzle.MarblesLevel
---@return gridpuzzle.MarblesLevel? level
---@return string? message
function gp.parse_marbles(input) return require("gridpuzzle.marbles.parse").level(input) end

---Checks a game of snake, given as the judge's text or a table, and returns it as a new table.
---@param input string|gridpuzzle.SnakeLevel
---@param options? { start: gridpuzzle.Cell? } Where the snake will start, if not on (1, 1).
---@return gridpuzzle.SnakeLevel? level
---@return string? message
function gp.parse_snake(input, options) return require "gridpuzzle.snake.level"(input, options) end

---Plays a game of snake to its end.
---@param input string|gridpuzzle.SnakeLevel
---@param options? gridpuzzle.SnakeOptions
---@return gridpuzzle.SnakeResult? result
---@return string? message
function gp.solve_snake(input, options) return require "gridpuzzle.snake.solve"(input, options) end

---Iterates over a game of snake, a second at a time. Raises on bad input.
---@param input string|gridpuzzle.SnakeLevel
---@param options? gridpuzzle.SnakeOptions
---@return fun(): gridpuzzle.SnakeStep? next_step
---@return nil
---@return nil
---@return any closer Frees the game when the loop is left.
function gp.snake_steps(input, options) return require "gridpuzzle.snake.steps"(input, options) end

---Finds a shortest path over a wall of tiles, or with the option `cost` a cheapest one.
---@param input string|gridpuzzle.TilesLevel
---@param options? gridpuzzle.TilesOptions
---@return gridpuzzle.TilesResult? result
---@return string? message
function gp.solve_tiles(input, options) return require "gridpuzzle.tiles.solve"(input, options) end

---Iterates over the tiles that the search visits and rejects. Raises on bad input.
---@param input string|gridpuzzle.TilesLevel
---@param options? gridpuzzle.TilesOptions
---@return fun(): gridpuzzle.TilesStep? next_step
---@return nil
---@return nil
---@return any closer Frees the search when the loop is left.
function gp.tiles_steps(input, options) return require "gridpuzzle.tiles.steps"(input, options) end

---Iterates over a path of tile numbers, and judges it. Raises on bad input.
---@param input string|gridpuzzle.TilesLevel
---@param path integer[]
---@param options? gridpuzzle.TilesOptions
---@return fun(): gridpuzzle.TilesReplayStep? next_step
function gp.tiles_replay(input, path, options)
  return require "gridpuzzle.tiles.replay"(input, path, options)
end

---Checks a wall of tiles, given as the judge's text or a table, and returns it as a new table.
---@param input string|gridpuzzle.TilesLevel
---@return gridpuzzle.TilesLevel? level
---@return string? message
function gp.parse_tiles(input) return require("gridpuzzle.tiles.parse").level(input) end

return gp
