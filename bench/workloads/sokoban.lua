-- Generated Sokoban levels, against a plain Lua search whose states are single integers.
local boards = require "bench.boards"
local gp = require "gridpuzzle"

local rules = gp.rules "sokoban"

local PACK = [[
#########
#    @.##
##$  ..##
# $     #
#   # $ #
## $  # #
#  .##  #
#########

#########
## .    #
#* .   @#
#  ##  ##
#     # #
# $$  ###
#   #*  #
#########

#########
##      #
##$ .   #
##  # $ #
#  $  $@#
#  # .. #
#  ##. ##
#########

#########
# #   #.#
#. # @  #
#  .$$  #
# ##$ $ #
# .   # #
# # #   #
#########
]]

local WAREHOUSE = [[
############
#          #
# $ $ $ $  #
#  ##  ##  #
# $  @   $ #
#  ##  ##  #
#  ......  #
#          #
############
]]

local PLAYER_BITS = 6
-- Lua hashes an integer by a remainder, under which sparse sets of bits collide badly.
local SPREAD = 0x9E3779B97F4A7C15

---Numbers the cells that the player could walk on, from 0, and lists each one's neighbours.
---@param rows string[]
---@return { [integer]: integer? }[] ways For each heading.
---@return integer start The boxes' bits, and below them the player's cell.
---@return integer goals
local function read_level(rows)
  local picture, width = {}, 0
  for _, row in ipairs(rows) do
    width = math.max(width, #row + 1)
  end
  for index, row in ipairs(rows) do
    picture[index] = row .. ("#"):rep(width - #row)
  end
  local text, ways, boxes, goals = table.concat(picture), { {}, {}, {}, {} }, 0, 0
  local places = { (text:find "[@+]") }
  local numbers = { [places[1]] = 0 }
  for index, at in ipairs(places) do
    assert(index <= 64 - PLAYER_BITS, "the baseline takes no level this large")
    boxes = boxes | (text:find("^[$*]", at) and 1 or 0) << index - 1
    goals = goals | (text:find("^[.*+]", at) and 1 or 0) << index - 1
    for heading, step in ipairs { -1, 1, -width, width } do
      if text:find("^[^#]", at + step) and not numbers[at + step] then
        numbers[at + step], places[#places + 1] = #places, at + step
      end
      ways[heading][index - 1] = numbers[at + step]
    end
  end
  return ways, boxes << PLAYER_BITS, goals
end

---@param rows string[]
---@return integer length
---@return integer states
local function search(rows)
  local ways, start, goals = read_level(rows)
  local queue, parents, count, at = { start }, { [start * SPREAD] = start }, 1, 1
  local length, layer_end = 0, 1
  while at <= count do
    local state = queue[at]
    local player, boxes = state & (1 << PLAYER_BITS) - 1, state >> PLAYER_BITS
    if boxes & ~goals == 0 then return length, count end
    for heading = 1, 4 do
      local way = ways[heading]
      local to, moved = way[player], boxes
      if to and boxes >> to & 1 == 1 then
        local beyond = way[to]
        moved = beyond and boxes >> beyond & 1 == 0 and boxes ~ 1 << to ~ 1 << beyond
      end
      local reached = to and moved and moved << PLAYER_BITS | to
      if reached and not parents[reached * SPREAD] then
        count = count + 1
        queue[count], parents[reached * SPREAD] = reached, state
      end
    end
    if at == layer_end then
      length, layer_end = length + 1, count
    end
    at = at + 1
  end
  return -1, count
end

---@type bench.Workload
return {
  input = function() return PACK end,
  ours = function(pack) return boards.solve_all(rules, pack) end,
  baseline = function(pack)
    local lengths, total = {}, 0
    for index, level in ipairs(assert(gp.parse_pack(pack))) do
      local length, states = search(level.rows)
      lengths[index], total = length, total + states
    end
    return table.concat(lengths, " "), total
  end,
  grown = function(scale) return boards.explore(rules, WAREHOUSE, 500000 * scale) end,
}
