-- What a known mistake is, and the two usual ways to write one.
local lists = require "gridpuzzle.base.lists"

local mistake = {}

---Whether one way of making the mistake could print these words, right or wrong, for this case.
---@alias gridpuzzle.Form fun(case: gridpuzzle.Case, words: string[]): boolean

---@class gridpuzzle.Mistake
---@field name string
---@field advice string What is wrong, and then what is right.
---@field forms gridpuzzle.Form[] Programs differ in details, such as the order of their moves.
---@field causes? fun(kind: string, case: gridpuzzle.Case): boolean A crash or a flood, say.

---Undoes a mistake in an output.
---@alias gridpuzzle.Repair fun(words: string[], case: gridpuzzle.Case): string[]

---A mistake that is given by a model of the wrong program.
---@generic Bug
---@param name string
---@param advice string
---@param model fun(level: table, bug: Bug): string|integer gives the gist of a wrong output
---@param bugs Bug[] one for each form
---@param gist? fun(words: string[]): string by default the first word, as paths may differ
---@return gridpuzzle.Mistake
function mistake.modelled(name, advice, model, bugs, gist)
  gist = gist or function(words) return words[1] or "" end
  local forms = lists.map(bugs, function(bug)
    return function(case, words) return tostring(model(case.level, bug)) == gist(words) end
  end)
  return { name = name, advice = advice, forms = forms }
end

---A mistake in printing a right answer.
---@param name string
---@param advice string
---@param ... gridpuzzle.Repair one for each form
---@return gridpuzzle.Mistake
function mistake.repaired(name, advice, ...)
  local forms = lists.map({ ... }, function(repair)
    return function(case, words) return not case.problem.puzzle.explain(case, repair(words, case)) end
  end)
  return { name = name, advice = advice, forms = forms }
end

return mistake
