-- `gridpuzzle trace`: the run, drawn step by step.
local exit = require "gridpuzzle.cli.exit"
local flags = require "gridpuzzle.cli.flags"
local input = require "gridpuzzle.cli.input"
local output = require "gridpuzzle.cli.output"
local problems = require "gridpuzzle.classic.problems"
local screen = require "gridpuzzle.cli.screen"

local PAGE_STEPS = 20000

local trace = {
  summary = "Draw a run step by step.",
  example = "trace snake game.txt",
}

---@param parser any
function trace.configure(parser)
  flags.add_problem(parser)
  flags.add_file(parser)
  parser:flag("--search", "Show the search, if the puzzle has one, and not only the solution.")
  parser:mutex(
    parser:flag("--lines", "Print one short line a step, to diff against a program's own prints."),
    parser
      :option("--html", "Write a web page that replays it; - is standard output.")
      :argname "FILE"
  )
  flags.add_limits(parser)
end

---Writes a page that replays some frames.
---@param args table
---@param text string A valid input.
---@param answer string? The judge's output, if it is known.
---@param ... any An iterator of frames.
local function save_page(args, text, answer, ...)
  local recorder, captions, is_whole = args.problem.puzzle.recorder(text), {}, true
  for frame in ... do
    is_whole = #captions <= PAGE_STEPS
    if not is_whole then break end
    captions[#captions + 1] = frame.caption
    recorder.add(frame.step)
  end
  local data = recorder.finish()
  data.title = "Problem " .. args.problem.number
  data.captions, data.isWhole = captions, is_whole
  data.answer = answer and answer:match "^[^\n]*"
  local document = require "gridpuzzle.page.document"
  output.save(args.html, document(recorder.script, data, "page/assets/trace/trace.css"))
  if not is_whole then output.warn(("the page has the first %d steps only"):format(PAGE_STEPS)) end
end

---@param args table
function trace.run(args)
  local problem, limits = args.problem, flags.limits(args)
  local tracer = problem.puzzle.trace()
  if args.search and not tracer.search then
    exit.refuse(
      "--search is for puzzles that are searched, and %s is only played",
      problem.puzzle.name
    )
  end
  local text = input.read(args.file)
  local result = input.accept(args.file, problems.solve(problem, text, limits))
  local unanswered = problems.cut_short(problem, result, limits)
  local answer = not unanswered and problem.output(result) or nil
  local function frames()
    if args.search then return tracer.search(text, problems.options(problem, limits), problem) end
    return tracer.run(text, limits, problem)
  end
  if args.html then
    save_page(args, text, answer, frames())
  elseif args.lines then
    for frame in frames() do
      local line = tracer.line(frame.step, args.search)
      if line then output.line(line) end
    end
  else
    screen.key(tracer)
    for frame in frames() do
      screen.draw(frame, tracer)
    end
    if answer then output.write("The judge's output:\n", answer) end
  end
  if unanswered then exit.stop(exit.LIMIT, unanswered) end
end

return trace
