-- The rules of the marbles' statements, and tiny boards that each of them decides.
local headings = require "gridpuzzle.base.headings"
local inputs = require "gridpuzzle.classic.marbles.inputs"
local lists = require "gridpuzzle.base.lists"
local words = require "gridpuzzle.classic.common.words"

---@param insides { [integer]: string, each_way: string[]? }
---@return table[]
local function boards(insides)
  local turned = inputs.four_ways(table.unpack(insides.each_way or {}))
  return lists.append(lists.map(insides, inputs.walled), turned)
end

-- Most boards leave a search one way to go, so that the order in which it goes takes no part.
local TWO_TILTS = boards { each_way = { "R.#B./#O##." } }
local TEN_TILTS = "R.####/#..###/##..##/###..#/####../B####O"
local ELEVEN_TILTS = "R.#####/#..####/##..###/###..##/####..#/B####.O"

---@type gridpuzzle.StatementRule[]
local COMMON = {
  {
    name = "rolls-into-the-hole",
    says = "A tilt rolls red left, right, up or down, and red wins by dropping into the hole.",
    levels = boards { each_way = { "R.O.#B" } },
  },
  {
    name = "stops-at-a-wall",
    says = "A marble rolls until a wall stops it, and the next tilt goes on from there.",
    levels = TWO_TILTS,
    needs = "rolls-into-the-hole",
  },
  {
    name = "hopeless",
    says = "A board on which red never reaches the hole cannot be won.",
    levels = boards { "R#B#O", "R.#O#B/..####" },
    needs = "rolls-into-the-hole",
  },
  {
    name = "start-cells-are-floor",
    says = "The cells on which the marbles began are floor like any other.",
    levels = boards { "#O#B/..R#", "..#./..../OB#R", "##O##/..BR." },
    needs = "stops-at-a-wall",
  },
  {
    name = "blue-drops",
    says = "If blue drops, the game is lost.",
    levels = boards { "B#R/O..", each_way = { "RBO" } },
    needs = "rolls-into-the-hole",
  },
  {
    name = "blue-follows-red",
    says = "A tilt goes on after red has dropped: if blue follows it in, the game is lost.",
    levels = boards { each_way = { "BRO" } },
    needs = "rolls-into-the-hole",
  },
  {
    name = "other-tilts-go-on",
    says = "A tilt that loses leaves no trace: the other tilts are tried from where it began.",
    levels = boards { ".BO./##.R", each_way = { "ROB" } },
    needs = "stops-at-a-wall",
  },
  {
    name = "never-share-a-cell",
    says = "The marbles never share a cell: the one behind stops next to the one in front.",
    levels = boards { "O#RB/....", each_way = { "##O/BR.", "#.O/R.B" } },
    needs = "stops-at-a-wall",
  },
  {
    name = "both-move",
    says = "Both marbles roll in the same tilt, so one in front does not hold up the other.",
    levels = boards { each_way = { "RB../##O#" } },
    needs = "stops-at-a-wall",
  },
  {
    name = "one-marble-waits",
    says = "A position is both marbles: either may wait, or go back, while the other moves on.",
    levels = boards { ".O#/R#B", ".O../.B#R", "..B#R/#O...", "O#.../..B##/#...R" },
    needs = "stops-at-a-wall",
  },
  {
    name = "many-ways",
    says = "The shortest win is the one that counts, however many other ways there are to try.",
    levels = boards {
      "..../O##./#R../.B.#",
      each_way = { "B#.R..#/#....#O/...#.../..#..../..#...#" },
    },
    needs = "stops-at-a-wall",
  },
  {
    name = "ten-tilts",
    says = "Ten tilts are allowed.",
    levels = boards { TEN_TILTS },
    needs = "stops-at-a-wall",
  },
}

---@type gridpuzzle.StatementRule
local PATH = {
  name = "spells-the-tilts",
  says = "The second line spells the winning tilts in order, with L, R, U and D.",
  levels = TWO_TILTS,
  needs = "stops-at-a-wall",
  mends = { function(answer, case) return { answer[1], case:right_words()[2] } end },
}

---@param step table
---@return string?
local function label(step)
  if step.result then return nil end
  return step.move and headings.WORDS[step.move] or "start"
end

---@param problem gridpuzzle.Problem
---@return gridpuzzle.Card
return function(problem)
  local rules = { table.unpack(COMMON) }
  table.insert(rules, {
    name = "eleven-tilts",
    says = ("Eleven tilts are %s."):format(
      problem.max_moves == 10 and "not allowed" or "allowed too"
    ),
    levels = boards { ELEVEN_TILTS },
    needs = "stops-at-a-wall",
  })
  if problem.prints_path then table.insert(rules, PATH) end
  return {
    rules = rules,
    label = label,
    answer_in = function(output) return words.last_number(output, problem.prints_path and 1 or 0) end,
  }
end
