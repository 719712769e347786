-- Makes a failing input smaller for as long as the program fails on it in the same way.
local case = require "gridpuzzle.judge.case"
local clock = require "gridpuzzle.base.clock"
local fault = require "gridpuzzle.judge.fault"

local BUDGET_SECONDS = 20

---The untried inputs one step smaller than this one, from the offer numbered `first` on.
---@param from gridpuzzle.Case
---@param first integer
---@param tried table<string, true>
---@param numbers table<gridpuzzle.Case, integer> gains the number of each
---@return fun(): gridpuzzle.Case?
local function candidates(from, first, tried, numbers)
  local problem, number = from.problem, 0
  local offered = {}
  return coroutine.wrap(function()
    problem.puzzle.smaller(from.level, function(level)
      number = number + 1
      if not level or number < first then return end
      local smaller = case.new(problem, level)
      if tried[smaller.text] or offered[smaller.text] then return end
      offered[smaller.text], numbers[smaller] = true, number
      coroutine.yield(smaller)
    end)
  end)
end

---@param runner gridpuzzle.JobRunner
---@param found gridpuzzle.Fault
---@param limits gridpuzzle.TimeLimits
---@param tell fun(news: string)
---@return gridpuzzle.Fault
local function descend(runner, found, limits, tell)
  local deadline, tried = clock.deadline(BUDGET_SECONDS), { [found.case.text] = true }

  ---@param first integer
  ---@return integer? number of the offer that was taken
  local function step(first)
    local numbers = setmetatable({}, { __mode = "k" })
    for smaller, run in runner:each(candidates(found.case, first, tried, numbers), limits) do
      tried[smaller.text] = true
      local again = fault.in_run(smaller, run)
      if again and again.kind == found.kind then
        found = again
        return numbers[smaller]
      end
      tell(("shrinking a failing input, now %d bytes"):format(#found.case.text))
      if clock.now() > deadline then return nil end
    end
  end

  -- Going on from the offer that worked spares trying, after every success, all that just failed.
  local first = 1
  while clock.now() < deadline do
    local taken = step(first)
    if not taken and first == 1 then break end
    first = taken or 1
  end
  return found
end

---@param runner gridpuzzle.JobRunner
---@param found gridpuzzle.Fault
---@param tell fun(news: string)
---@return gridpuzzle.Fault
return function(runner, found, tell)
  local smallest = descend(runner, found, runner:limits_after(found), tell)
  if found.kind ~= "timeout" or smallest == found then return smallest end
  local confirmed = fault.in_run(smallest.case, runner:once(smallest.case))
  return confirmed and confirmed.kind == "timeout" and confirmed or found
end
