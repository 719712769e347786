-- The tiles as people get them wrong.
local checker = require "gridpuzzle.classic.tiles.checker"
local inputs = require "gridpuzzle.classic.tiles.inputs"
local mistake = require "gridpuzzle.classic.common.mistake"
local model = require "gridpuzzle.classic.tiles.model"
local repairs = require "gridpuzzle.classic.tiles.repairs"
local set_of = require("gridpuzzle.base.options").set_of

---@param name string
---@param advice string
---@param ... gridpuzzle.Touching
---@return gridpuzzle.Mistake
local function wrong_neighbours(name, advice, ...)
  local function answer(board, touching)
    local lengths, goal = model.search(board, touching)
    return lengths[goal] .. " " .. goal
  end
  local function length_and_goal(words) return ("%s %s"):format(words[1], words[#words]) end
  return mistake.modelled(name, advice, answer, { ... }, length_and_goal)
end

---@param parity integer of the rows whose offsets are used for all
---@return gridpuzzle.Touching
local function offsets_of(parity)
  return function(size, half, way)
    local row, col = inputs.locate(size, half)
    if way == "aside" or row % 2 == parity then return inputs.touching(size, half, way) end
    return inputs.half_at(size, way == "up" and row - 1 or row + 1, col + (parity == 1 and -2 or 2))
  end
end

---@type gridpuzzle.Touching
local function never_up(size, half, way)
  return way ~= "up" and inputs.touching(size, half, way) or nil
end

---@param case gridpuzzle.Case
---@return integer
local function goal_of(case) return case.result.path[case.result.length] end

---@param case gridpuzzle.Case
---@return boolean
local function last_is_in_reach(case) return goal_of(case) == inputs.tile_count(case.level.size) end

---@type gridpuzzle.Mistake
local wrong_goal = {
  name = "wrong-goal",
  advice = "The goal is wrong when the last tile is out of reach. Go to the highest-numbered tile "
    .. "that was reached.",
  forms = {
    function(case, words) -- it settles for some other tile
      if last_is_in_reach(case) then return not checker.explain(case, words) end
      local path = checker.walk(case, words)
      return path ~= nil and #path == model.search(case.level)[path[#path]]
    end,
    function(case, words) -- it insists on the last tile
      if last_is_in_reach(case) then return not checker.explain(case, words) end
      local last = tostring(inputs.tile_count(case.level.size))
      return (tonumber(words[1] or "0") or 1) <= 0 or words[#words] == last
    end,
  },
}

-- Which halves of the first and of the last tile a search by halves may start and end on.
local ENDS = {
  { starts = { 1 }, left = true, right = true },
  { starts = { 1 }, right = true },
  { starts = { 1, 2 }, left = true, right = true },
  { starts = { 1, 2 }, right = true },
}

---@param case gridpuzzle.Case
---@param ends table
---@param allowed? table<integer, true>
---@return integer? halves
local function by_halves(case, ends, allowed)
  local goals = { [2 * goal_of(case) - 1] = ends.left, [2 * goal_of(case)] = ends.right }
  return model.search_halves(case.level, ends.starts, goals, allowed)
end

---@type gridpuzzle.Mistake
local half_tiles = {
  name = "half-tiles",
  advice = "Half-tiles are counted instead of tiles. Crossing from one half of a tile to the "
    .. "other is no step: search over whole tiles.",
  forms = {},
}
for _, ends in ipairs(ENDS) do
  table.insert(half_tiles.forms, function(case, words) -- it prints the number of halves
    return words[1] == tostring(by_halves(case, ends))
  end)
  table.insert(half_tiles.forms, function(case, words) -- it prints the tiles under those halves
    local path = checker.walk(case, words)
    return path ~= nil and by_halves(case, ends, set_of(path)) == by_halves(case, ends)
  end)
end

---@type gridpuzzle.Mistake
local not_shortest = {
  name = "not-shortest",
  advice = "The path is sound but not the shortest. Search breadth first, and give a tile its "
    .. "parent only once, when it is first reached.",
  forms = {
    function(case, words)
      local path = checker.walk(case, words)
      return path ~= nil and path[#path] == goal_of(case)
    end,
  },
}

---@return gridpuzzle.Mistake[]
return function()
  return {
    wrong_neighbours(
      "same-offsets",
      "Odd and even rows use the same neighbour offsets. Tile c of an odd row touches c-1 and c "
        .. "above and below; in an even row, c and c+1.",
      offsets_of(1),
      offsets_of(0)
    ),
    wrong_neighbours(
      "never-up",
      "The search never steps up a row. A tile has six neighbours, and two of them are above it.",
      never_up
    ),
    wrong_goal,
    half_tiles, -- before the next, of which it is a special case
    not_shortest,
    mistake.repaired(
      "counts-steps",
      "Steps are counted instead of tiles. The count and the path both include tile 1.",
      repairs.count_start,
      repairs.add_start
    ),
    mistake.repaired(
      "path-reversed",
      "The path is printed from the goal back to tile 1. Reverse it after following the parents.",
      repairs.reverse
    ),
    mistake.repaired(
      "numbered-from-zero",
      "The tiles are numbered from 0. The judge numbers them from 1, so add 1 as you print each.",
      repairs.renumber
    ),
  }
end
