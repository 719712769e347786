-- A process in which rules run, as the server sees it. Whatever they do there, the server goes on,
-- and the next request starts a new process.
local channel = require "gridpuzzle.cli.play.channel"
local resume = require("gridpuzzle.cli.play.http").resume
local uv = require "luv"

---One version of the rules. Files that it has read are never read from the disk again.
---@class gridpuzzle.Version
---@field rules string A bundled name, or a path.
---@field sources table<string, string|false> By path; false for a file that could not be read.
---@field limits gridpuzzle.SolverOptions

---@class gridpuzzle.Worker
---@field version gridpuzzle.Version
---@field package is_background? boolean
---@field package queue { request: table, task: thread }[] The first is being answered.
---@field package child? { process: any, pipe: any, timer: any }
---@field package is_retiring? boolean
local Worker = {}
Worker.__index = Worker

local BOOT = "package.path = %q package.cpath = %q require(%q).serve()"
-- A worker stops an endless rule by itself, and names its line. This is for one that it cannot.
local LAST_RESORT_SECONDS = 60
local LOW_PRIORITY = 10

---@type table<gridpuzzle.Worker, true>
local running = {}

---@param version gridpuzzle.Version
---@param is_background? boolean It gives way to other processes, and what it prints is dropped.
---@return gridpuzzle.Worker
function Worker.new(version, is_background)
  return setmetatable({ version = version, is_background = is_background, queue = {} }, Worker)
end

---Ends the process. Whoever waits for it is given the cause as an error.
---@param cause? string
function Worker:stop(cause)
  local child = self.child
  local queue = self.queue
  self.child = nil
  self.queue = {}
  running[self] = nil
  if child then
    if not child.process:is_closing() then child.process:kill "sigkill" end
    child.pipe:close()
    child.timer:close()
  end
  for _, job in ipairs(queue) do
    resume(job.task, { error = cause or "the rules have changed", is_cancelled = not cause })
  end
end

---Ends the process as soon as it has answered all that it was asked.
function Worker:retire()
  self.is_retiring = self.queue[1] ~= nil
  if not self.is_retiring then self:stop() end
end

function Worker.stop_all()
  for worker in pairs(running) do
    worker.queue = {}
    worker:stop()
  end
end

---@package
---@param answer table
function Worker:deliver(answer)
  local job = table.remove(self.queue, 1)
  self.child.timer:stop()
  if self.queue[1] then self:send() end
  if self.is_retiring then self:retire() end
  resume(job.task, answer)
end

---@package
function Worker:start()
  local child = { pipe = uv.new_pipe(), timer = uv.new_timer() }
  local printed = not self.is_background and 2 or nil
  local boot = BOOT:format(package.path, package.cpath, "gridpuzzle.cli.play.child")
  local how = { args = { "-e", boot }, stdio = { nil, printed, printed, child.pipe } }
  local process, pid = assert(uv.spawn(assert(uv.exepath()), how, function(status, signal)
    child.process:close()
    if self.child ~= child then return end
    local cause = signal > 0 and "signal " .. signal or "exit status " .. status
    self:stop(("the process that ran the rules ended with %s"):format(cause))
  end))
  if self.is_background then uv.os_setpriority(pid, LOW_PRIORITY) end
  child.process = process
  self.child = child
  running[self] = true
  channel.send(child.pipe, self.version)
  channel.receive(child.pipe, function(answer) self:deliver(answer) end)
end

---@package
function Worker:send()
  if not self.child then self:start() end
  local request = self.queue[1].request
  local seconds = math.min(LAST_RESORT_SECONDS + 3 * (request.seconds or 0), 1 << 30)
  channel.send(self.child.pipe, request)
  self.child.timer:start(
    math.floor(1000 * seconds),
    0,
    function()
      self:stop(("the rules gave no answer in %.0f seconds, and were stopped"):format(seconds))
    end
  )
end

---Waits for the answer, and so must be called in a coroutine. child.lua has the kinds of request.
---@param request table
---@return table answer With `error` if there is no other.
function Worker:ask(request)
  table.insert(self.queue, { request = request, task = coroutine.running() })
  if #self.queue == 1 then self:send() end
  return coroutine.yield()
end

return Worker
