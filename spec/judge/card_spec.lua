local grade = require "gridpuzzle.judge.grade"
local lists = require "gridpuzzle.base.lists"
local problems = require "gridpuzzle.classic.problems"
local students = require "spec.support.students"

-- For each planted mistake: the rule that it breaks, and its switches in the model.
local MISTAKES = {
  snake = {
    ["tail-moves-first"] = { "meets-its-tail", { tail_first = true } },
    ["times-as-delays"] = { "times-from-the-start", { delays = true } },
    ["apple-stays"] = { "crosses-eaten-apples", { apple_stays = true } },
    ["row-and-column-swapped"] = { "grows", { swapped = true } },
    ["turn-before-move"] = { "moves-then-turns", { late = -1 } },
    ["left-and-down"] = { "turns-left", { compass = true, mirrored = false } },
    ["left-and-right-swapped"] = { "turns-right", { mirrored = true } },
    ["one-second-short"] = { "straight-on", { short = true } },
    ["stops-at-last-turn"] = { "after-the-last-turn", { stops = true } },
    ["start-not-marked"] = { "meets-its-tail", { unmarked_start = "cleared first" } },
    ["apples-not-shifted"] = { "grows", { shift = 1 } },
  },
  marbles = {
    ["eleven-tilts"] = { "eleven-tilts", { limit = 11 } },
    ["nine-tilts"] = { "ten-tilts", { limit = 9 } },
    ["no-tilt-limit"] = { "eleven-tilts", { limit = math.huge } },
    ["depth-per-position"] = { "many-ways", { counts_positions = true } },
    ["blue-never-follows"] = { "blue-follows-red", { red_wins = "first" } },
    ["blue-ends-search"] = { "other-tilts-go-on", { blue_aborts = true } },
    ["visited-red-only"] = { "one-marble-waits", { seen = "red" } },
    ["separate-visited-sets"] = { "one-marble-waits", { seen = "either" } },
    ["wrong-marble-steps-back"] = { "never-share-a-cell", { wrong_steps_back = true } },
    ["marbles-overlap"] = { "never-share-a-cell", { overlaps = true } },
    ["start-cells-are-walls"] = { "start-cells-are-floor", { walls = "[RB]" } },
    ["depth-first"] = { "many-ways", { stack = "first", skips_deep = true } },
  },
  tiles = {
    ["same-offsets"] = { "down-from-an-even-row", { shifted_rows = 0 } },
    ["never-up"] = { "steps-up", { never_up = true } },
    ["wrong-goal"] = { "highest-in-reach", { settles = true } },
    ["half-tiles"] = { "whole-tiles", { halves = true } },
    ["not-shortest"] = { "fewest-tiles", { stack = true } },
    ["counts-steps"] = { "counts-both-ends", { steps = true } },
    ["path-reversed"] = { "path-in-order", { reversed = true } },
    ["numbered-from-zero"] = { "numbered-from-one", { from_zero = true } },
  },
}

-- A snake that cannot turn as told never comes round to its own body, so no small input shows what
-- it would do there. The second rule of such a pair is unknown.
local HIDES = {
  ["left-and-right-swapped"] = "turns%-left|then%-turns|last%-turn|the%-start|tail|grows|eaten",
  ["left-and-down"] = "tail|grows|eaten",
  ["times-as-delays"] = "tail|grows|eaten",
}

local function hides(mistake, rule)
  for pattern in (HIDES[mistake] or ""):gmatch "[^|]+" do
    if rule:find(pattern) then return true end
  end
  return false
end

-- The marks by the names of the rules, and how many rules have each.
local function marks_of(problem, program)
  local runner = {}
  function runner.each(_, next_case)
    return function()
      local case = next_case()
      return case, case and { output = program(case.level), code = 0, signal = 0 }
    end
  end
  local rules = problem.puzzle.card(problem).rules
  local marks = {}
  local counts = { holds = 0, broken = 0, unknown = 0 }
  for index, graded in ipairs(grade(runner, problem, {})) do
    marks[rules[index] and rules[index].name or "output"] = graded.mark
    counts[graded.mark] = counts[graded.mark] + 1
  end
  return marks, counts
end

-- Nothing, if two mistakes set one switch, and so cannot both be made.
local function combine(first, second)
  local bug = {}
  for switch, value in pairs(first) do
    bug[switch] = value
  end
  for switch, value in pairs(second) do
    if bug[switch] ~= nil and bug[switch] ~= value then return nil end
    bug[switch] = value
  end
  return bug
end

for _, number in ipairs { "3190", "13459", "13460", "15644", "15653", "5213" } do
  describe("the report card of " .. number, function()
    local problem = problems.find(number)
    local mistakes = MISTAKES[problem.puzzle.name]
    local names = lists.filter(
      require("spec.support.planted").LISTED[problem.puzzle.name],
      function(name) return number ~= "15653" or not name:find "tilt" end
    )

    local function program_with(bug, chatter)
      return function(level) return chatter .. students[problem.puzzle.name](level, bug, problem) end
    end

    it("has nothing broken for a right program, but for any debugging output", function()
      local _, counts = marks_of(problem, program_with({}, ""))
      assert.same({ 0, 0 }, { counts.broken, counts.unknown })
      for _, chatter in ipairs { "N? ", "0 0\n1 2\n", "visit 1: [3, 4]\r\n\r\n-1\n" } do
        local marks, more = marks_of(problem, program_with({}, chatter))
        assert.same({ "broken", 1, 0 }, { marks.output, more.broken, more.unknown })
      end
    end)

    it("breaks the first rule of a program that prints nothing, and keeps none", function()
      local marks, counts = marks_of(problem, function() return "" end)
      local first = problem.puzzle.card(problem).rules[1].name
      assert.same(
        { "broken", "holds", 1, 1 },
        { marks[first], marks.output, counts.broken, counts.holds }
      )
    end)

    it("survives a program that is silent on some inputs, with any mistake", function()
      for _, name in ipairs(names) do
        local program = program_with(mistakes[name][2], "")
        local silent_on = problem.puzzle.card(problem).rules[4]
        local text = problem.puzzle.inputs().text
        local marks = marks_of(problem, function(level)
          if text(level) == text(silent_on.levels[1]) then return "" end
          return problem.number == "15644" and program(level):match "%S+" or program(level)
        end)
        assert.are_not.equal("holds", marks[silent_on.name])
      end
    end)

    local function check(first, second, bug)
      local marks, counts = marks_of(problem, program_with(bug, ""))
      for mistake, other in pairs { [first] = second, [second] = first } do
        local rule = mistakes[mistake][1]
        local mark = mistake ~= other and hides(other, rule) and "unknown" or "broken"
        assert.equal(mark, marks[rule], ("%s, with %s"):format(mistake, other))
      end
      local with_chatter = marks_of(problem, program_with(bug, "at 2 3\n7\n"))
      assert.equal("holds", marks.output)
      marks.output = "broken"
      assert.same(marks, with_chatter)
      assert.is_true(counts.broken + 1 <= counts.holds - 1, first .. " and " .. second)
    end

    for index, first in ipairs(names) do
      it(
        ("breaks the rule of %s, and at most half, alone or with another"):format(first),
        function()
          for _, second in ipairs { table.unpack(names, index) } do
            local bug = combine(mistakes[first][2], mistakes[second][2])
            -- With no limit, a count that is too high still says that a board can be won.
            local cancels = number == "13459"
              and bug
              and bug.limit == math.huge
              and (bug.stack or bug.counts_positions)
            if bug and not cancels then check(first, second, bug) end
          end
        end
      )
    end
  end)
end
