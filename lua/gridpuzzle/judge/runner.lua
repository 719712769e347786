-- Runs a student's program on many inputs at once, and hands back the runs in order, so that what
-- is found does not depend on which core was quicker.
local process = require "gridpuzzle.judge.process"
local signals = require "gridpuzzle.judge.signals"
local uv = require "luv"

local runner = {}

-- How many finished runs for each job may wait behind a slow one.
local BACKLOG = 4

---@class gridpuzzle.Runner
---@field time_limit number
---@field package command string[]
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
---@param time_limit? number in place of the runner's
function Runner:each(next_case, time_limit)
  local pending, exhausted = {}, false

  local function top_up()
    while not exhausted and #pending < BACKLOG * self.jobs and count_running(pending) < self.jobs do
      local case = next_case()
      signals.check()
      exhausted = not case
      if case then
        local run, message = process.start(self.command, case.text, time_limit or self.time_limit)
        if not run then error(message, 0) end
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
    if entry then return entry.case, entry.run end
  end

  return next_run, nil, nil, setmetatable({}, { __close = function() cancel(pending) end })
end

---@return integer
function runner.cores()
  return uv.available_parallelism and uv.available_parallelism() or math.max(1, #uv.cpu_info())
end

---Use it only while `signals.hold` is in force.
---@param command string[]
---@param jobs integer
---@param time_limit number
---@return gridpuzzle.Runner
function runner.new(command, jobs, time_limit)
  return setmetatable({ command = command, jobs = jobs, time_limit = time_limit }, Runner)
end

return runner
