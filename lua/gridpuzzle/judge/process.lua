-- One run of a student's program: no shell, bounded in time, output and memory, leaving nothing.
local process_tree = require "gridpuzzle.judge.process_tree"
local uv = require "luv"

local process = { STACK_BYTES = 256 << 20 }

local MAX_OUTPUT = 8 << 20 -- the longest right output is under 2 MiB
local MAX_MEMORY = 1 << 30
local KEPT_ERRORS = 1 << 20
local WATCH_MS = 50
local NO_SUCH_FILE, NOT_PERMITTED = 2, 13
local NOT_FOUND = 127 -- an exit status

-- Java sizes its own stack. With reserved pages, an overflow of this one would take gigabytes.
local JAVA_OPTIONS = ("-Xss%dm -XX:StackReservedPages=0"):format(process.STACK_BYTES >> 20)
local JAVA_NOTE = "NOTE: Picked up JDK_JAVA_OPTIONS: [^\n]*\n"

---@class gridpuzzle.Program
---@field command string[]
---@field folder? string Where it runs, if not here.
---@field locale? string In place of the user's.

---@class gridpuzzle.TimeLimits
---@field cpu number Seconds of CPU time.
---@field idle number Seconds spent asleep or blocked. Waiting for a busy core is neither.

---@alias gridpuzzle.Excess "cpu"|"idle"|"flood"|"memory"

---@class gridpuzzle.Run
---@field done boolean Nothing else is final until this is set.
---@field failure? string Why it could not be started.
---@field stopped? gridpuzzle.Excess|"cancelled" Why it was killed, or should have been.
---@field limits gridpuzzle.TimeLimits
---@field seconds number Its CPU time.
---@field memory integer Its peak, in bytes.
---@field code? integer
---@field signal? integer
---@field output string
---@field errors string The end of its standard error.
---@field package name string
---@field package pid integer That of its supervisor.
---@field package report string
---@field package output_chunks string[]
---@field package error_chunks string[]
---@field package handles any[]
---@field package open_pipes integer
local Run = {}
Run.__index = Run

---@param reason gridpuzzle.Excess|"cancelled"
function Run:stop(reason)
  if self.done or self.stopped then return end
  self.stopped = reason
  if not self.code then process_tree.kill(self.pid) end
end

---The executable file that a command's first word stands for.
---@param name string
---@return string? path
function process.locate(name)
  if name:find "/" then return uv.fs_access(name, "X") and name or nil end
  for folder in (os.getenv "PATH" or ""):gmatch "[^:]+" do
    if uv.fs_access(folder .. "/" .. name, "X") then return folder .. "/" .. name end
  end
end

---What follows the #! of a script.
---@param name string
---@return string?
local function interpreter_of(name)
  local path = process.locate(name)
  local script <close> = path and io.open(path, "rb")
  return script and script:read(2) == "#!" and script:read "l" or nil
end

---@param name string
---@param errno number?
---@param cause string
---@return string
local function why_not(name, errno, cause)
  if errno == NOT_PERMITTED then
    return "it is not executable (compile it, or name its interpreter first)"
  end
  if errno ~= NO_SUCH_FILE then return cause:lower() end
  local interpreter = interpreter_of(name)
  if interpreter then
    local message = ("its interpreter %s was not found"):format(interpreter:match "^%s*(.-)%s*$")
    if not interpreter:find "\r$" then return message end
    return message .. ", because its first line ends in CRLF (save it with LF line ends)"
  end
  if name:find "%s" then
    return "no such program (there is no shell: give each word as an argument of its own)"
  end
  local nearby = not name:find "/" and uv.fs_stat(name)
  return nearby and ("not on the PATH (did you mean ./%s?)"):format(name) or "no such program"
end

---@package
function Run:enforce_limits()
  if self.seconds > self.limits.cpu then self:stop "cpu" end
  if self.memory > MAX_MEMORY then self:stop "memory" end
end

---@package
function Run:finish()
  if self.done then return end
  local errno, cause = self.report:match "^failed (%d+) ([^\n]*)"
  local ended = { self.report:match "^ended (%d+) (%d+) (%S+) (%d+)" }
  -- Behind `#!/usr/bin/env`, it is env that fails to find the interpreter.
  if tonumber(ended[1]) == NOT_FOUND and (interpreter_of(self.name) or ""):find "\r$" then
    errno = NO_SUCH_FILE
  end
  if errno then
    self.failure = ("cannot run %s: %s"):format(
      self.name,
      why_not(self.name, tonumber(errno), cause)
    )
  elseif ended[1] then
    self.code, self.signal = math.tointeger(ended[1]), math.tointeger(ended[2])
    self.seconds, self.memory = ended[3] + 0.0, math.max(self.memory, ended[4] + 0)
    self:enforce_limits()
  end
  self.done, self.output = true, table.concat(self.output_chunks)
  self.errors = table.concat(self.error_chunks):gsub(JAVA_NOTE, "")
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

