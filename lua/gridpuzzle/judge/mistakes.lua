-- The known mistakes of a problem: its puzzle's, and those that can be made in any problem.
local case = require "gridpuzzle.judge.case"
local mistake = require "gridpuzzle.classic.common.mistake"

---Every right output for a case has as many words as any other.
---@type gridpuzzle.Repair
local function last_words(printed, subject)
  return table.move(printed, math.max(#printed - #subject:right_words(), 0) + 1, #printed, 1, {})
end

---@return gridpuzzle.Mistake
local function debug_output()
  local found = mistake.repaired(
    "debug-output",
    "The answer is right, but something is printed before it. Remove the prompts and the debugging "
      .. "prints, or send them to standard error.",
    last_words
  )
  found.causes = function(kind) return kind == "flood" end
  return found
end

---@param problem gridpuzzle.Problem
---@param sibling gridpuzzle.Problem
---@return gridpuzzle.Mistake
local function solves(problem, sibling)
  local advice = "The program answers problem %s, and was tested as %s. If %s is the one you meant, "
    .. "give stress that number."
  local function is_right_there(subject, printed)
    return not sibling.puzzle.explain(case.new(sibling, subject.level), printed)
  end
  return {
    name = "solves-" .. sibling.number,
    advice = advice:format(sibling.number, problem.number, sibling.number),
    forms = { is_right_there },
  }
end

---@param problem gridpuzzle.Problem
---@return gridpuzzle.Mistake[] mistakes Of two that fit, the earlier is named.
return function(problem)
  local mistakes = problem.puzzle.mistakes(problem)
  for _, sibling in ipairs(problem.puzzle.problems) do
    if sibling ~= problem then mistakes[#mistakes + 1] = solves(problem, sibling) end
  end
  mistakes[#mistakes + 1] = debug_output()
  return mistakes
end
