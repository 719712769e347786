-- Tells a student what `stress` found.
local json = require "gridpuzzle.cli.json"
local output = require "gridpuzzle.cli.output"
local printable = require("gridpuzzle.base.text").printable
local screen = require "gridpuzzle.cli.screen"
local terminal = require "gridpuzzle.cli.terminal"

local report = {}

local MOST_LINES, MOST_COLUMNS = 60, 100
local RUN_LINES = 160
-- An input that stays this long after shrinking is past reading, and its size is the clue.
local LARGE_BYTES, LARGE_LINES = 2000, 5

local HEADLINES = {
  wrong = "Wrong answer",
  crash = "Crash",
  timeout = "Time-out",
  flood = "Too much output",
  memory = "Too much memory",
}

---@param title string
local function heading(title) output.write("\n", terminal.paint("bold", title), "\n") end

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
    local start = line:sub(1, MOST_COLUMNS):gsub("\r$", "")
    output.line(printable(start) .. (#line > MOST_COLUMNS and " ..." or ""))
  end
end

---Of a long run, draws the start and the end.
---@param case gridpuzzle.Case
local function draw_run(case)
  local all, trace = {}, case.problem.puzzle.trace()
  for frame in trace.run(case.text, {}, case.problem) do
    all[#all + 1] = frame
  end
  heading "The right run:"
  screen.key(trace)
  local height = select(2, all[1].step:draw():gsub("\n", "")) + 3
  local shown = math.max(3, RUN_LINES // height)
  local opening, skipped = shown // 3, #all - shown
  for index, frame in ipairs(all) do
    if index <= opening or index > opening + skipped then
      screen.draw(frame, trace)
    elseif index == opening + 1 then
      output.line(("... %d more, which trace shows ...\n"):format(skipped))
    end
  end
end

---@param verdict gridpuzzle.Verdict
---@param seed integer
function report.text(verdict, seed)
  local fault, mistake = verdict.fault, verdict.mistake
  if not fault then
    local passed = ("Passed all %d inputs (seed %d)."):format(verdict.passed, seed)
    output.line(terminal.paint("green", passed))
    return output.line(("The slowest took %.2f s."):format(verdict.slowest))
  end
  output.write(terminal.paint("red", HEADLINES[fault.kind]), ": ", fault.reason, ".\n")
  local origin = "Found on input %d of seed %d%s."
  local shrunk = verdict.shrunk and ", and then shrunk" or ""
  output.line(origin:format(verdict.passed + 1, seed, shrunk))
  local is_large = #fault.case.text > LARGE_BYTES
  excerpt("Input:", fault.case.text, "(--save FILE keeps it all)", is_large and LARGE_LINES or nil)
  excerpt("Expected:", fault.case.expected)
  excerpt("Got:", fault.run.output)
  if fault.run.errors ~= "" then excerpt("Standard error:", fault.run.errors) end
  if not is_large then draw_run(fault.case) end
  if mistake then
    output.write(terminal.paint("bold", "Likely mistake: "), mistake.name, "\n")
    output.line((mistake.advice:gsub("%. ", ".\n", 1)))
  elseif is_large then
    output.line "\nNo small input was found that fails so: look at what grows with the input, such as"
    output.line "the sizes of arrays and queues, the depth of recursion, and the work for each step."
  elseif fault.kind == "wrong" then
    output.line "None of the known mistakes fits."
  end
end

---@param verdict gridpuzzle.Verdict
---@param seed integer
function report.json(verdict, seed)
  local fault, mistake = verdict.fault, verdict.mistake
  local object = { status = fault and fault.kind or "passed", seed = seed, passed = verdict.passed }
  if fault then
    object.reason, object.mistake = fault.reason, mistake and mistake.name
    object.input, object.expected, object.got =
      fault.case.text, fault.case.expected, fault.run.output
  end
  json.line(object, { "status", "reason", "mistake", "input", "expected", "got", "passed", "seed" })
end

return report
