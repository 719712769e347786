-- Reads the command line with argparse, and answers `--help` and `--version`.
local argparse = require "argparse"
local exit = require "gridpuzzle.cli.exit"
local output = require "gridpuzzle.cli.output"

local arguments = {}

---@param text string
local function print_and_stop(text)
  output.line(text)
  exit.stop(exit.OK)
end

---Replaces argparse's own help and errors, which neither check their writes nor exit with 2.
---@param parser any
---@return any parser
local function adopt(parser)
  return parser:add_help { action = function() print_and_stop(parser:get_help()) end }
end

---@param parser any the one that was reading when the mistake was met
---@param message string
local function refuse(parser, message) exit.refuse("%s\n\n%s", message, parser:get_usage()) end

---@param words string[]
---@param names string[] the commands to offer
---@param load_command fun(name: string): gridpuzzle.Command
---@return table args with the command in `command_name`, and the whole line in `words`
function arguments.parse(words, names, load_command)
  local parser = adopt(argparse("gridpuzzle", "Solves, explains and designs puzzles on a grid."))
  parser:command_target("command_name"):help_max_width(80):usage_max_width(80)
  parser
    :flag("--version", "Show the version and exit.")
    :action(function() print_and_stop("gridpuzzle " .. require("gridpuzzle").version) end)
  local examples = {}
  for index, name in ipairs(names) do
    local command = load_command(name)
    examples[index] = "   gridpuzzle " .. command.example
    local epilog = "Example:\n" .. examples[index]
    command.configure(adopt(parser:command(name, command.summary, epilog)))
  end
  parser:epilog(
    ("Examples:\n%s\n\nSee also: gridpuzzle COMMAND --help"):format(table.concat(examples, "\n"))
  )
  if #words == 0 then exit.refuse("a command is required\n\n%s", parser:get_help()) end
  parser.error = refuse
  local args = parser:parse(words)
  args.words = words
  return args
end

return arguments
