-- Prints a report card: every rule with its mark, and then each broken one with its smallest input.
local diagnostics = require "gridpuzzle.judge.diagnostics"
local lists = require "gridpuzzle.base.lists"
local output = require "gridpuzzle.cli.output"

local WIDTH = 96
local MOST_BYTES = 60 -- of an output
local GAP = "   "
local STYLES = { holds = "green", broken = "red", unknown = "yellow" }

---@param text string
---@return string[] lines padded to one width
local function block_of(text)
  local lines = {}
  local width = 0
  for line in text:gmatch "[^\n]+" do
    table.insert(lines, line)
    width = math.max(width, #line)
  end
  return lists.map(lines, function(line) return line .. (" "):rep(width - #line) end)
end

---@param blocks string[][]
local function side_by_side(blocks)
  local height = math.max(table.unpack(lists.map(blocks, function(block) return #block end)))
  output.line()
  for row = 1, height do
    local parts = lists.map(blocks, function(block) return block[row] or (" "):rep(#block[1]) end)
    output.line((("  " .. table.concat(parts, GAP)):gsub(" +$", "")))
  end
end

---Draws the right run of a tiny input as a strip of pictures.
---@param case gridpuzzle.Case
local function draw(case)
  local puzzle = assert(case.problem.puzzle)
  local trace = puzzle.trace()
  local label_of = puzzle.card(case.problem).label
  local blocks = {}
  for frame in trace.run(case.text, {}, case.problem) do
    local label = label_of(frame.step)
    if label then table.insert(blocks, block_of(label .. "\n" .. trace.draw(frame.step))) end
  end
  local across = WIDTH // (#blocks[1][1] + #GAP)
  for first = 1, #blocks, across do
    side_by_side(table.move(blocks, first, first + across - 1, 1, {}))
  end
end

---@param title string
---@param text string
local function on_one_line(title, text)
  local line = text:match "^%s*(.-)%s*$":gsub("%s*\n%s*", " / ")
  output.line(("  %-9s %s"):format(title, line == "" and "(nothing)" or line))
end

---@param number integer
---@param grade gridpuzzle.Grade
local function show_broken(number, grade)
  local case = assert(grade.case)
  output.line()
  output.styled("bold", ("Rule %d: %s"):format(number, grade.rule))
  output.line()
  on_one_line("Input:", case.text)
  on_one_line("Expected:", case.expected)
  on_one_line("Got:", diagnostics.clip(grade.got, MOST_BYTES))
  on_one_line("Wrong:", grade.reason)
  if grade.is_allowed_for then
    output.line "  All its inputs are off in this way, so the other rules were judged as if it were mended."
  end
  draw(case)
end

---@param grades gridpuzzle.Grade[]
return function(grades)
  output.styled("bold", "Report card: the rules, each tried on tiny inputs of its own")
  output.line()
  local has = {}
  for number, grade in ipairs(grades) do
    has[grade.mark] = true
    output.styled(
      STYLES[grade.mark],
      ("  %-7s"):format(grade.mark == "broken" and "BROKEN" or grade.mark)
    )
    output.line((" %2d. %s"):format(number, grade.rule))
  end
  if has.unknown then
    output.line "An unknown rule's inputs came out wrong too, but they depend on a broken rule."
  elseif not has.broken then
    output.line "Every rule holds on its own inputs, so the failing input above is the one to study."
  end
  for number, grade in ipairs(grades) do
    if grade.mark == "broken" then show_broken(number, grade) end
  end
end
