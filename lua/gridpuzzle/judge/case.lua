-- An input to a problem, with its right answer.
local problems = require "gridpuzzle.classic.problems"
local words = require "gridpuzzle.classic.common.words"

local case = {}

---@class gridpuzzle.Case
---@field problem gridpuzzle.Problem
---@field text string The judge's input.
---@field level table The same, as the library's table.
---@field result table
---@field expected string One right output.
---@field name? string
local Case = {}
Case.__index = Case

---@return string[]
function Case:right_words() return words.of(self.expected) end

---@param problem gridpuzzle.Problem
---@param text string
---@param result table
---@return gridpuzzle.Case case with no `level`, which is enough to judge an output
function case.solved(problem, text, result)
  local expected = problem.output(result)
  return setmetatable(
    { problem = problem, text = text, result = result, expected = expected },
    Case
  )
end

---@param problem gridpuzzle.Problem
---@param level table within the judge's bounds
---@param name? string
---@return gridpuzzle.Case
function case.new(problem, level, name)
  local text = problem.puzzle.inputs().text(level)
  local made = case.solved(problem, text, assert(problems.solve(problem, text)))
  made.level, made.name = level, name
  return made
end

---@param a gridpuzzle.Case
---@param b gridpuzzle.Case
---@return boolean
function case.is_smaller(a, b)
  if #a.text ~= #b.text then return #a.text < #b.text end
  return a.text < b.text
end

return case
