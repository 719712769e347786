-- Checks an order for levels, and fills in its defaults.
local is_character = require("gridpuzzle.base.text").is_character
local options = require "gridpuzzle.base.options"
local recipe = require "gridpuzzle.engine.recipe"
local rules = require "gridpuzzle.engine.rules"

---@class gridpuzzle.Order
---@field size? integer[] `{ rows, cols }` of the picture, any border included.
---@field place? table<string, gridpuzzle.Amount> How many of each character, over the rules' own.
---@field properties? table<string, string> `key: value` lines for each level.
---@field min_length? integer On a ramp, both bounds become the length that is being looked for.
---@field max_length? integer
---@field length? integer Both at once.
---@field unique? boolean Only one shortest solution.
---@field needs? (string|table)[] Cells that no solution avoids, each as `puzzle:avoiding` takes it.
---@field needed? string[] The characters among those.
---@field differs_from? gridpuzzle.Rules Under these, the best solution is not as long, or is none.
---@field accept? fun(puzzle: gridpuzzle.Puzzle, result: gridpuzzle.Result): any The last word.
---@field tidy? boolean No wall that does nothing.
---@field ramp? boolean Lengths that rise evenly from the least to the most.
---@field hardest? boolean Spend the whole budget, and keep the longest levels.
---@field count? integer 1 unless given.
---@field seed? integer 1 unless given.
---@field shard? integer[] `{ k, n }`: make the k-th of n shares of the order.
---@field max_tries? number Layouts to try in all.
---@field max_seconds? number For the whole order; the pack then depends on the machine.
---@field max_states? number For one layout.
---@field progress? fun(found: integer, tries: integer, longest: integer) Called after each try.
---@field lengths? integer[] Those of a ramp.

---Makes a level at random, and may return a `gridpuzzle.Vary` after it; or returns nil and why the
---order makes no sense.
---@alias gridpuzzle.RandomLevel fun(random: gridpuzzle.Random, order: gridpuzzle.Order): any, any

local integer = options.integer
local typed = options.typed
local LENGTH = integer(0, math.maxinteger >> 8)

---@param need any
---@return boolean
local function is_need(need)
  if type(need) ~= "table" then return is_character(need) end
  for key in pairs(need) do
    if key ~= 1 and key ~= 2 and key ~= "kind" then return false end
  end
  return is_character(need[1]) and need[2] == nil or recipe.size(need) ~= nil
end

local SCHEMA = {
  size = recipe.SCHEMA.size,
  place = recipe.SCHEMA.place,
  properties = recipe.SCHEMA.properties,
  min_length = LENGTH,
  max_length = LENGTH,
  length = LENGTH,
  unique = typed "boolean",
  hardest = typed "boolean",
  ramp = typed "boolean",
  tidy = typed "boolean",
  accept = typed "function",
  differs_from = rules.check,
  count = integer(1, math.maxinteger >> 8),
  seed = integer(0, math.maxinteger),
  max_tries = options.count,
  max_seconds = options.amount,
  max_states = options.count,
  progress = typed "function",
  needs = options.expect(
    'a list of characters, or of cells such as { "~", kind = "red" }',
    function(value)
      if type(value) ~= "table" then return false end
      local count = 0
      for _ in pairs(value) do
        count = count + 1
        if not is_need(value[count]) then return false end
      end
      return true
    end
  ),
  shard = options.expect("{ k, n }, with k from 1 to n", function(value)
    if type(value) ~= "table" or not integer(1, 1 << 20)(value[2]) then return false end
    return integer(1, math.floor(value[2]))(value[1])
  end),
}

local MOST_ON_A_RAMP = 1000000
local WHOLE_NUMBERS = { "min_length", "max_length", "length", "count", "seed" }

---This shard's share of the lengths on a ramp.
---@param order gridpuzzle.Order
---@return integer[]
local function ramp_of(order)
  if order.hardest or not order.max_length then
    options.misuse "generate: a ramp needs a max_length, and does not go with hardest"
  end
  if order.count > MOST_ON_A_RAMP then
    options.misuse("generate: a ramp has at most %d levels", MOST_ON_A_RAMP)
  end
  local shard = order.shard or { 1, 1 }
  local rise = order.max_length - order.min_length
  local steps = math.max(order.count - 1, 1)
  local lengths = {}
  for step = shard[1] - 1, order.count - 1, shard[2] do
    lengths[#lengths + 1] = order.min_length + math.floor(step * (rise + 0.0) / steps + 0.5)
  end
  return lengths
end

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
  if order.length then
    order.min_length = order.length
    order.max_length = order.length
  end
  order.min_length = order.min_length or math.min(1, order.max_length or 1)
  if order.min_length > (order.max_length or math.huge) then
    options.misuse "generate: min_length is above max_length"
  end
  order.count = order.count or 1
  order.seed = order.seed or 1
  order.needs = order.needs or {}
  order.needed = {}
  for _, need in ipairs(order.needs) do
    local cell = type(need) == "table" and need[1] or need
    if is_character(cell) then table.insert(order.needed, cell) end
  end
  local shard, shards = 1, 1
  if order.shard then
    shard, shards = math.floor(order.shard[1]), math.floor(order.shard[2])
    order.shard = { shard, shards }
  end
  order.lengths = order.ramp and ramp_of(order) or nil
  if not order.hardest then order.count = (order.count + shards - shard) // shards end
  return order
end
