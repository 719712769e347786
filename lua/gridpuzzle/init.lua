-- The public API. Each function loads its module on first use, to keep start-up short.

-- Older versions of Lua can compile this file and no other, so it is here that they are told.
if _VERSION < "Lua 5.4" then
  error(("gridpuzzle needs Lua 5.4 or later, but this is %s; try lua5.4"):format(_VERSION), 0)
end

---@class gridpuzzle
local gp = {}

gp.version = "0.3.0"

---Checks a marble board, given as the judge's text or a table, and returns it as a new table.
---@param input string|gridpuzzle.MarblesLevel
---@return gridpuzzle.MarblesLevel? level
---@return string? message
function gp.parse_marbles(input) return require("gridpuzzle.input.classic.marbles").level(input) end

---Finds the fewest tilts that drop the red marble and not the blue: ten at most, unless lifted.
---@param input string|gridpuzzle.MarblesLevel
---@param options? gridpuzzle.MarblesOptions
---@return gridpuzzle.Result? result
---@return string? message
function gp.solve_marbles(input, options)
  return require("gridpuzzle.classic.marbles.solver").solve(input, options)
end

---Iterates over the positions that the search visits and rejects. Raises on bad input.
---@param input string|gridpuzzle.MarblesLevel
---@param options? gridpuzzle.MarblesOptions
---@return fun(): gridpuzzle.MarblesStep? next_step
---@return nil
---@return nil
---@return any closer Frees the search when the loop is left.
function gp.marbles_steps(input, options)
  return require("gridpuzzle.classic.marbles.solver").steps(input, options)
end

---Iterates over a list of tilts, and judges it. Raises on bad input.
---@param input string|gridpuzzle.MarblesLevel
---@param moves string[]|string
---@return fun(): gridpuzzle.MarblesStep? next_step
function gp.marbles_replay(input, moves)
  return require("gridpuzzle.classic.marbles.solver").replay(input, moves)
end

---Checks a game of snake, given as the judge's text or a table, and returns it as a new table.
---@param input string|gridpuzzle.SnakeLevel
---@param options? { start: gridpuzzle.Cell? } Where the snake will start, if not on (1, 1).
---@return gridpuzzle.SnakeLevel? level
---@return string? message
function gp.parse_snake(input, options)
  return require "gridpuzzle.classic.snake.level"(input, options)
end

---Plays a game of snake to its end.
---@param input string|gridpuzzle.SnakeLevel
---@param options? gridpuzzle.SnakeOptions
---@return gridpuzzle.SnakeResult? result
---@return string? message
function gp.solve_snake(input, options)
  return require("gridpuzzle.classic.snake.game").solve(input, options)
end

---Iterates over a game of snake, a second at a time. Raises on bad input.
---@param input string|gridpuzzle.SnakeLevel
---@param options? gridpuzzle.SnakeOptions
---@return fun(): gridpuzzle.SnakeStep? next_step
---@return nil
---@return nil
---@return any closer Frees the game when the loop is left.
function gp.snake_steps(input, options)
  return require "gridpuzzle.classic.snake.steps"(input, options)
end

---Finds a shortest path over a wall of tiles, or with the option `cost` a cheapest one.
---@param input string|gridpuzzle.TilesLevel
---@param options? gridpuzzle.TilesOptions
---@return gridpuzzle.TilesResult? result
---@return string? message
function gp.solve_tiles(input, options)
  return require("gridpuzzle.classic.tiles.solver").solve(input, options)
end

---Iterates over the tiles that the search visits and rejects. Raises on bad input.
---@param input string|gridpuzzle.TilesLevel
---@param options? gridpuzzle.TilesOptions
---@return fun(): gridpuzzle.TilesStep? next_step
---@return nil
---@return nil
---@return any closer Frees the search when the loop is left.
function gp.tiles_steps(input, options)
  return require "gridpuzzle.classic.tiles.steps"(input, options)
end

---Iterates over a path of tile numbers, and judges it. Raises on bad input.
---@param input string|gridpuzzle.TilesLevel
---@param path integer[]
---@param options? gridpuzzle.TilesOptions
---@return fun(): gridpuzzle.TilesReplayStep? next_step
function gp.tiles_replay(input, path, options)
  return require "gridpuzzle.classic.tiles.replay"(input, path, options)
end

---Checks a wall of tiles, given as the judge's text or a table, and returns it as a new table.
---@param input string|gridpuzzle.TilesLevel
---@return gridpuzzle.TilesLevel? level
---@return string? message
function gp.parse_tiles(input) return require("gridpuzzle.input.classic.tiles").level(input) end

---Bundled rules by name, or those of a rule file by path. A rule file is a program, and is run.
---@param name string
---@return gridpuzzle.Rules
function gp.rules(name) return require("gridpuzzle.engine.rule_file").require(name) end

---Rules for any puzzle on a grid, as Lua functions over a board. What they do is learned, and
---searched in C.
---@param definition gridpuzzle.GridRules
---@return gridpuzzle.Rules
function gp.grid(definition)
  return require("gridpuzzle.engine.rules").new(require "gridpuzzle.games.grid", definition)
