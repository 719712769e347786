-- `gridpuzzle answer`: the judge's output, and nothing else.
local input = require "gridpuzzle.cli.input"
local output = require "gridpuzzle.cli.output"
local problems = require "gridpuzzle.classic.problems"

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

---Loading argparse takes as long as solving the judge's largest input, so a bare call skips it.
---@param words string[]
---@return table?
function answer.shortcut(words)
  local problem, file = problems.find(words[2] or ""), words[3]
  if not problem or #words > 3 or file and file:find "^%-." then return nil end
  return { problem = problem, file = file, limits = {} }
end

---@param args table
function answer.run(args)
  local limits = args.limits or require("gridpuzzle.cli.flags").limits(args)
  local result = input.solve(args.problem, args.file, input.read(args.file), limits)
  output.write(args.problem.output(result))
end

return answer
