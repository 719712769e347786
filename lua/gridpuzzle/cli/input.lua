-- Reads the files that a command line names.
local exit = require "gridpuzzle.cli.exit"
local file = require "gridpuzzle.base.file"
local output = require "gridpuzzle.cli.output"
local terminal = require "gridpuzzle.cli.terminal"

local input = {}

---A file as a message names it.
---@param path? string
---@return string
function input.name(path)
  return (path or "-") == "-" and "standard input" or path --[[@as string]]
end

---Reads a file, or standard input for `-` or no path. Only `-` waits for someone to type.
---@param path? string
---@param may_replace? boolean Whether the command may write its output over this file.
---@return string
function input.read(path, may_replace)
  if not may_replace then
    output.protect((path or "-") == "-" and "/dev/stdin" or path --[[@as string]])
  end
  if path and path ~= "-" then return exit.unless(file.read(path)) end
  if not path and terminal.is "stdin" then
    exit.refuse "no input: name a FILE, pipe one in, or give - to type it and end with Ctrl-D"
  end
  return exit.unless(file.read_stream(io.stdin, input.name(path)))
end

---Passes on what the library made of a file, or refuses with the file's name before the message.
---@generic T
---@param path? string
---@param value T?
---@param message? any
---@return T
function input.accept(path, value, message)
  if not value then exit.refuse("%s: %s", input.name(path), message) end
  return value
end

---Solves the judge's input that was read from `path`, or stops with the reason that it cannot.
---@param problem gridpuzzle.Problem
---@param path? string
---@param text string
---@param limits gridpuzzle.Limits
---@return table result
function input.solve(problem, path, text, limits)
  local problems = require "gridpuzzle.classic.problems"
  local result = input.accept(path, problems.solve(problem, text, limits))
  local unanswered = problems.cut_short(problem, result, limits)
  if unanswered then exit.stop(exit.LIMIT, unanswered) end
  return result
end

return input
