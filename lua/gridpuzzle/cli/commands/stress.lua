-- `gridpuzzle stress`: finds and shrinks an input that a program gets wrong.
local exit = require "gridpuzzle.cli.exit"
local flags = require "gridpuzzle.cli.flags"
local output = require "gridpuzzle.cli.output"
local progress = require "gridpuzzle.cli.progress"
local report = require "gridpuzzle.cli.report"
local runner = require "gridpuzzle.judge.runner"
local signals = require "gridpuzzle.judge.signals"
local stress_test = require "gridpuzzle.judge.stress"
local suite = require "gridpuzzle.judge.suite"

local stress = {
  summary = "Find and shrink an input that a program gets wrong.",
  example = "stress 13460 -- python3 solution.py",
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
  flags
    .argument(parser, "COMMAND", "After --, the program and its arguments. There is no shell.")
    :args "+"
  flags.add_seed(parser)
  local count = "Random inputs to try after the built ones (default: up to 1000, as time allows)."
  flags.option(parser, "--count N", count, flags.integer(0))
  flags.option(parser, "--time-limit S", "Seconds for each run.", time_limit):default "10"
  flags.option(
    parser,
    "--jobs N",
    "Runs at a time (default: the cores, up to 4).",
    flags.integer(1, 64)
  )
  parser:option("--save", "Write the failing input to this file."):argname "FILE"
  parser:flag("--json", "Print the verdict as one JSON object.")
end

---@param args table
---@return gridpuzzle.Verdict
local function verdict_on(args)
  local line <close> = progress.start()
  local set = suite.new(args.problem, args.seed)
  local jobs = args.jobs or math.min(runner.cores(), 4)
  local _ <close> = signals.hold(function(signal) exit.stop(128 + signal) end)
  local runs = runner.new(args.command, jobs, args.time_limit)
  return stress_test(runs, set, args.count, function(news) line:show("%s", news) end)
end

---@param args table
---@return integer
function stress.run(args)
  local verdict = verdict_on(args)
  if args.json then
    report.json(verdict, args.seed)
  else
    report.text(verdict, args.seed)
  end
  if not verdict.fault then return exit.OK end
  if args.save then output.save(args.save, verdict.fault.case.text) end
  return exit.FAULT
end

return stress