end

---Rules for pieces on a grid, which are searched with no Lua in the loop.
---@param definition gridpuzzle.PieceRules
---@return gridpuzzle.Rules
function gp.pieces(definition)
  return require("gridpuzzle.engine.rules").new(require "gridpuzzle.games.pieces", definition)
end

---Rules for any puzzle, as Lua functions over plain data.
---@param definition gridpuzzle.DefinedRules
---@return gridpuzzle.Rules
function gp.define(definition)
  return require("gridpuzzle.engine.rules").new(require "gridpuzzle.games.defined", definition)
end

---Cuts the text of a pack into levels. A bad one has a `message`, and spoils no other.
---@param text string
---@return gridpuzzle.Level[]? levels
---@return string? message
function gp.parse_pack(text) return require("gridpuzzle.input.pack").parse(text) end

---As `parse_pack`, from a file.
---@param path string
---@return gridpuzzle.Level[]? levels
---@return string? message
function gp.read_pack(path) return require("gridpuzzle.input.pack").read(path) end

---The text of a pack of these levels.
---@param levels gridpuzzle.Level[]
---@return string? text
---@return string? message
function gp.format_pack(levels) return require("gridpuzzle.input.pack").format(levels) end

---As `format_pack`, to a file, which is written whole or not at all.
---@param path string
---@param levels gridpuzzle.Level[]
---@return true? done
---@return string? message
function gp.write_pack(path, levels) return require("gridpuzzle.input.pack").write(path, levels) end

---Counts a puzzle's positions, dead ends and shortest solutions.
---@param puzzle gridpuzzle.Puzzle
---@param options? gridpuzzle.AnalyzeOptions
---@return gridpuzzle.Analysis
function gp.analyze(puzzle, options) return require "gridpuzzle.tools.analyze"(puzzle, options) end

---Explores a puzzle once, to tell the moves left, a best move and the solutions from any position.
---@param puzzle gridpuzzle.Puzzle
---@param options? gridpuzzle.MapOptions
---@return gridpuzzle.PuzzleMap
function gp.map(puzzle, options) return require "gridpuzzle.tools.map"(puzzle, options) end

---A puzzle's graph of positions in Graphviz's DOT: the first 10,000, unless `max_states` is given.
---@param puzzle gridpuzzle.Puzzle
---@param options? gridpuzzle.SearchOptions
---@return string dot
---@return string? limit The limit that cut it short.
---@return string[]? warnings
function gp.dot(puzzle, options) return require "gridpuzzle.tools.dot"(puzzle, options) end

---What a change of rules did to each level.
---@param before gridpuzzle.Rules
---@param after gridpuzzle.Rules
---@param levels (string|gridpuzzle.Level)[]
---@param options? gridpuzzle.SolverOptions
---@return gridpuzzle.Comparison[]
function gp.compare(before, after, levels, options)
  return require("gridpuzzle.tools.compare").pack(before, after, levels, options)
end

---Makes levels to order.
---@param rules gridpuzzle.Rules
---@param order? gridpuzzle.Order
---@return gridpuzzle.Generated? generated
---@return string? message If the order makes no sense for these rules.
function gp.generate(rules, order) return require "gridpuzzle.tools.generate"(rules, order) end

---The levels without copies, rotations or mirror images, and a list of those dropped.
---@param rules gridpuzzle.Rules
---@param levels gridpuzzle.Level[]
---@param options? gridpuzzle.SolverOptions
---@return gridpuzzle.Level[]? kept
---@return gridpuzzle.Dropped[]|string|nil dropped_or_message
---@return string[]? warnings
function gp.merge(rules, levels, options)
  return require "gridpuzzle.tools.merge"(rules, levels, options)
end

---Copies of the levels without the walls that do nothing, and a report on each.
---@param rules gridpuzzle.Rules
---@param levels (string|gridpuzzle.Level)[]
---@param options? gridpuzzle.TidyOptions
---@return gridpuzzle.Level[]? tidied
---@return gridpuzzle.TidyReport[]|string|nil reports_or_message
function gp.tidy(rules, levels, options)
  return require("gridpuzzle.tools.tidy").pack(rules, levels, options)
end

---The levels and their solutions as JSON or as Lua, and the result of solving each.
---@param rules gridpuzzle.Rules
---@param levels (string|gridpuzzle.Level)[]
---@param options? gridpuzzle.ExportOptions
---@return string? text
---@return gridpuzzle.Result[]|string|nil results_or_message
function gp.export(rules, levels, options)
  return require "gridpuzzle.tools.export"(rules, levels, options)
end

---One self-contained web page on which the levels can be played, and a report on each. A bad level
---is left out; if all are bad, there is no page.
---@param rules gridpuzzle.Rules
---@param levels (string|gridpuzzle.Level)[]
---@param options? gridpuzzle.PageOptions
---@return string? html
---@return gridpuzzle.PageReport[]|string reports_or_message
function gp.html(rules, levels, options)
  return require("gridpuzzle.page").html(rules, levels, options)
end

return gp
