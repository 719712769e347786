-- Tells a student what `stress` found.
local diagnostics = require "gridpuzzle.judge.diagnostics"
local json = require "gridpuzzle.base.json"
local output = require "gridpuzzle.cli.output"
local print_card = require "gridpuzzle.cli.card"
local screen = require "gridpuzzle.cli.screen"

local report = {}

local MOST_LINES, MOST_COLUMNS = 60, 100
local RUN_LINES = 160
-- An input that stays this long after shrinking is past reading, and its size is the clue.
local LARGE_BYTES = 2000
local LARGE_LINES = 5

local HEADLINES = {
  wrong = "Wrong answer",
  crash = "Crash",
  timeout = "Time-out",
  flood = "Too much output",
  memory = "Too much memory",
}

---@param title string
local function heading(title)
  output.line()
  output.styled("bold", title)
  output.line()
end

---Prints the start of a text that may be huge, or not text at all.
---@param title string
---@param text string
---@param if_cut? string
---@param most_lines? integer
local function excerpt(title, text, if_cut, most_lines)
  heading(title)
  if not text:find "%S" then return output.line "(nothing)" end
  local lines = 0
  for line in text:gsub("\n$", ""):gmatch "[^\n]*" do
    lines = lines + 1
    if lines > (most_lines or MOST_LINES) then return output.line("... " .. (if_cut or "")) end
    output.line(diagnostics.clip(line:gsub("\r$", ""), MOST_COLUMNS))
  end
end

---Of a long run, draws the start and the end.
---@param case gridpuzzle.Case
local function draw_run(case)
  local all = {}
  local trace = case.problem.puzzle.trace()
  for frame in trace.run(case.text, {}, case.problem) do
    all[#all + 1] = frame
  end
  heading "The right run:"
  screen.key(trace)
  local height = select(2, trace.draw(all[1].step):gsub("\n", "")) + 3
  local shown = math.max(3, RUN_LINES // height)
  local opening = shown // 3
  local skipped = #all - shown
  for index, frame in ipairs(all) do
    if index <= opening or index > opening + skipped then
      screen.draw(frame, trace)
    elseif index == opening + 1 then
      output.line(("... %d more, which trace shows ...\n"):format(skipped))
    end
  end
end

---@param build gridpuzzle.Build
---@return string build
---@return string run
local function commands_of(build)
  return table.concat(build.build_command, " "), table.concat(build.command, " ")
end

---Says how a source file is to be built and run.
---@param build gridpuzzle.Build
function report.commands(build)
  local format = "Copy:  %s to %s, in a temporary folder\nBuild: %s\nRun:   %s\n"
  output.line(format:format(build.path, build.copy, commands_of(build)))
  output.flush()
end

---@param verdict gridpuzzle.StressVerdict
---@param seed integer
local function tell_pass(verdict, seed)
  output.styled("green", ("Passed all %d inputs (seed %d)."):format(verdict.passed, seed))
  local format =
    "\nThe slowest took %.2f s of CPU time: the test %s.\nThe peak memory was %.1f MiB."
  local slowest = assert(verdict.slowest)
  output.line(format:format(slowest.seconds, slowest.test, verdict.memory / (1 << 20)))
end

---@param verdict gridpuzzle.StressVerdict
---@param seed integer
function report.text(verdict, seed)
  local fault = verdict.fault
  local mistake = verdict.mistake
  if not fault then return tell_pass(verdict, seed) end
  output.styled("red", HEADLINES[fault.kind])
  output.write(": ", fault.reason, ".\n")
  local origin = "Found by the test %s (input %d of seed %d)%s."
  local shrunk = verdict.shrunk and ", and then shrunk" or ""
  output.line(origin:format(verdict.test, verdict.passed + 1, seed, shrunk))
  local is_large = #fault.case.text > LARGE_BYTES
  excerpt("Input:", fault.case.text, "(--save FILE keeps it all)", is_large and LARGE_LINES or nil)
  excerpt("Expected:", fault.case.expected)
  excerpt("Got:", fault.run.output)
  if is_large then
    output.line()
  else
    draw_run(fault.case)
  end
  print_card(verdict.grades)
  -- A crash's cause comes after the long parts, where it has not scrolled away.
  if fault.run.errors ~= "" then
    heading "Standard error:"
    output.line((diagnostics.condense(fault.run.errors):gsub("\r?\n$", ""):gsub("\r\n", "\n")))
  end
  if mistake then
    output.line()
    output.styled("bold", "Likely mistake: ")
    output.line(mistake.name .. "\n" .. mistake.advice:gsub("%. ", ".\n", 1))
  elseif is_large then
    output.line "\nNo small input was found that fails so: look at what grows with the input, such as"
    output.line "the sizes of arrays and queues, the depth of recursion, and the work for each step."
  end
end

local FIELDS =
  { "status", "reason", "mistake", "test", "input", "expected", "got", "stderr", "passed", "seed" }

---@param grades gridpuzzle.Grade[]
---@return table[] rules
---@return string[]? unknown
local function card_fields(grades)
  local rules = {}
  local unknown = {}
  for _, grade in ipairs(grades) do
    if grade.mark == "unknown" then
      table.insert(unknown, grade.rule)
    else
      local input = grade.case and grade.case.text
      table.insert(rules, { rule = grade.rule, holds = grade.mark == "holds", input = input })
    end
  end
  return rules, unknown[1] and unknown
end

---@param verdict gridpuzzle.StressVerdict
---@param seed integer
---@param build? gridpuzzle.Build
function report.json(verdict, seed, build)
  local fault = verdict.fault
  local mistake = verdict.mistake
  local object = { status = fault and fault.kind or "passed", seed = seed, passed = verdict.passed }
  if fault then
    object.reason = fault.reason
    object.mistake = mistake and mistake.name
    object.rules, object.unknown_rules = card_fields(verdict.grades)
    object.test = verdict.test
    object.input = fault.case.text
    object.expected = fault.case.expected
    object.got = fault.run.output
    object.stderr = diagnostics.condense(fault.run.errors)
  else
    object.slowest = verdict.slowest
    object.peak_memory = verdict.memory
  end
  if build then
    object.build, object.run = commands_of(build)
  end
  output.line(json.encode(object, FIELDS))
end

return report
