-- `gridpuzzle stress`: finds and shrinks an input that a program gets wrong.
local exit = require "gridpuzzle.cli.exit"
local flags = require "gridpuzzle.cli.flags"
local output = require "gridpuzzle.cli.output"
local progress = require "gridpuzzle.cli.progress"
local report = require "gridpuzzle.cli.report"
local runner = require "gridpuzzle.judge.runner"
local signals = require "gridpuzzle.judge.signals"
local source = require "gridpuzzle.judge.source"
local stress_test = require "gridpuzzle.judge.stress"
local suite = require "gridpuzzle.judge.suite"
local uv = require "luv"

local stress = {
  summary = "Find and shrink an input that a program gets wrong.",
  example = "stress 13460 solution.cpp",
}

---@type gridpuzzle.Converter
local function time_limit(word)
  local seconds, message = flags.seconds(word)
  if seconds == 0 then return nil, "no program ends in 0 seconds" end
  return seconds, message
end

---@param parser any
function stress.configure(parser)
  flags.add_problem(parser)
  local program = "A source file in %s; or, after --, any program and its arguments, with no shell."
  flags.argument(parser, "COMMAND", program:format(source.LANGUAGES)):args "+"
  flags.add_seed(parser)
  local count = "Random inputs to try after the built ones (default: nearly 1000, as time allows)."
  flags.option(parser, "--count N", count, flags.integer(0))
  flags
    .option(parser, "--time-limit S", "Seconds of CPU time for each run.", time_limit)
    :default "10"
  flags.option(
    parser,
    "--jobs N",
    "Runs at a time (default: the cores, up to 4).",
    flags.integer(1, 64)
  )
  parser:option("--save", "Write the failing input to this file."):argname "FILE"
  parser:flag("--json", "Print the verdict as one JSON object.")
end

---The language of the source file that the command line names, if it names one.
---@param args table
---@return gridpuzzle.Language?
local function language_of(args)
  for _, word in ipairs(args.words) do
    if word == "--" then return nil end
  end
  if #args.command > 1 then return nil end
  local path = args.command[1]
  local language = source.language_of(path)
  if not language and path:find "%.%a+$" and uv.fs_stat(path) and not uv.fs_access(path, "X") then
    local format = "%s is not in %s: build it yourself, and give its command after --"
    exit.refuse(format, path, source.LANGUAGES)
  end
  return language
end

---@param args table
---@return gridpuzzle.StressVerdict
---@return gridpuzzle.Build?
local function verdict_on(args)
  local _ <close> = signals.hold(function(signal) exit.stop(128 + signal) end)
  local language = language_of(args)
  local build <close> = language and source.prepare(args.command[1], language)
  if build then
    if not args.json then report.commands(build) end
    build:compile()
  end
  local line <close> = progress.start()
  local jobs = args.jobs or math.min(uv.available_parallelism(), 4)
  local runs = runner.new(build or { command = args.command }, jobs, args.time_limit)
  local function tell(news) line:show("%s", news) end
  return stress_test(runs, suite.new(args.problem, args.seed), args.count, tell), build
end

---@param args table
---@return integer
function stress.run(args)
  local verdict, build = verdict_on(args)
  if args.json then
    report.json(verdict, args.seed, build)
  else
    report.text(verdict, args.seed)
  end
  if not verdict.fault then return exit.OK end
  if args.save then output.save(args.save, verdict.fault.case.text) end
  return exit.FAULT
end

return stress
