-- Looks for the first input of a suite that a program fails on.
local core = require "gridpuzzle.core"
local fault = require "gridpuzzle.judge.fault"
local lists = require "gridpuzzle.judge.lists"

-- Random inputs that come before the large ones, as a small failure is quicker to shrink.
local EARLY = 30
-- Unless a count is given, the later random ones end at this many, or at this time from the start.
local MOST, SECONDS = 1000, 12
local GROWTH = 100

---@param suite gridpuzzle.Suite
---@param count? integer
---@return fun(): gridpuzzle.Case?
local function inputs(suite, count)
  local deadline = count and math.huge or core.now() + SECONDS
  local small, large, random = lists.values(suite.small), suite:large(), suite:random(GROWTH)
  local drawn = 0
  local function draw(wanted)
    if not wanted or drawn == (count or MOST) then return nil end
    drawn = drawn + 1
    return random()
  end
  local function in_time() return core.now() < deadline end
  return function() return small() or draw(drawn < EARLY) or large() or draw(in_time()) end
end

---@param runner gridpuzzle.Runner
---@param suite gridpuzzle.Suite
---@param count? integer how many random inputs to try
---@param tell fun(news: string)
---@return gridpuzzle.Fault?
---@return integer passed
---@return number slowest of those runs, in seconds
return function(runner, suite, count, tell)
  local passed, slowest = 0, 0
  for case, run in runner:each(inputs(suite, count)) do
    local found = fault.in_run(case, run)
    if found then return found, passed, slowest end
    passed, slowest = passed + 1, math.max(slowest, run.seconds)
    tell(passed .. " inputs passed")
  end
  return nil, passed, slowest
end
