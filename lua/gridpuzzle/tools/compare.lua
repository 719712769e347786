-- What a change of rules did to a level.
local costs = require "gridpuzzle.engine.costs"
local intended = require "gridpuzzle.tools.intended"
local map = require "gridpuzzle.engine.map"
local options = require "gridpuzzle.base.options"
local pack = require "gridpuzzle.input.pack"
local puzzles = require "gridpuzzle.engine.puzzle"
local rules = require "gridpuzzle.engine.rules"
local search = require "gridpuzzle.engine.search"

---@class gridpuzzle.Side: gridpuzzle.Result
---@field status "solved"|"unsolvable"|"limit"|"invalid"
---@field message? string Why it is invalid.
---@field shortest_solutions? number Unless a limit hides it.

---@class gridpuzzle.Comparison
---@field name string
---@field before gridpuzzle.Side
---@field after gridpuzzle.Side
---@field changes string[] Empty if none is proved.
---The move at which the old solution fails; one past its end if it just does not win.
---@field breaks_at? integer
---@field reason? string Why it does.

local compare = {}

local OPTIONS = options.with_limits { threads = search.THREADS, any = options.typed "boolean" }
-- Counting takes no shortcuts, so on a deep level it would dwarf the solving.
local POSITIONS_FOR_COUNTING = 2000000

---@param side gridpuzzle.Side
---@return boolean
local function is_proved(side) return side.status == "solved" and side.shortest ~= false end

---@param under gridpuzzle.Rules
---@param level string|gridpuzzle.Level
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Side
---@return gridpuzzle.Puzzle?
local function side_of(under, level, settings)
  local puzzle, message = under:load(level)
  if not puzzle then return { status = "invalid", message = message, states = 0 } end
  local side = intended.solve(puzzle, settings) --[[@as gridpuzzle.Side]]
  if side.status == "unsolvable" then side.shortest_solutions = 0 end
  if is_proved(side) then
    local bounded = setmetatable(
      { max_states = settings.max_states or POSITIONS_FOR_COUNTING },
      { __index = settings }
    )
    local best = map.count_best(puzzles.open("compare", puzzle), side, bounded)
    side.shortest_solutions = best.ways
    for field, value in pairs(best.solution or {}) do
      side[field] = value
    end
  end
  return side, puzzle
end

---The least and the most that the length or the cost of a side's best solution can be.
---@param side gridpuzzle.Side One that has a solution.
---@param measure "length"|"cost"
---@return number
---@return number
local function bounds(side, measure)
  local solution = costs.known(side) --[[@as gridpuzzle.Solution]]
  -- Solutions of one cost may differ in length, and only counting them finds the fewest moves.
  if measure == "length" and solution.cost and not side.shortest_solutions then
    return 0, math.huge
  end
  local most = solution[measure]
  return is_proved(side) and most or side.at_least or 0, most
end

---@param before gridpuzzle.Side
---@param after gridpuzzle.Side
---@param measure "length"|"cost"
---@param less string
---@param more string
---@return string? word
local function proved_change(before, after, measure, less, more)
  local old_least, old_most = bounds(before, measure)
  local new_least, new_most = bounds(after, measure)
  if costs.is_less(new_most, old_least) then return less end
  if costs.is_less(old_most, new_least) then return more end
end

---@param before gridpuzzle.Side
---@param after gridpuzzle.Side
---@return string[]
local function changes_between(before, after)
  if before.status == "invalid" then return { after.status ~= "invalid" and "valid" or nil } end
  if after.status == "invalid" then return { "invalid" } end
  local old_solution, new_solution = costs.known(before), costs.known(after)
  if old_solution and after.status == "unsolvable" then return { "unsolvable" } end
  if new_solution and before.status == "unsolvable" then return { "solvable" } end
  if not (old_solution and new_solution) then return {} end
  local changes = { (proved_change(before, after, "length", "shorter", "longer")) }
  if old_solution.cost and new_solution.cost then
    changes[#changes + 1] = proved_change(before, after, "cost", "cheaper", "dearer")
  end
  local old, new = before.shortest_solutions, after.shortest_solutions
  if old and new and (old == 1) ~= (new == 1) then
    changes[#changes + 1] = new == 1 and "unique" or "not unique"
  end
  return changes
end

---@param puzzle gridpuzzle.Puzzle
---@param moves string[]
---@return integer? at
---@return string? reason
local function where_it_breaks(puzzle, moves)
  local last
  for step in puzzle:replay(moves) do
    last = step
  end
  if puzzle:won(last.state) then return nil end
  return last.result.at or #moves + 1, last.result.reason or "it ends without a win"
end

---@param before gridpuzzle.Rules
---@param after gridpuzzle.Rules
---@param level string|gridpuzzle.Level
---@param name string
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Comparison
function compare.level(before, after, level, name, settings)
  local old = side_of(before, level, settings)
  local new, puzzle = side_of(after, level, settings)
  local comparison = { name = name, before = old, after = new }
  local solution = costs.known(old)
  if solution and puzzle then
    comparison.breaks_at, comparison.reason = where_it_breaks(puzzle, solution.moves)
    if not comparison.breaks_at then
      local game = puzzles.open("compare", puzzle)
      costs.offer(new, costs.solution(game, game.start, solution.moves))
    end
  end
  comparison.changes = changes_between(old, new)
  if comparison.breaks_at then table.insert(comparison.changes, "broken") end
  return comparison
end

---@param before gridpuzzle.Rules
---@param after gridpuzzle.Rules
---@param levels (string|gridpuzzle.Level)[]
---@param given? gridpuzzle.SolverOptions
---@return gridpuzzle.Comparison[]
function compare.pack(before, after, levels, given)
  options.argument("compare", "before", before, rules.check)
  options.argument("compare", "after", after, rules.check)
  options.argument("compare", "the levels", levels, pack.check)
  local settings, comparisons = options.check("compare", given, OPTIONS), {}
  for index, level in ipairs(levels) do
    comparisons[index] = compare.level(before, after, level, pack.name(level, index), settings)
  end
  return comparisons
end

return compare
