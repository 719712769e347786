-- `gp.define`: rules that are Lua functions over plain data.
local Game = require "gridpuzzle.games.defined.game"
local callback = require "gridpuzzle.engine.callback"
local core = require "gridpuzzle.core"
local level = require "gridpuzzle.input.level"
local looks = require "gridpuzzle.engine.scene.looks"
local options = require "gridpuzzle.base.options"

---What `parse` returned; without it, the level itself.
---@alias gridpuzzle.Parsed gridpuzzle.LoadedLevel|any

---Every function must be pure. Each gets a copy of the state, which it is free to change.
---@class gridpuzzle.DefinedRules
---The first state; or nil, a message, and the row and column at fault.
---@field start fun(level: gridpuzzle.Parsed): any, string?, integer?, integer?
---@field moves fun(state: any, level: gridpuzzle.Parsed): string[] The moves to try.
---The next state, or nil and why not.
---@field apply fun(state: any, move: string, level: gridpuzzle.Parsed): any, string?
---@field won fun(state: any, level: gridpuzzle.Parsed): any
---What the others get as `level`; or nil, a message, and the row and column at fault.
---@field parse? fun(level: gridpuzzle.LoadedLevel): any, string?, integer?, integer?
---@field draw? fun(state: any, level: gridpuzzle.Parsed): string|string[]
---@field cost? fun(state: any, move: string, level: gridpuzzle.Parsed): number 0 or more.
---Never above the true cost left.
---@field heuristic? fun(state: any, level: gridpuzzle.Parsed): number
---Why there is no win from a state, if that is plain.
---@field unsolvable? fun(state: any, level: gridpuzzle.Parsed): string|false|nil
---@field random_level? gridpuzzle.RandomLevel
---@field looks? table<string, gridpuzzle.Look> By the characters of `draw`.
---@field goal? string What a page tells the player to do.

local FUNCTION = options.typed "function"
local REQUIRED = { "start", "moves", "apply", "won" }
local SCHEMA = {
  start = FUNCTION,
  parse = FUNCTION,
  draw = FUNCTION,
  random_level = FUNCTION,
  looks = options.typed "table",
  goal = options.typed "string",
}
local IN_A_SEARCH = options.set_of { "moves", "apply", "won", "cost", "heuristic", "unsolvable" }
for name in pairs(IN_A_SEARCH) do
  SCHEMA[name] = FUNCTION
end

---@param rules gridpuzzle.PreparedRules
---@param loaded gridpuzzle.LoadedLevel
---@return gridpuzzle.Game?
---@return string? message
local function load(rules, loaded)
  local data = loaded
  local cause, row, col
  if rules.parse then
    data, cause, row, col = callback.call("parse", rules.parse, loaded)
  end
  local start
  if data ~= nil then
    start, cause, row, col = callback.call("start", rules.start, data)
  end
  if start == nil then
    local culprit = data == nil and "parse" or "start"
    cause = tostring(cause or culprit .. " returned nil")
    return level.refuse(loaded, cause, math.tointeger(row), math.tointeger(col))
  end
  local copy, fault = core.plain_copy(start)
  if copy == nil then callback.blame(rules.start, "start", "a state that holds " .. fault) end
  return (Game.new(rules, data, loaded, copy))
end

---@type gridpuzzle.GameKind
return {
  name = "define",
  merged = { looks = true },

  prepare = function(caller, definition)
    local checked = options.check(caller, definition, SCHEMA)
    for _, name in ipairs(REQUIRED) do
      options.argument(caller, name, checked[name], FUNCTION)
    end
    checked.looks = looks.check(caller, checked.looks)
    checked.callbacks = {}
    for name in pairs(IN_A_SEARCH) do
      checked.callbacks[name] = checked[name]
    end
    return checked
  end,

  load = function(rules, loaded)
    local note = rules.audit:begin_loading { rules.start, rules.parse }
    local game, message = load(rules, loaded)
    note()
    return game, message
  end,

  palette = function() end,

  paints = function(rules) return require("gridpuzzle.engine.scene.drawing").paints(rules.looks) end,
}
