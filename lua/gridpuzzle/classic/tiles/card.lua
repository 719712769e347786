-- The rules of the tiles' statement, and tiny walls that each of them decides.
local lists = require "gridpuzzle.base.lists"
local repairs = require "gridpuzzle.classic.tiles.repairs"
local words = require "gridpuzzle.classic.common.words"

---@param ... string two digits for each tile, and "/" between rows
---@return table[]
local function walls(...)
  return lists.map({ ... }, function(text)
    local halves = {}
    for digit in text:gmatch "%d" do
      table.insert(halves, tonumber(digit))
    end
    return { size = select(2, text:gsub("/", "")) + 1, halves = halves }
  end)
end

local ALONG_THE_TOP = "23 35/61"

---@type gridpuzzle.StatementRule[]
local rules = {
  {
    name = "down-from-an-odd-row",
    says = "From an odd row, a step goes down to a tile whose touching half shows the same number.",
    levels = walls "23 45/31",
  },
  {
    name = "steps-right",
    says = "A step may go right along a row.",
    levels = walls "23 35/63",
    needs = "down-from-an-odd-row",
  },
  {
    name = "down-from-an-even-row",
    says = "An even row is shifted by half a tile, and each of its tiles touches two below.",
    levels = walls(
      "23 45 61/35 45/63 33 35",
      "23 35 51/24 65/61 23 55",
      "23 35 61/24 51/61 25 55",
      "23 45 61/33 45/61 33 35"
    ),
    needs = "steps-right",
  },
  {
    name = "steps-left",
    says = "A step may go left along a row.",
    levels = walls("23 35 51/24 45/62 23 35", "23 35 51 23/45 62 13/45 61 13 35/66 64 45"),
    needs = "steps-right",
  },
  {
    name = "steps-up",
    says = "A step may go up, to either of the two tiles above.",
    levels = walls(
      "23 45 61/34 55/61 23 55",
      "23 45 61/35 45/63 34 55",
      "23 45 61 23/35 62 23/43 36 34 35/61 24 53",
      "23 45 61 23/35 66 13/46 56 24 35/11 23 53"
    ),
    needs = "steps-right",
  },
  {
    name = "highest-in-reach",
    says = "If the last tile is out of reach, the goal is the highest-numbered tile within reach.",
    levels = walls(ALONG_THE_TOP, "23 35 51/34 66/61 23 45", "23 35 61/25 55/61 23 45"),
    needs = "steps-right",
  },
  {
    name = "halves-differ",
    says = "Touching halves that differ allow no step, whatever the other halves show.",
    levels = walls("12 12/12", "12 31/31"),
    needs = "highest-in-reach",
  },
  {
    name = "row-ends-match",
    says = "The end of a row does not touch the start of the next.",
    levels = walls("23 35 51/14 66/61 23 45", "23 45 61/33 32/21 14 45"),
    needs = "highest-in-reach",
  },
  {
    name = "fewest-tiles",
    says = "Of several paths, one with the fewest tiles is the answer.",
    levels = walls(
      "23 35 61/34 51/63 45 15",
      "23 35 51/34 45/63 35 55",
      "23 35 61 23/36 52 23/46 65 32 45/61 23 25",
      "23 45 51 13/34 65 11/43 46 51 15/31 13 31"
    ),
    needs = "steps-right",
  },
  {
    name = "whole-tiles",
    says = "A tile counts once, whether the path uses one of its halves or both.",
    levels = walls(
      "23 35 61/33 45/63 33 35",
      "23 35 61 23/35 52 23/43 65 22 45/61 22 25",
      "23 35 51 23 35/31 25 56 13/23 45 65 53 35/61 23 43 33/26 45 31 13 35"
    ),
    needs = "steps-right",
  },
  {
    name = "numbered-from-one",
    says = "The tiles are numbered from 1.",
    levels = walls(ALONG_THE_TOP),
    needs = "highest-in-reach",
    mends = { repairs.renumber },
  },
  {
    name = "path-in-order",
    says = "The path is printed in order, from the start to the goal.",
    levels = walls(ALONG_THE_TOP),
    needs = "highest-in-reach",
    mends = { repairs.reverse },
  },
  {
    name = "counts-both-ends",
    says = "The count and the path both include the first tile and the last.",
    levels = walls(ALONG_THE_TOP),
    needs = "highest-in-reach",
    mends = { repairs.count_start, repairs.add_start },
  },
  {
    name = "smallest",
    says = "A wall of one tile has a path of one tile.",
    levels = walls "12",
    needs = "down-from-an-odd-row",
  },
}

---The last line and the word before it, unless the whole output is a count and that many tiles.
---@param output string
---@return string[]
local function answer_in(output)
  local printed = words.of(output)
  if words.number(printed[1]) == #printed - 1 then return printed end
  local last_line = output:reverse():match "%S[^\n]*" or ""
  return table.move(printed, math.max(#printed - #words.of(last_line), 1), #printed, 1, {})
end

---@type gridpuzzle.Card
return {
  rules = rules,
  label = function(step) return step.result and "a right path, in braces" end,
  answer_in = answer_in,
}
