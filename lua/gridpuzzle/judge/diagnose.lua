-- Names the known mistake behind a wrong answer, if one accounts for all that the program does.
local fault = require "gridpuzzle.judge.fault"
local lists = require "gridpuzzle.classic.common.lists"
local words = require "gridpuzzle.classic.common.words"

-- Fewer wrong answers than this could agree with a mistake by chance.
local ENOUGH = 3

---@alias gridpuzzle.Suspect { mistake: gridpuzzle.Mistake, form: gridpuzzle.Form }

---@param mistakes gridpuzzle.Mistake[]
---@return gridpuzzle.Suspect[]
local function line_up(mistakes)
  local suspects = {}
  for _, mistake in ipairs(mistakes) do
    for _, form in ipairs(mistake.forms) do
      suspects[#suspects + 1] = { mistake = mistake, form = form }
    end
  end
  return suspects
end

---The mistake must foretell the program's output, right or wrong, on all the small inputs.
---@param runner gridpuzzle.Runner
---@param suite gridpuzzle.Suite
---@param found gridpuzzle.Fault
---@return gridpuzzle.Mistake?
return function(runner, suite, found)
  if found.kind ~= "wrong" then return nil end
  local suspects, wrong = line_up(suite.mistakes), 0
  local function narrow(case, run)
    local printed = words.of(run.output)
    suspects = lists.filter(suspects, function(suspect) return suspect.form(case, printed) end)
  end
  for case, run in runner:each(lists.values(suite.small)) do
    local seen = fault.in_run(case, run)
    if seen and seen.kind ~= "wrong" then return nil end
    if seen then wrong = wrong + 1 end
    narrow(case, run)
    if #suspects == 0 then return nil end
  end
  if wrong < ENOUGH then return nil end
  narrow(found.case, found.run)
  return suspects[1] and suspects[1].mistake
end
