-- Everything that a command writes goes through here, so that no failed write passes unseen.
local exit = require "gridpuzzle.cli.exit"

local output = {}

local BROKEN_PIPE = 32

---@param done any
---@param message? string
---@param code? integer
local function check(done, message, code)
  if done then return end
  if code == BROKEN_PIPE then exit.stop(exit.CLOSED_PIPE) end
  exit.refuse("cannot write to standard output: %s", tostring(message):lower())
end

---@param ... string
function output.write(...) check(io.stdout:write(...)) end

---@param text? string
function output.line(text) output.write(text or "", "\n") end

function output.flush() check(io.stdout:flush()) end

---The files that this run will replace, by their identity.
---@type table<string, string>
local replaced = {}

---Announces an output before any work is done, and stops at once if it cannot be written.
---@param path? string
function output.reserve(path)
  if not path or path == "-" then return end
  local file = require "gridpuzzle.base.file"
  exit.unless(file.can_write(path))
  local identity = file.identity(path)
  if identity then replaced[identity] = path end
end

---Stops if a file that the command reads is also one of its outputs, however either is spelt.
---@param path string
function output.protect(path)
  local over = next(replaced) and replaced[require("gridpuzzle.base.file").identity(path)]
  if over then exit.refuse("cannot write %s: that would replace the input %s", over, path) end
end

---Writes a file whole or not at all; `-` is standard output.
---@param path string
---@param text string
function output.save(path, text)
  if path == "-" then return output.write(text) end
  output.flush()
  exit.unless(require("gridpuzzle.base.file").write(path, text))
end

---Tells the user something on standard error.
---@param message string
function output.warn(message)
  io.stderr:write("gridpuzzle: ", require("gridpuzzle.base.text").printable(message), "\n")
end

return output
