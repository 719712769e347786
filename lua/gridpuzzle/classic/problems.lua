-- The judge's problems. Each puzzle describes itself in its folder's init.lua, and this list is all
-- that the offline judge and the command know of them.
local merged = require("gridpuzzle.base.options").merged

local problems = {}

---A puzzle of the judge. Its functions load their modules on first use.
---@class gridpuzzle.Classic
---@field name string
---@field problems gridpuzzle.Problem[]
---@field solve fun(input: string|table, options: table): table?, string?
---@field explain fun(case: gridpuzzle.Case, words: string[]): string? Why an output is wrong.
---@field inputs fun(): gridpuzzle.Inputs
---@field recipes fun(): gridpuzzle.TestRecipe[]
---@field smaller fun(level: table, offer: fun(smaller: table?)) Offers the boldest cuts first.
---@field card fun(problem: gridpuzzle.Problem): gridpuzzle.Card
---@field mistakes fun(problem: gridpuzzle.Problem): gridpuzzle.Mistake[]
---@field trace fun(): gridpuzzle.Trace
---@field recorder fun(text: string): gridpuzzle.Recorder

---@class gridpuzzle.Problem
---@field number string
---@field output fun(result: table): string The judge's output.
---@field max_moves? number The judge's own limit, past which a board counts as impossible.
---@field is_yes_or_no? boolean
---@field prints_path? boolean
---@field puzzle? gridpuzzle.Classic Set here.

---Levels within the judge's bounds.
---@class gridpuzzle.Inputs
---@field text fun(level: table): string
---@field random fun(random: gridpuzzle.Sampler, scale: number): table Larger as `scale` nears 1.

---@class gridpuzzle.TestRecipe
---@field name string
---@field make fun(random: gridpuzzle.Sampler): table
---@field large? boolean Slow to make and to solve.

---@class gridpuzzle.StatementRule
---@field name string That of its inputs among the tests.
---@field says string
---@field levels table[] As few other rules as possible take part in them.
---@field needs? string The name of a rule that none of its inputs can do without.
---@field mends? gridpuzzle.Repair[] Each undoes a way of breaking it that spoils other answers.

---A report card: the rules of a statement, each with tiny inputs whose answers it decides.
---@class gridpuzzle.Card
---@field rules gridpuzzle.StatementRule[] The simplest first.
---@field label fun(step: table): string? The title of a step's picture, if it is to be shown.
---@field answer_in fun(output: string): string[] The words of the answer, at the end of an output.

---@type gridpuzzle.Classic[]
local PUZZLES = {
  (require "gridpuzzle.classic.snake"),
  (require "gridpuzzle.classic.marbles"),
  (require "gridpuzzle.classic.tiles"),
}

local by_name, names = {}, {}
for _, puzzle in ipairs(PUZZLES) do
  by_name[puzzle.name] = puzzle.problems[1]
  for index, problem in ipairs(puzzle.problems) do
    by_name[problem.number], problem.puzzle = problem, puzzle
    names[#names + 1] = problem.number .. (index == 1 and (" (or %s)"):format(puzzle.name) or "")
  end
end

problems.CHOICES = ("%s, or %s"):format(table.concat(names, ", ", 1, #names - 1), names[#names])

---A puzzle's name stands for its first problem.
---@param name string
---@return gridpuzzle.Problem?
---@return string? message
function problems.find(name)
  if by_name[name] then return by_name[name] end
  return nil, ("unknown problem '%s': choose %s"):format(name, problems.CHOICES)
end

---The library's options for a problem: the user's limits, within the judge's.
---@param problem gridpuzzle.Problem
---@param limits? gridpuzzle.Limits
---@return table
function problems.options(problem, limits)
  local options = merged(limits)
  if problem.max_moves then
    options.max_moves = math.min(problem.max_moves, options.max_moves or math.huge)
  end
  return options
end

---@param problem gridpuzzle.Problem
---@param input string|table
---@param limits? gridpuzzle.Limits
---@return table? result
---@return string? message
function problems.solve(problem, input, limits)
  return problem.puzzle.solve(input, problems.options(problem, limits))
end

---Says which limit, other than the judge's own, left a result without an answer.
---@param problem gridpuzzle.Problem
---@param result table
---@param limits gridpuzzle.Limits
---@return string?
function problems.cut_short(problem, result, limits)
  if result.status ~= "limit" then return nil end
  local judges = problem.max_moves ~= math.huge and problem.max_moves
  if result.limit == "moves" and judges and (limits.max_moves or judges) >= judges then
    return nil
  end
  return ("no answer within the limit on %s: raise --max-%s"):format(result.limit, result.limit)
end

return problems
