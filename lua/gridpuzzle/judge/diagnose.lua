-- Names the known mistake behind a failure, if one accounts for all that the program does.
local fault = require "gridpuzzle.judge.fault"
local lists = require "gridpuzzle.base.lists"
local mistakes_of = require "gridpuzzle.judge.mistakes"
local words = require "gridpuzzle.classic.common.words"

-- Fewer wrong answers than this could agree with a mistake by chance.
local ENOUGH = 3
-- The built inputs keep the rules apart, so random ones follow, in which they meet.
local RANDOM_INPUTS = 60

---@alias gridpuzzle.Suspect { mistake: gridpuzzle.Mistake, form: gridpuzzle.Form }

---Keeps the suspects that could have led to a run.
---@param suspects gridpuzzle.Suspect[]
---@param case gridpuzzle.Case
---@param run gridpuzzle.Run
---@return gridpuzzle.Suspect[]
local function narrow(suspects, case, run)
  local mishap = fault.mishap(run)
  local printed = mishap and {} or words.of(run.output)
  return lists.filter(suspects, function(suspect)
    if not mishap then return suspect.form(case, printed) end
    return suspect.mistake.causes and suspect.mistake.causes(mishap, case)
  end)
end

---One form of the mistake must foretell the program's output, right or wrong, on every input.
---@param runner gridpuzzle.JobRunner
---@param suite gridpuzzle.Suite
---@param found gridpuzzle.Fault
---@return gridpuzzle.Mistake?
return function(runner, suite, found)
  local suspects = {}
  for _, mistake in ipairs(mistakes_of(suite.problem)) do
    for _, form in ipairs(mistake.forms) do
      table.insert(suspects, { mistake = mistake, form = form })
    end
  end
  suspects = narrow(suspects, found.case, found.run)
  if #suspects == 0 then return nil end
  local wrong = 0
  local cases = { table.unpack(suite.small) }
  local random = suite:random(RANDOM_INPUTS)
  for _ = 1, RANDOM_INPUTS do
    table.insert(cases, random())
  end
  for case, run in runner:each(lists.values(cases)) do
    suspects = narrow(suspects, case, run)
    if #suspects == 0 then return nil end
    if not fault.mishap(run) and fault.in_output(case, run.output) then wrong = wrong + 1 end
  end
  return wrong >= ENOUGH and suspects[1].mistake or nil
end
