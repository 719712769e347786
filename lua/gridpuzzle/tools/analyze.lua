-- Counts a puzzle's positions, dead ends and shortest solutions.
local clock = require "gridpuzzle.base.clock"
local map = require "gridpuzzle.engine.map"
local options = require "gridpuzzle.base.options"
local puzzles = require "gridpuzzle.engine.puzzle"
local search = require "gridpuzzle.engine.search"

---@class gridpuzzle.AnalyzeOptions: gridpuzzle.SearchOptions
---@field progress? fun(states: integer) Called now and then.

---@class gridpuzzle.Analysis: gridpuzzle.Result
---@field complete boolean If false, `limit` says why, and each count is only "at least".
---@field reachable integer
---@field dead_ends integer
---@field shortest_solutions number An integer; from 2^53 on a float, which is rounded.
---@field first_trap? integer The fewest moves that reach a dead end.
---@field trap_moves? string[] Such moves.

local OPTIONS = search.with_options { progress = options.typed "function" }

---@param game gridpuzzle.Game
---@param from any
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Analysis
local function count(game, from, settings)
  local all <close> = map.new(game, from, settings)
  local dead_ends, trap = all:dead_ends()
  local analysis = { status = all.limit and "limit" or "unsolvable", limit = all.limit }
  analysis.complete, analysis.states, analysis.reachable = not all.limit, all.count, all.count
  analysis.dead_ends, analysis.shortest_solutions = dead_ends, 0
  if trap then
    analysis.trap_moves = all:moves_to(trap)
    analysis.first_trap = #analysis.trap_moves
  end
  local win = all:next_at(0, 0)
  if win then
    local distance, ways = all:distance(1)
    analysis.status, analysis.moves = "solved", all:moves_to(win)
    analysis.length = #analysis.moves
    analysis.shortest_solutions = distance == analysis.length
        and map.count_of(ways --[[@as number]])
      or 1
  end
  return analysis
end

---@param puzzle gridpuzzle.Puzzle
---@param given? gridpuzzle.AnalyzeOptions
---@return gridpuzzle.Analysis
return function(puzzle, given)
  local settings = options.check("analyze", given, OPTIONS)
  local deadline = clock.deadline(settings.max_seconds)
  local game, from = puzzles.open("analyze", puzzle, settings.from)
  local analysis = count(game, from, settings)
  if analysis.status ~= "limit" then return analysis end
  -- A search that prunes may still settle what counting could not.
  settings.max_seconds = clock.left(deadline)
  local result = search.solve(game, from, settings)
  if result.cost then return analysis end
  analysis.status, analysis.moves, analysis.length = result.status, result.moves, result.length
  analysis.shortest_solutions = result.moves and 1 or 0
  return analysis
end
