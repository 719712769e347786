-- How rules say what a random level holds.
local is_character = require("gridpuzzle.base.text").is_character
local limits = require "gridpuzzle.base.limits"
local options = require "gridpuzzle.base.options"

---A count, a range `{ least, most }`, or a share of the board such as "20%".
---@alias gridpuzzle.Amount integer|integer[]|string

---@class gridpuzzle.LevelRecipe
---@field size? integer[] `{ rows, cols }`, for an order that gives none.
---@field border? string The character all round.
---@field place? table<string, gridpuzzle.Amount> With thin walls, "#" counts those.
---@field properties? table<string, string>

local recipe = {}

local COUNT = options.integer(0, 1 << 20)
local SIDE = options.integer(1, limits.picture_side)

---A copy of `{ rows, cols }` in integers; nothing if it is no size.
---@param size any
---@return integer[]?
function recipe.size(size)
  if type(size) ~= "table" or not (SIDE(size[1]) and SIDE(size[2])) then return nil end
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
  if not (COUNT(range[1]) and COUNT(range[2])) or range[1] > range[2] then return nil end
  return math.tointeger(range[1]), math.tointeger(range[2])
end

---@param what string
---@param fits fun(key: any, value: any): any
---@return gridpuzzle.Check
local function map_of(what, fits)
  return options.expect(what, function(map)
    if type(map) ~= "table" then return false end
    for key, value in pairs(map) do
      if not fits(key, value) then return false end
    end
    return true
  end)
end

---@type gridpuzzle.Schema
recipe.SCHEMA = {
  size = options.expect("{ rows, cols }, each " .. select(2, SIDE()), recipe.size),
  border = options.character,
  place = map_of(
    'a table of characters and amounts: 3, { 2, 5 } or "20%"',
    function(char, amount) return is_character(char) and recipe.range(amount, 0) end
  ),
  properties = map_of(
    "a table of strings",
    function(key, value) return type(key) == "string" and type(value) == "string" end
  ),
}

return recipe
