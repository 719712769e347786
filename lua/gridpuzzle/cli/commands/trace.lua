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
  parser:option("--html", "Write a web page that replays it; - is standard output."):argname "FILE"
  flags.add_limits(parser)
end

---@param path string
---@param ... any The arguments of `film.page`.
local function save_page(path, ...)
  local film = require "gridpuzzle.cli.film"
  local html, is_whole = film.page(...)
  output.save(path, html)
  if not is_whole then
    output.warn(("the page has the first %d steps only"):format(film.MAX_STEPS))
  end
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
  local answer = not unanswered and problems.output(problem, result) or nil
  local frames_of = args.search and frames.of_search or frames.of_run
  if args.html then
    save_page(args.html, problem, text, answer, frames_of(problem, text, limits))
  else
    screen.key(problem)
    for frame in frames_of(problem, text, limits) do
      screen.draw(frame, problem)
    end
    if answer then output.write("The judge's output:\n", answer) end
  end
  if unanswered then exit.stop(exit.LIMIT, unanswered) end
end

return trace
