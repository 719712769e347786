-- `gridpuzzle answer`: the judge's output, and nothing else.
local input = require "gridpuzzle.cli.input"
local output = require "gridpuzzle.cli.output"
local problems = require "gridpuzzle.judge.problems"

local answer = {
  summary = "Print the judge's output for an input.",
  example = "answer 13460 board.txt",
}

---@param parser any
function answer.configure(parser)
  local flags = require "gridpuzzle.cli.flags"
  flags.add_problem(parser)
  flags.add_file(parser)
  flags.add_limits(parser)
end

---Loading argparse takes as long as solving the judge's largest input, so a plain call skips it.
---@param words string[]
---@return table?
function answer.shortcut(words)
  local problem, file = problems.find(words[2] or ""), words[3]
  if not problem or #words > 3 or file and file:find "^%-." then return nil end
  return { problem = problem, file = file, limits = {} }
end

local SMALL_INPUT = 8 << 20

---On the judge's largest input, fresh pages and the collector would take a tenth of the run.
---@param path? string
---@return string
local function read_thriftily(path)
  -- Once glibc has seen a block this large freed, it reuses the pages of smaller ones.
  local nothing <close> = io.open "/dev/null"
  local _ = nothing and nothing:read(SMALL_INPUT)
  local text = input.read(path)
  if #text < SMALL_INPUT then collectgarbage "stop" end
  return text
end

---@param args table
function answer.run(args)
  local limits = args.limits or require("gridpuzzle.cli.flags").limits(args)
  local result = input.solve(args.problem, args.file, read_thriftily(args.file), limits)
  output.write(problems.output(args.problem, result))
end

return answer
