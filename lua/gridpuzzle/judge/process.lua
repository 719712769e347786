-- One run of a student's program: no shell, bounded in time, output and memory, leaving nothing.
local process_tree = require "gridpuzzle.judge.process_tree"
local uv = require "luv"

local process = {}

local MAX_OUTPUT = 8 << 20 -- the longest right output is under 2 MiB
local MAX_MEMORY = 1 << 30
local KEPT_ERRORS = 4096
local WATCH_MS = 50

---@class gridpuzzle.Run
---@field done boolean Nothing else is final until this is set.
---@field stopped? "timeout"|"flood"|"memory"|"cancelled" Why it was killed, if it was.
---@field time_limit number
---@field seconds number How long it ran.
---@field package began number
---@field code? integer
---@field signal? integer
---@field output string
---@field errors string The end of its standard error.
---@field package pid integer
---@field package chunks string[]
---@field package handles any[]
---@field package open_pipes integer
local Run = {}
Run.__index = Run

---@param reason "timeout"|"flood"|"memory"|"cancelled"
function Run:stop(reason)
  if self.done or self.stopped then return end
  self.stopped = reason
  if not self.code then process_tree.kill(self.pid) end
end

---@package
function Run:finish()
  if self.done then return end
  self.done, self.output = true, table.concat(self.chunks)
  for _, handle in ipairs(self.handles) do
    handle:close()
  end
end

---Returns the writing end of a pipe whose data goes to `take`. It is a true pipe, where libuv
---would make a socket, which a program cannot open as /dev/stdout.
---@package
---@param take fun(data: string)
---@return integer descriptor
function Run:listen(take)
  local ends, pipe = assert(uv.pipe({ nonblock = true }, {})), uv.new_pipe()
  pipe:open(ends.read)
  table.insert(self.handles, pipe)
  self.open_pipes = self.open_pipes + 1
  pipe:read_start(function(_, data)
    if data then return take(data) end
    self.open_pipes = self.open_pipes - 1
    if self.open_pipes == 0 and self.code then self:finish() end
  end)
  return ends.write
end

---@package
function Run:watch()
  local timer, deadline = uv.new_timer(), self.began + self.time_limit * 1e9
  local ticks_since_exit, late = 0, false
  table.insert(self.handles, timer)
  timer:start(WATCH_MS, WATCH_MS, function()
    if self.code then
      -- A daemon that got away may hold the pipes open for ever.
      ticks_since_exit = ticks_since_exit + 1
      if ticks_since_exit > 3 then self:finish() end
    elseif late then
      self:stop "timeout"
    elseif process_tree.memory(self.pid) > MAX_MEMORY then
      self:stop "memory"
    end
    -- Acting a tick later lets an exit be heard that came while this process was busy.
    late = uv.hrtime() > deadline
  end)
end

---A nameless file that holds the input. Unlike a pipe it never blocks or breaks.
---@param text string
---@return integer? descriptor
---@return string? message
local function input_file(text)
  local descriptor, path = uv.fs_mkstemp(uv.os_tmpdir() .. "/gridpuzzle-XXXXXX")
  if not descriptor then return nil, path end
  uv.fs_unlink(path)
  if uv.fs_write(descriptor, text, 0) == #text then return descriptor end
  uv.fs_close(descriptor)
  return nil, "the disk is full"
end

---@param program string
---@param code string libuv's name for the error
---@return string
local function why_not(program, code)
  if program:find "%s" and code == "ENOENT" then
    return "no such program (there is no shell: give each word as an argument of its own)"
  end
  if code == "ENOENT" then
    local nearby = not program:find "/" and uv.fs_stat(program)
    return nearby and ("not on the PATH (did you mean ./%s?)"):format(program) or "no such program"
  end
  if code == "EACCES" then
    return "it is not executable (compile it, or name its interpreter first)"
  end
  return code
end

---Starts a program. The run advances while `uv.run` does.
---@param command string[]
---@param input string
---@param seconds number
---@return gridpuzzle.Run?
---@return string? message
function process.start(command, input, seconds)
  local stdin, problem = input_file(input)
  if not stdin then return nil, "cannot write a temporary file: " .. problem end
  local run = setmetatable({ chunks = {}, errors = "", handles = {}, open_pipes = 0 }, Run)
  local size = 0
  local stdout = run:listen(function(data)
    size = size + #data
    if size > MAX_OUTPUT then return run:stop "flood" end
    table.insert(run.chunks, data)
  end)
  local stderr = run:listen(function(data) run.errors = (run.errors .. data):sub(-KEPT_ERRORS) end)
  local stdio = { stdin, stdout, stderr }
  local options = { args = { table.unpack(command, 2) }, stdio = stdio, detached = true }
  local child, pid, code = uv.spawn(command[1], options, function(status, signal)
    run.code, run.signal, run.seconds = status, signal, (uv.hrtime() - run.began) / 1e9
    process_tree.kill(run.pid)
    if run.open_pipes == 0 then run:finish() end
  end)
  for _, descriptor in ipairs(stdio) do
    uv.fs_close(descriptor)
  end
  if not child then
    run:finish()
    return nil, ("cannot run %s: %s"):format(command[1], why_not(command[1], code))
  end
  run.pid, run.time_limit, run.began = pid, seconds, uv.hrtime()
  table.insert(run.handles, child)
  uv.update_time()
  run:watch()
  return run
end

return process
