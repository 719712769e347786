-- Everything that a command writes goes through here, so that no failed write passes unseen, and
-- no control code in a user's text reaches a terminal.
local exit = require "gridpuzzle.cli.exit"
local terminal = require "gridpuzzle.cli.terminal"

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

---@param text string
---@return string
local function printable(text)
  if select(2, text:find "^[ -~\n]*") == #text then return text end
  return require("gridpuzzle.base.text").printable(text)
end

---@param ... string
function output.write(...) check(io.stdout:write(printable(table.concat { ... }))) end

---As `write`, in a colour or in bold if standard output is a terminal.
---@param style gridpuzzle.Style
---@param text string
function output.styled(style, text) check(io.stdout:write(terminal.paint(style, printable(text)))) end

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

---Writes a file whole or not at all; `-` is standard output. Only a file on disk gets the
---text as it is, since a device or a pipe may lead to a terminal.
---@param path string
---@param text string
function output.save(path, text)
  if path == "-" then return output.write(text) end
  output.flush()
  if require("gridpuzzle.core").file_status(path) == "other" then text = printable(text) end
  exit.unless(require("gridpuzzle.base.file").write(path, text))
end

---Tells the user something on standard error.
---@param message string
function output.warn(message) io.stderr:write("gridpuzzle: ", printable(message), "\n") end

return output
