-- Counts a puzzle's positions, dead ends and shortest solutions, or with costs cheapest ones.
local clock = require "gridpuzzle.base.clock"
local intended = require "gridpuzzle.tools.intended"
local map = require "gridpuzzle.engine.map"
local options = require "gridpuzzle.base.options"
local puzzles = require "gridpuzzle.engine.puzzle"
local search = require "gridpuzzle.engine.search"

---@class gridpuzzle.AnalyzeOptions: gridpuzzle.SearchOptions
---@field progress? fun(states: integer) Called now and then.
---@field solutions? number List up to this many shortest solutions.

---@class gridpuzzle.Analysis: gridpuzzle.Result
---@field complete boolean If false, `limit` says why, and each count is only "at least".
---@field reachable integer
---@field dead_ends integer
---@field shortest_solutions number An integer; from 2^53 on a float, which is rounded;
---and math.huge past the largest float.
---@field first_trap? integer The fewest moves that reach a dead end, unless a limit hides it.
---@field trap_moves? string[] Such moves.
---@field difficulty? number Minus log2 of the chance that random play is a shortest solution.
---@field solutions? string[][]
---@field intended? "shortest"|"longer"|"broken" What the level's `solution:` is.
---@field intended_length? integer Unless it is broken.
---@field intended_cost? number Likewise, where moves have costs.
---@field intended_fault? string Why it is broken.

local OPTIONS =
  search.with_options { progress = options.typed "function", solutions = options.count }

---@param all gridpuzzle.Map
---@param most number
---@param deadline number
---@return string[][]
---@return "seconds"? limit
local function list_solutions(all, most, deadline)
  local list = {}
  for moves in all:solutions(all:state(1)) do
    if #list >= most then break end
    if list[1] and clock.now() >= deadline then return list, "seconds" end
    list[#list + 1] = moves
  end
  return list
end

---@param analysis gridpuzzle.Analysis
---@param solution gridpuzzle.Solution|gridpuzzle.Result A best one.
local function set_solution(analysis, solution)
  analysis.status = "solved"
  analysis.moves = solution.moves
  analysis.length = solution.length
  analysis.cost = solution.cost
  analysis.shortest_solutions = 1
end

---@param game gridpuzzle.Game
---@param from any
---@param settings gridpuzzle.AnalyzeOptions
---@param deadline number
---@return gridpuzzle.Analysis
local function count(game, from, settings, deadline)
  local all <close> = map.audited(game, from, settings --[[@as gridpuzzle.Settings]])
  local dead_ends, trap = all:dead_ends()
  local analysis = { limit = all.limit, reason = all.reason, warnings = all.warnings }
  analysis.status = all.limit and not all.reason and "limit" or "unsolvable"
  analysis.complete = not all.limit
  analysis.states = all.count
  analysis.reachable = all.count
  analysis.dead_ends = dead_ends
  analysis.shortest_solutions = 0
  if trap then
    analysis.trap_moves = all:moves_to(trap)
    analysis.first_trap = #analysis.trap_moves
  end
  local solution = all:solution()
  if not solution then return analysis end
  set_solution(analysis, solution)
  local distance, ways = all:distance(1)
  if distance ~= analysis.length then return analysis end
  analysis.shortest_solutions = map.count_of(ways --[[@as number]])
  local lacks, late
  analysis.difficulty, lacks = all:difficulty()
  if settings.solutions then
    analysis.solutions, late = list_solutions(all, settings.solutions, deadline)
  end
  analysis.limit = analysis.limit or lacks or late
  analysis.complete = not analysis.limit
  return analysis
end

---A search that prunes may still settle what counting could not.
---@param analysis gridpuzzle.Analysis
---@param result gridpuzzle.Result
local function settle(analysis, result)
  analysis.warnings = result.warnings
  analysis.reason = result.reason
  analysis.status = result.status
  analysis.at_least = result.at_least
  analysis.best = result.best
  if result.moves then set_solution(analysis, result) end
end

---@param puzzle gridpuzzle.Puzzle
---@param given? gridpuzzle.AnalyzeOptions
---@return gridpuzzle.Analysis
return function(puzzle, given)
  local settings = options.check("analyze", given, OPTIONS)
  local deadline = clock.deadline(settings.max_seconds)
  local game, from = puzzles.open("analyze", puzzle, settings.from)
  intended.try(puzzle)
  local analysis = count(game, from, settings, deadline)
  if analysis.status == "limit" then
    settings.max_seconds = clock.left(deadline)
    settle(analysis, search.solve(game, from, settings))
  end
  if settings.solutions and not analysis.solutions then
    analysis.solutions = { settings.solutions > 0 and analysis.moves or nil }
  end
  local solution = puzzle.level.properties.solution
  if solution and game:key(from) == game:key(game.start) then
    intended.check(analysis, game, solution)
  end
  return analysis
end
