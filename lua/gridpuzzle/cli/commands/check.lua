-- `gridpuzzle check`: is this output right, and if not, why.
local case = require "gridpuzzle.judge.case"
local decode = require "gridpuzzle.input.decode"
local exit = require "gridpuzzle.cli.exit"
local fault = require "gridpuzzle.judge.fault"
local flags = require "gridpuzzle.cli.flags"
local input = require "gridpuzzle.cli.input"
local output = require "gridpuzzle.cli.output"

local check = {
  summary = "Say whether an output is right and, if not, why.",
  example = "check 15644 board.txt my-output.txt",
}

---@param parser any
function check.configure(parser)
  flags.add_problem(parser)
  flags.argument(parser, "INPUT", "The judge's input, or -.")
  flags.argument(parser, "OUTPUT", "What a program printed for it, or -.")
  flags.argument(parser, "EXPECTED", "Ignored; oj's --judge-command passes it."):args "?"
  flags.add_limits(parser)
end

---@param args table
---@return integer
function check.run(args)
  if args.input == "-" and args.output == "-" then
    exit.refuse "INPUT and OUTPUT cannot both be standard input"
  end
  local text, printed = input.read(args.input), input.read(args.output)
  local result = input.solve(args.problem, args.input, text, flags.limits(args))
  local reason =
    fault.in_output(case.solved(args.problem, text, result), decode(printed) or printed)
  output.styled(reason and "red" or "green", reason and "wrong: " or "right")
  output.line(reason)
  return reason and exit.FAULT or exit.OK
end

return check
