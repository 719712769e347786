-- Checks an order for levels, and fills in its defaults.
local is_character = require("gridpuzzle.base.text").is_character
local options = require "gridpuzzle.base.options"
local recipe = require "gridpuzzle.engine.recipe"

---@class gridpuzzle.Order
---@field size? integer[] `{ rows, cols }` of the picture, any border included.
---@field place? table<string, gridpuzzle.Amount> How many of each character, over the rules' own.
---@field properties? table<string, string> `key: value` lines for each level.
---@field min_length? integer
---@field max_length? integer
---@field length? integer Both at once.
---@field unique? boolean Only one shortest solution.
---@field needs? string[] Cells that no solution avoids.
---@field hardest? boolean Spend the whole budget, and keep the longest levels.
---@field count? integer 1 unless given.
---@field seed? integer 1 unless given.
---@field shard? integer[] `{ k, n }`: make the k-th of n shares of the order.
---@field max_tries? number Layouts to try in all.
---@field max_seconds? number For the whole order; the pack then depends on the machine.
---@field max_states? number For one layout.
---@field progress? fun(found: integer, tries: integer, longest: integer) Called after each try.

---Makes a level at random, or returns nil and why the order makes no sense.
---@alias gridpuzzle.RandomLevel fun(random: gridpuzzle.Random, order: gridpuzzle.Order): any, any

local integer, typed = options.integer, options.typed
local LENGTH = integer(0, math.maxinteger >> 8)

local SCHEMA = {
  size = recipe.SCHEMA.size,
  place = recipe.SCHEMA.place,
  properties = recipe.SCHEMA.properties,
  min_length = LENGTH,
  max_length = LENGTH,
  length = LENGTH,
  unique = typed "boolean",
  hardest = typed "boolean",
  count = integer(1, math.maxinteger >> 8),
  seed = integer(0, math.maxinteger),
  max_tries = options.count,
  max_seconds = options.amount,
  max_states = options.count,
  progress = typed "function",
  needs = options.expect("a list of characters", function(value)
    local fits = type(value) == "table"
    for _, char in pairs(fits and value or {}) do
      fits = fits and is_character(char)
    end
    return fits
  end),
  shard = options.expect("{ k, n }, with k from 1 to n", function(value)
    local shards = type(value) == "table" and integer(1, 1 << 20)(value[2]) and value[2]
    return shards and integer(1, math.floor(shards))(value[1])
  end),
}

local WHOLE_NUMBERS = { "min_length", "max_length", "length", "count", "seed" }

---@param given any
---@return gridpuzzle.Order
return function(given)
  local order = options.check("generate", given, SCHEMA)
  for _, name in ipairs(WHOLE_NUMBERS) do
    order[name] = order[name] and math.tointeger(order[name])
  end
  order.size = order.size and recipe.size(order.size)
  if order.length and (order.min_length or order.max_length) then
    options.misuse "generate: give either length, or min_length and max_length"
  end
  order.max_length = order.length or order.max_length
  order.min_length = order.length or order.min_length or math.min(1, order.max_length or 1)
  if order.min_length > (order.max_length or math.huge) then
    options.misuse "generate: min_length is above max_length"
  end
  order.count, order.seed, order.needs = order.count or 1, order.seed or 1, order.needs or {}
  if order.shard then
    local shard, shards = math.tointeger(order.shard[1]), math.tointeger(order.shard[2])
    order.shard = { shard, shards }
    if not order.hardest then order.count = (order.count + shards - shard) // shards end
  end
  return order
end
