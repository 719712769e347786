-- A level's `solution:` property, which is the solution that its designer intends.
local costs = require "gridpuzzle.engine.costs"
local puzzles = require "gridpuzzle.engine.puzzle"
local shortcuts = require "gridpuzzle.engine.audit.shortcuts"
local steps = require "gridpuzzle.engine.steps"

local intended = {}

---Plays a solution as people write one: moves with spaces between, or headings run together in
---either case, as Sokoban's are.
---@param game gridpuzzle.Game
---@param text string
---@return gridpuzzle.Solution? If it wins.
---@return string? fault Otherwise.
function intended.play(game, text)
  local moves = {}
  local result
  for step in steps.of_replay("solution", game, game.start, text) do
    moves[#moves + 1] = step.move
    result = step.result --[[@as gridpuzzle.Replayed]]
  end
  if result.status == "solved" then return costs.solution(game, game.start, moves) end
  if not result.at then return nil, "it ends without a win" end
  return nil, ("move %d is illegal: %s"):format(result.at, result.reason)
end

---A level's own solution, if it wins. Call it before a search, since it may show a shortcut false.
---@param puzzle gridpuzzle.Puzzle
---@return gridpuzzle.Solution?
function intended.try(puzzle)
  local game = puzzles.open("solution", puzzle)
  local text = puzzle.level.properties.solution
  local solution = text and intended.play(game, text)
  if solution then shortcuts.check_path(game, game.start, solution.moves) end
  return solution
end

---Solves a puzzle. If a limit stops that, the level's own solution may be the best that is known.
---@param puzzle gridpuzzle.Puzzle
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Result
function intended.solve(puzzle, settings)
  local own = intended.try(puzzle)
  local result = puzzle:solve(settings)
  costs.offer(result, own)
  return result
end

---Adds to a result what the solution is beside the best that was found.
---@param analysis gridpuzzle.Analysis
---@param game gridpuzzle.Game
---@param text string
function intended.check(analysis, game, text)
  local solution, fault = intended.play(game, text)
  if not solution then
    analysis.intended = "broken"
    analysis.intended_fault = fault
    return
  end
  analysis.intended_length = solution.length
  analysis.intended_cost = solution.cost
  local best = costs.known(analysis)
  if best and costs.is_less(costs.of(best), costs.of(solution)) then
    analysis.intended = "longer"
  elseif analysis.moves then
    analysis.intended = "shortest"
  end
end

return intended
