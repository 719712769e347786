-- The exit statuses, and the way to stop a command with one.
local exit = {
  OK = 0,
  FAULT = 1,
  BAD_INPUT = 2,
  LIMIT = 3,
  INTERRUPTED = 130,
  CLOSED_PIPE = 141, -- what a shell reports for a program that SIGPIPE ended
}

local Stop = {}

---Ends the command, silently unless there is a message. Variables marked `<close>` are closed.
---@param status integer
---@param message? string
function exit.stop(status, message)
  error(setmetatable({ status = status, message = message }, Stop))
end

---Ends the command over bad input or usage.
---@param format string
---@param ... any
function exit.refuse(format, ...) exit.stop(exit.BAD_INPUT, format:format(...)) end

---Passes on the result of a function that returns `nil, message` for bad input, or refuses.
---@generic T
---@param value T?
---@param message? any
---@return T
function exit.unless(value, message)
  if not value then exit.stop(exit.BAD_INPUT, message) end
  return value
end

---Whether a caught error is Ctrl-C, which the interpreter raises as a string. Whoever caught it on
---the way may have put a place before it and a traceback after it.
---@param raised any
---@return boolean
local function is_interrupt(raised)
  return type(raised) == "string" and (raised .. "\n"):find("interrupted!\n", 1, true) ~= nil
end

---The status and the message that a caught error stands for.
---@param raised any
---@return integer status
---@return string? message
function exit.interpret(raised)
  local stop = getmetatable(raised) == Stop and raised
  if is_interrupt(stop and stop.message or raised) then return exit.INTERRUPTED end
  if stop then return stop.status, stop.message end
  local message = tostring(raised)
  if message:find "not enough memory$" then return exit.LIMIT, "out of memory" end
  if message:find("module 'gridpuzzle.core' not found", 1, true) then
    return exit.BAD_INPUT, "the C module is not built: run `make` in the checkout"
  end
  return exit.BAD_INPUT, message
end

return exit
