-- Levels to order.
local Generator = require "gridpuzzle.tools.generate.generator"
local climb = require "gridpuzzle.tools.generate.climb"
local options = require "gridpuzzle.base.options"
local read_order = require "gridpuzzle.tools.generate.order"
local rules = require "gridpuzzle.engine.rules"

---@class gridpuzzle.GeneratedLevel: gridpuzzle.Level
---@field length integer
---@field moves string[]

---@class gridpuzzle.Generated
---@field levels gridpuzzle.GeneratedLevel[]
---@field limit? "tries"|"seconds" Set if there are fewer than were ordered.
---@field tries integer
---@field failures table<string, integer> Why tries gave no level.
---@field warnings? string[] Mistakes in the rules.

---@param levels gridpuzzle.GeneratedLevel[]
---@param order gridpuzzle.Order
local function label(levels, order)
  local shard = order.shard and ", shard " .. order.shard[1] or ""
  for index, level in ipairs(levels) do
    level.name = ("seed %d%s, level %d"):format(order.seed, shard, index)
    level.comments = { ("%d moves: %s"):format(level.length, table.concat(level.moves, " ")) }
  end
end

---An order for a stable sort, so that a seed's pack is the same under any Lua.
---@param levels gridpuzzle.GeneratedLevel[]
---@return fun(a: gridpuzzle.GeneratedLevel, b: gridpuzzle.GeneratedLevel): boolean
local function shorter_first(levels)
  local found = {}
  for index, level in ipairs(levels) do
    found[level] = index
  end
  return function(a, b)
    if a.length ~= b.length then return a.length < b.length end
    return found[a] < found[b]
  end
end

---@param under gridpuzzle.Rules
---@param given? gridpuzzle.Order
---@return gridpuzzle.Generated?
---@return string? message
return function(under, given)
  options.argument("generate", "the rules", under, rules.check)
  local order = read_order(given)
  local layouts, message = rules.layouts(under, order)
  if not layouts then return nil, message end
  local generator = Generator.new(under, order, layouts)
  climb(generator)
  if generator.message then return nil, generator.message end
  local levels = generator.levels
  if order.ramp then table.sort(levels, shorter_first(levels)) end
  label(levels, order)
  local limit = #levels < order.count and generator.limit or nil
  return {
    levels = levels,
    limit = limit,
    tries = generator.tries,
    failures = generator.failures,
    warnings = rules.warnings(under),
  }
end
