-- The command: runs one file of cli/commands/, and turns however that ends into an exit status.
local exit = require "gridpuzzle.cli.exit"
local output = require "gridpuzzle.cli.output"

local cli = {}

---@class gridpuzzle.Command
---@field summary string One sentence, for `--help`.
---@field example string What follows `gridpuzzle` in a typical call.
---@field configure fun(parser: any) Adds the arguments to an argparse command.
---@field run fun(args: table): integer? Returns the exit status, or nothing for 0.
---@field shortcut? fun(words: string[]): table? The arguments, if they can be had without argparse.

-- In the order of `--help`.
local COMMANDS = {
  "answer",
  "trace",
  "check",
  "tests",
  "stress",
  "play",
  "solve",
  "explain",
  "analyze",
  "compare",
  "generate",
  "tidy",
  "merge",
  "export",
  "html",
}

-- The flags that name a file to write.
local OUTPUT_FLAGS = { "output", "dot", "html", "save" }

---@param name string
---@return gridpuzzle.Command
local function load_command(name) return (require("gridpuzzle.cli.commands." .. name)) end

---@param words string[]
---@return integer?
local function dispatch(words)
  require("gridpuzzle.core").reuse_freed_memory()
  local needed = COMMANDS
  for _, name in ipairs(COMMANDS) do
    if words[1] == name then
      local command = load_command(name)
      local args = command.shortcut and command.shortcut(words)
      if args then return command.run(args) end
      needed = { name }
    end
  end
  local args = require("gridpuzzle.cli.arguments").parse(words, needed, load_command)
  for _, flag in ipairs(OUTPUT_FLAGS) do
    -- The argument OUTPUT of `check` is a file to read.
    if type(args[flag]) == "string" and args.command_name ~= "check" then
      output.reserve(args[flag])
    end
  end
  for _, word in ipairs(args.command or {}) do
    output.protect(word)
  end
  local run = load_command(args.command_name).run
  if args.rules then return require("gridpuzzle.cli.packs").traced(run, args) end
  return run(args)
end

---Runs `action`, reports any failure on standard error, and returns the exit status.
---@param action fun(...): integer?
---@param ... any
---@return integer
local function guard(action, ...)
  local finished, outcome = pcall(action, ...)
  if finished then return outcome or exit.OK end
  local status, message = exit.interpret(outcome)
  if message then
    io.stdout:flush()
    output.warn(message)
  end
  return status
end

---@param words string[] the command line, without the program's name
---@return integer status
function cli.main(words)
  local status = guard(dispatch, words)
  if status == exit.INTERRUPTED then return status end
  local flushed = guard(output.flush)
  return flushed ~= exit.OK and flushed or status
end

return cli
