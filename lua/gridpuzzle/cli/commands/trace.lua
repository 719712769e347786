-- `gridpuzzle trace`: the run, drawn step by step.
local exit = require "gridpuzzle.cli.exit"
local flags = require "gridpuzzle.cli.flags"
local frames = require "gridpuzzle.cli.frames"
local input = require "gridpuzzle.cli.input"
local output = require "gridpuzzle.cli.output"
local problems = require "gridpuzzle.judge.problems"
local screen = require "gridpuzzle.cli.screen"

local trace = {
  summary = "Draw a run step by step.",
  example = "trace snake game.txt",
}

---@param parser any
function trace.configure(parser)
  flags.add_problem(parser)
  flags.add_file(parser)
  parser:flag("--search", "For marbles and tiles, show the search and not only the solution.")
  flags.add_limits(parser)
end

---@param args table
function trace.run(args)
  local problem, limits = args.problem, flags.limits(args)
  if args.search and problem.puzzle == "snake" then
    exit.refuse "--search is for marbles and tiles: the snake only follows its turns"
  end
  local text = input.read(args.file)
  local result = input.accept(args.file, problems.solve(problem, text, limits))
  local unanswered = problems.cut_short(problem, result, limits)
  screen.key(problem)
  for frame in (args.search and frames.of_search or frames.of_run)(problem, text, limits) do
    screen.draw(frame, problem)
  end
  if unanswered then exit.stop(exit.LIMIT, unanswered) end
  output.write("The judge's output:\n", problems.output(problem, result))
end

return trace
