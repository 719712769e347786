-- Levels to order.
local Generator = require "gridpuzzle.tools.generate.generator"
local climb = require "gridpuzzle.tools.generate.climb"
local new_fitting = require "gridpuzzle.tools.generate.fitting"
local layouts = require "gridpuzzle.engine.layouts"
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

---@param fitting gridpuzzle.Fitting
---@param random_level? gridpuzzle.RandomLevel
---@return gridpuzzle.Layouts?
---@return string? message
local function layouts_of(fitting, random_level)
  if (fitting.order.properties or {}).under then
    return nil, "under is no property, but a part of each level's own picture"
  end
  local palette = fitting.palette
  local refusal = palette and layouts.refusal(palette, fitting.order)
  if refusal then return nil, refusal end
  if random_level then return fitting:layouts(random_level) end
  if palette then return layouts.placing(palette, fitting.order) end
  return nil, "these rules have no random_level function: give them one that returns a level"
end

---@param under gridpuzzle.Rules
---@param given? gridpuzzle.Order
---@return gridpuzzle.Generated?
---@return string? message
return function(under, given)
  options.argument("generate", "the rules", under, rules.check)
  local order = read_order(given)
  local palette, random_level = rules.palette(under, order)
  local fitting = new_fitting(under, order, palette)
  local source, message = layouts_of(fitting, random_level)
  if not source then return nil, message end
  local generator = Generator.new(under, order, source, fitting)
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