---Time asleep is counted in ticks, so none is charged while this process is itself held up.
---@package
function Run:watch()
  local timer, idle_ticks, ticks_since_exit = uv.new_timer(), 0, 0
  table.insert(self.handles, timer)
  timer:start(WATCH_MS, WATCH_MS, function()
    if self.code then
      -- A daemon that got away may hold the pipes open for ever.
      ticks_since_exit = ticks_since_exit + 1
      if ticks_since_exit > 3 then self:finish() end
      return
    end
    local seconds, memory, is_busy = process_tree.usage(self.pid)
    self.seconds, self.memory = math.max(self.seconds, seconds), math.max(self.memory, memory)
    self:enforce_limits()
    if idle_ticks * WATCH_MS / 1000 > self.limits.idle then self:stop "idle" end
    if not is_busy then idle_ticks = idle_ticks + 1 end
  end)
end

---The descriptors for its output, its errors and its supervisor's report.
---@package
---@return integer, integer, integer
function Run:open_outputs()
  local printed, kept = 0, 0
  local function take_output(data)
    printed = printed + #data
    if printed > MAX_OUTPUT then return self:stop "flood" end
    table.insert(self.output_chunks, data)
  end
  local function take_errors(data)
    kept = kept + #data
    table.insert(self.error_chunks, data)
    if kept <= 2 * KEPT_ERRORS then return end
    self.error_chunks, kept = { table.concat(self.error_chunks):sub(-KEPT_ERRORS) }, KEPT_ERRORS
  end
  local function take_report(data) self.report = self.report .. data end
  return self:listen(take_output), self:listen(take_errors), self:listen(take_report)
end

---A nameless file that holds the input. Unlike a pipe it never blocks or breaks.
---@param text string
---@return integer descriptor
local function input_file(text)
  local descriptor, path = uv.fs_mkstemp(uv.os_tmpdir() .. "/gridpuzzle-XXXXXX")
  if not descriptor then error("cannot write a temporary file: " .. path, 0) end
  uv.fs_unlink(path)
  if uv.fs_write(descriptor, text, 0) == #text then return descriptor end
  uv.fs_close(descriptor)
  error("cannot write a temporary file: the disk is full", 0)
end

local CORE = uv.fs_realpath(package.searchpath("gridpuzzle.core", package.cpath))

---The arguments with which a new interpreter runs a command through csrc/binding/supervisor.c.
---@param command string[]
---@return string[]
local function supervised(command)
  local call = ("assert(package.loadlib(%q, 'gp_supervise'))(%d"):format(CORE, process.STACK_BYTES)
  return { "-E", "-e", call .. (", %q"):rep(#command):format(table.unpack(command)) .. ")" }
end

---@param program gridpuzzle.Program
---@return string[]
local function environment(program)
  local variables = uv.os_environ()
  local list = {}
  variables.LC_ALL = program.locale or variables.LC_ALL
  variables.JDK_JAVA_OPTIONS = ("%s %s"):format(JAVA_OPTIONS, variables.JDK_JAVA_OPTIONS or "")
  for name, value in pairs(variables) do
    list[#list + 1] = name .. "=" .. value
  end
  return list
end

---Starts a program. The run advances while `uv.run` does.
---@param program gridpuzzle.Program
---@param input string
---@param limits gridpuzzle.TimeLimits
---@return gridpuzzle.Run
function process.start(program, input, limits)
  local run = setmetatable({
    name = program.command[1],
    limits = limits,
    seconds = 0,
    memory = 0,
    report = "",
    output_chunks = {},
    error_chunks = {},
    handles = {},
    open_pipes = 0,
  }, Run)
  local stdio = { input_file(input), run:open_outputs() }
  local supervisor, pid = uv.spawn(uv.exepath(), {
    args = supervised(program.command),
    cwd = program.folder,
    env = environment(program),
    stdio = stdio,
    detached = true,
  }, function(status, signal)
    run.code, run.signal = status, signal
    process_tree.kill(run.pid)
    if run.open_pipes == 0 then run:finish() end
  end)
  for _, descriptor in ipairs(stdio) do
    uv.fs_close(descriptor)
  end
  if supervisor then
    run.pid = pid
    table.insert(run.handles, supervisor)
    uv.update_time()
    run:watch()
  else
    run.failure = ("cannot run %s: %s"):format(run.name, pid)
    run:finish()
  end
  return run
end

return process
