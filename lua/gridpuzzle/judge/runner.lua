-- Runs a student's program on many inputs at once, and hands back the runs in order, so that what
-- is found does not depend on which core was quicker.
local lists = require "gridpuzzle.base.lists"
local process = require "gridpuzzle.judge.process"
local signals = require "gridpuzzle.judge.signals"
local uv = require "luv"

local runner = {}

-- How many finished runs for each job may wait behind a slow one.
local BACKLOG = 4
-- A program may be asleep or blocked for this much longer than its limit on CPU time.
local IDLE_GRACE = 2
-- Each run that hangs costs a whole time limit, so after one a shorter limit stands in.
local HANG_SECONDS = 1

---@class gridpuzzle.JobRunner
---@field limits gridpuzzle.TimeLimits
---@field package program gridpuzzle.Program
---@field package jobs integer
local Runner = {}
Runner.__index = Runner

---@alias gridpuzzle.Pending { case: gridpuzzle.Case, run: gridpuzzle.Run }[]

---@param pending gridpuzzle.Pending
---@return integer
local function count_running(pending)
  local running = 0
  for _, entry in ipairs(pending) do
    if not entry.run.done then running = running + 1 end
  end
  return running
end

---@param pending gridpuzzle.Pending
local function cancel(pending)
  for _, entry in ipairs(pending) do
    entry.run:stop "cancelled"
  end
  while count_running(pending) > 0 do
    uv.run "once"
  end
end

---Iterates over each case and its finished run. Leaving the loop kills the runs that are ahead.
---@param next_case fun(): gridpuzzle.Case?
---@param limits? gridpuzzle.TimeLimits in place of the runner's
function Runner:each(next_case, limits)
  local pending, exhausted = {}, false

  local function top_up()
    while not exhausted and #pending < BACKLOG * self.jobs and count_running(pending) < self.jobs do
      local case = next_case()
      signals.check()
      exhausted = not case
      if case then
        local run = process.start(self.program, case.text, limits or self.limits)
        pending[#pending + 1] = { case = case, run = run }
      end
    end
  end

  ---@return gridpuzzle.Case?
  ---@return gridpuzzle.Run?
  local function next_run()
    signals.check()
    top_up()
    while pending[1] and not pending[1].run.done do
      uv.run "once"
      signals.check()
      if not pending[1].run.done then top_up() end
    end
    local entry = table.remove(pending, 1)
    if entry and entry.run.failure then error(entry.run.failure, 0) end
    if entry then return entry.case, entry.run end
  end

  return next_run, nil, nil, setmetatable({}, { __close = function() cancel(pending) end })
end

---The limits for the many runs that look into a fault.
---@param found gridpuzzle.Fault
---@return gridpuzzle.TimeLimits
function Runner:limits_after(found)
  if found.kind ~= "timeout" then return self.limits end
  local seconds = math.min(self.limits.cpu, HANG_SECONDS)
  return { cpu = seconds, idle = seconds }
end

---@param case { text: string }
---@return gridpuzzle.Run
function Runner:once(case)
  local next_run, _, _, closing = self:each(lists.values { case })
  local _ <close> = closing
  return (assert(select(2, next_run())))
end

---Use it only while `signals.hold` is in force.
---@param program gridpuzzle.Program
---@param jobs integer
---@param time_limit number Seconds of CPU time for each run.
---@return gridpuzzle.JobRunner
function runner.new(program, jobs, time_limit)
  local limits = { cpu = time_limit, idle = time_limit + IDLE_GRACE }
  return setmetatable({ program = program, jobs = jobs, limits = limits }, Runner)
end

return runner
