-- Marble levels of ten by ten with one shortest solution of twenty tilts, against sampling boards
-- and solving each in plain Lua. Work is counted in levels.
local boards = require "bench.boards"
local gp = require "gridpuzzle"

local LENGTH, OURS, BASELINE = 20, 100, 10
local WALL, HOLE, WIDTH = ("#"):byte(), ("O"):byte(), 10

---@param cells integer[]
---@param at integer
---@param step integer
---@param other integer
---@return integer at 0 once it has dropped.
local function roll(cells, at, step, other)
  while cells[at + step] ~= WALL and at + step ~= other do
    at = at + step
    if cells[at] == HOLE then return 0 end
  end
  return at
end

---Whether just one sequence of LENGTH tilts wins, and no shorter one.
---@param picture string Without line ends.
---@return boolean
local function is_as_ordered(picture)
  local cells, steps = { picture:byte(1, -1) }, { -1, 1, -WIDTH, WIDTH }
  local start = picture:find "R" << 8 | picture:find "B"
  local layer, ways, depths = { start }, { [start] = 1 }, { [start] = 0 }
  for depth = 1, LENGTH do
    local next_layer, wins = {}, 0
    for _, state in ipairs(layer) do
      for heading = 1, 4 do
        local step, red, blue = steps[heading], state >> 8, state & 255
        if (red - blue) * step > 0 then
          red = roll(cells, red, step, blue)
          blue = roll(cells, blue, step, red)
        else
          blue = roll(cells, blue, step, red)
          red = roll(cells, red, step, blue)
        end
        local reached = red << 8 | blue
        if blue ~= 0 and red == 0 then
          wins = wins + ways[state]
        elseif blue ~= 0 and not depths[reached] then
          next_layer[#next_layer + 1], ways[reached], depths[reached] = reached, ways[state], depth
        elseif depths[reached] == depth then
          ways[reached] = ways[reached] + ways[state]
        end
      end
    end
    if wins > 0 then return depth == LENGTH and wins == 1 end
    layer = next_layer
  end
  return false
end

---@type bench.Workload
return {
  target = 20,
  rounds = 2,
  input = function(scale) return tostring(OURS * scale) end,
  ours = function(count)
    local order = { size = { 10, 10 }, length = LENGTH, unique = true, count = tonumber(count) }
    local pictures = {}
    for index, level in ipairs(assert(gp.generate(gp.rules "marbles", order)).levels) do
      pictures[index] = table.concat(level.rows)
    end
    return table.concat(pictures, " "), #pictures
  end,
  baseline = function()
    local pictures, seed = {}, 0
    while #pictures < BASELINE do
      seed = seed + 1
      local picture = boards.marbles(seed):gsub("[%d%s]", "")
      if is_as_ordered(picture) then pictures[#pictures + 1] = picture end
    end
    return table.concat(pictures, " "), #pictures
  end,
  check = function(_, ours, baseline)
    for picture in ours:gmatch "%S+" do
      assert(is_as_ordered(picture), "a level is not as ordered")
    end
    for picture in baseline:gmatch "%S+" do
      local result = assert(gp.solve_marbles("10 10 " .. picture, { max_moves = LENGTH }))
      assert(result.length == LENGTH, "the baseline's level has another length")
    end
  end,
}
