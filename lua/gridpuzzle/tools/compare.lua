-- What a change of rules did to a level.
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

local OPTIONS = options.with_limits { threads = search.THREADS }
-- Counting takes no shortcuts, so on a deep level it would dwarf the solving.
local POSITIONS_FOR_COUNTING = 2000000

---@param under gridpuzzle.Rules
---@param level string|gridpuzzle.Level
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Side
---@return gridpuzzle.Puzzle?
local function side_of(under, level, settings)
  local puzzle, message = under:load(level)
  if not puzzle then return { status = "invalid", message = message, states = 0 } end
  local side = puzzle:solve(settings) --[[@as gridpuzzle.Side]]
  if side.status == "unsolvable" then side.shortest_solutions = 0 end
  if side.moves then
    local bounded = setmetatable(
      { max_states = settings.max_states or POSITIONS_FOR_COUNTING },
      { __index = settings }
    )
    side.shortest_solutions = map.count_best(puzzles.open("compare", puzzle), side, bounded).ways
  end
  return side, puzzle
end

---@param before gridpuzzle.Side
---@param after gridpuzzle.Side
---@return string[]
local function changes_between(before, after)
  if before.status ~= after.status then
    if before.status == "invalid" then return { "valid" } end
    if after.status ~= "invalid" and (before.limit or after.limit) then return {} end
    return { after.status == "solved" and "solvable" or after.status }
  end
  local changes = {}
  if before.length ~= after.length then
    changes[1] = after.length < before.length and "shorter" or "longer"
  end
  if before.cost and after.cost and before.cost ~= after.cost then
    changes[#changes + 1] = after.cost < before.cost and "cheaper" or "dearer"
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
  local old, new, puzzle = side_of(before, level, settings), side_of(after, level, settings)
  local comparison = { name = name, before = old, after = new, changes = changes_between(old, new) }
  if old.moves and puzzle then
    comparison.breaks_at, comparison.reason = where_it_breaks(puzzle, old.moves)
  end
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
