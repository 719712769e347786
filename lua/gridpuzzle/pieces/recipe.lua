-- How rules for pieces say what a random level holds.
local level = require "gridpuzzle.levels.level"
local limits = require "gridpuzzle.limits"
local options = require "gridpuzzle.options"

---A count, a range `{ least, most }`, or a share of the board such as "20%".
---@alias gridpuzzle.Amount integer|integer[]|string

---@class gridpuzzle.LevelRecipe
---@field size? integer[] `{ rows, cols }`, for an order that gives none.
---@field border? string The character all round.
---@field place? table<string, gridpuzzle.Amount> With thin walls, "#" counts those.
---@field properties? table<string, string>

local recipe = {}

local COUNT, SIDE = options.integer(0, 1 << 20), options.integer(1, limits.picture_side)

---A copy of `{ rows, cols }` in integers; nothing if it is no size.
---@param size any
---@return integer[]?
function recipe.size(size)
  if type(size) ~= "table" or SIDE(size[1]) or SIDE(size[2]) then return nil end
  return { math.tointeger(size[1]), math.tointeger(size[2]) }
end

---The least and the most that an amount allows among so many cells; nothing if it is no amount.
---@param amount any
---@param cells integer
---@return integer?
---@return integer?
function recipe.range(amount, cells)
  local percent = type(amount) == "string" and tonumber(amount:match "^(%d%d?)%%$")
  if percent then return cells * percent // 100, cells * percent // 100 end
  local range = type(amount) == "table" and amount or { amount, amount }
  if COUNT(range[1]) or COUNT(range[2]) or range[1] > range[2] then return nil end
  return math.tointeger(range[1]), math.tointeger(range[2])
end

---@param what string
---@param fits fun(key: any, value: any): any
---@return gridpuzzle.Check
local function map_of(what, fits)
  return function(map)
    if type(map) ~= "table" then return what end
    for key, value in pairs(map) do
      if not fits(key, value) then return what end
    end
  end
end

---@type gridpuzzle.Schema
recipe.SCHEMA = {
  size = function(size)
    if not recipe.size(size) then return "{ rows, cols }, each " .. SIDE() end
  end,
  border = function(char) return not level.is_character(char) and "one character" or nil end,
  place = map_of(
    'a table of characters and amounts: 3, { 2, 5 } or "20%"',
    function(char, amount) return level.is_character(char) and recipe.range(amount, 0) end
  ),
  properties = map_of(
    "a table of strings",
    function(key, value) return type(key) == "string" and type(value) == "string" end
  ),
}

return recipe
