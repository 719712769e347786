-- Names the known mistake behind a failure, if one accounts for all that the program does.
local fault = require "gridpuzzle.judge.fault"
local lists = require "gridpuzzle.classic.common.lists"
local words = require "gridpuzzle.classic.common.words"

-- Fewer wrong answers than this could agree with a mistake by chance.
local ENOUGH = 3
-- For a mistake that varies: the forms that may be put to the test, and the inputs to choose from.
local MOST_TRIALS, MOST_DRAWS = 10, 600

---@class gridpuzzle.Observation
---@field case gridpuzzle.Case
---@field printed string[]
---@field kind? string That of its fault, if it has one.

---All that a program has been seen to do. Failures come first, as they rule out the most.
---@class gridpuzzle.Evidence
---@field [integer] gridpuzzle.Observation
---@field wrong integer
local Evidence = {}
Evidence.__index = Evidence

---@param case gridpuzzle.Case
---@param run gridpuzzle.Run
---@return gridpuzzle.Observation
function Evidence:add(case, run)
  local kind = (fault.in_run(case, run) or {}).kind
  local is_answer = (kind or "wrong") == "wrong"
  local seen = { case = case, printed = is_answer and words.of(run.output) or {}, kind = kind }
  table.insert(self, kind and 1 or #self + 1, seen)
  if kind == "wrong" then self.wrong = self.wrong + 1 end
  return seen
end

---Whether a run either gave an answer, or failed to in a way that the mistake can cause.
---@param mistake gridpuzzle.Mistake
---@param seen gridpuzzle.Observation
---@return boolean
local function allows(mistake, seen)
  if (seen.kind or "wrong") == "wrong" then return true end
  return mistake.causes ~= nil and mistake.causes(seen.kind, seen.case)
end

---@param mistake gridpuzzle.Mistake
---@param form gridpuzzle.Form
---@return boolean
function Evidence:fits(mistake, form)
  for _, seen in ipairs(self) do
    if not allows(mistake, seen) then return false end
    if (seen.kind or "wrong") == "wrong" and not form(seen.case, seen.printed) then return false end
  end
  return true
end

---Returns a function that finds new inputs which a form gets wrong.
---@param suite gridpuzzle.Suite
---@return fun(form: gridpuzzle.Form): gridpuzzle.Case[]
local function new_inputs(suite)
  local drawn, draw = {}, suite:random(1, "trial")
  return function(form)
    local telling = {}
    for index = 1, MOST_DRAWS do
      local case = drawn[index] or draw()
      drawn[index] = case
      if not form(case, case:right_words()) then telling[#telling + 1] = case end
      if #telling == ENOUGH then break end
    end
    return telling
  end
end

---The mistake must foretell the program's output, right or wrong, on all the small inputs. Of
---hundreds of forms one might do so by luck, so such a form must also foretell some new failures.
---@param runner gridpuzzle.Runner
---@param suite gridpuzzle.Suite
---@param found gridpuzzle.Fault
---@return gridpuzzle.Mistake?
return function(runner, suite, found)
  local evidence, suspects = setmetatable({ wrong = 0 }, Evidence), suite.mistakes
  local function observe(case, run)
    local seen = evidence:add(case, run)
    suspects = lists.filter(suspects, function(mistake) return allows(mistake, seen) end)
    return suspects[1] ~= nil
  end
  local function observe_all(cases)
    for case, run in runner:each(lists.values(cases)) do
      if not observe(case, run) then return false end
    end
    return true
  end
  if not observe(found.case, found.run) then return nil end
  evidence.wrong = 0 -- the input that was found may well be one of the small ones
  if not observe_all(suite.small) then return nil end
  local telling_for, trials = new_inputs(suite), 0
  local function is_confirmed(mistake, form)
    if not mistake.varies then return evidence.wrong >= ENOUGH end
    trials = trials + 1
    local telling = trials <= MOST_TRIALS and telling_for(form) or {}
    return #telling == ENOUGH and observe_all(telling) and evidence:fits(mistake, form)
  end
  for _, mistake in ipairs(suspects) do
    for _, form in ipairs(mistake.forms) do
      if evidence:fits(mistake, form) and is_confirmed(mistake, form) then return mistake end
    end
  end
end
