-- A stress test: finds the first input that a program fails on, shrinks it, and fills in the
-- report card.
local clock = require "gridpuzzle.base.clock"
local diagnose = require "gridpuzzle.judge.diagnose"
local fault = require "gridpuzzle.judge.fault"
local grade = require "gridpuzzle.judge.grade"
local lists = require "gridpuzzle.base.lists"
local shrink = require "gridpuzzle.judge.shrink"

-- Random inputs that come before the large ones, as a small failure is quicker to shrink.
local EARLY = 30
-- Unless a count is given, the random ones end at this many small inputs in all, or at this time.
local MOST, SECONDS = 1000, 12
local GROWTH = 100

---@param suite gridpuzzle.Suite
---@param count? integer
---@return fun(): gridpuzzle.Case?
local function inputs(suite, count)
  local deadline = clock.deadline(not count and SECONDS or nil)
  local small = lists.values(suite.small)
  local large = suite:built(true)
  local random = suite:random(GROWTH)
  local drawn = 0
  local function draw(wanted)
    if not wanted or drawn == (count or MOST - #suite.small) then return nil end
    drawn = drawn + 1
    return random()
  end
  local function in_time() return clock.now() < deadline end
  return function() return small() or draw(drawn < EARLY) or large() or draw(in_time()) end
end

---@class gridpuzzle.StressVerdict
---@field passed integer Inputs that came out right before any that did not.
---@field slowest? { test: string, seconds: number } The one of them that took most CPU time.
---@field memory integer The most bytes that any of them took.
---@field test? string The name of the first input that failed.
---@field fault? gridpuzzle.Fault The smallest failure.
---@field shrunk? boolean Whether that is smaller than the first.
---@field grades? gridpuzzle.Grade[]
---@field mistake? gridpuzzle.Mistake

---@param runner gridpuzzle.JobRunner
---@param suite gridpuzzle.Suite
---@param count? integer how many random inputs to try
---@param tell fun(news: string) hears how it is going
---@return gridpuzzle.StressVerdict
return function(runner, suite, count, tell)
  local verdict, found = { passed = 0, memory = 0 }, nil
  for case, run in runner:each(inputs(suite, count)) do
    found = fault.in_run(case, run)
    if found then break end
    verdict.passed, verdict.memory = verdict.passed + 1, math.max(verdict.memory, run.memory)
    if not verdict.slowest or run.seconds > verdict.slowest.seconds then
      verdict.slowest = { test = case.name, seconds = run.seconds }
    end
    tell(verdict.passed .. " inputs passed")
  end
  if not found then return verdict end
  verdict.test = found.case.name
  verdict.fault = shrink(runner, found, tell)
  verdict.shrunk = verdict.fault ~= found
  tell "trying each rule of the statement"
  verdict.grades = grade(runner, suite.problem, runner:limits_after(found))
  tell "comparing with the known mistakes"
  verdict.mistake = diagnose(runner, suite, verdict.fault)
  return verdict
end
