-- Adds to any scene which of its looks are shut, as their functions `shut` say of each state.
local Actions = require "gridpuzzle.engine.scene.actions"
local digits = require "gridpuzzle.engine.scene.digits"
local merged = require("gridpuzzle.base.options").merged
local sorted_keys = require("gridpuzzle.base.options").sorted_keys

---@class gridpuzzle.ShutteredScene: gridpuzzle.Scene
---@field scene gridpuzzle.Scene
---@field start any
---@field rules gridpuzzle.Catalog The functions.
---@field ask fun(rule: function, state: any): any
local Scene = {}
Scene.__index = Scene

---@param state any
---@return integer[] For each function, 1 if it says shut, and 0 if not.
function Scene:answers(state)
  local answers = {}
  for index, rule in ipairs(self.rules.items) do
    answers[index] = self.ask(rule, state) and 1 or 0
  end
  return answers
end

function Scene:view(state) return { inner = self.scene:view(state), shut = self:answers(state) } end

function Scene:effects(state, move, before, after)
  local runs = self.scene:effects(state, move, before.inner, after and after.inner)
  for index, value in ipairs(after and after.shut or {}) do
    if value ~= before.shut[index] then runs[#runs + 1] = Actions.shut(index - 1, value) end
  end
  return runs
end

function Scene:scenery()
  local scenery = self.scene:scenery()
  local looks = {}
  for index, look in ipairs(scenery.looks) do
    looks[index] = merged(look)
    looks[index].shut = look.shut and self.rules:number(look.shut)
  end
  scenery.looks = looks
  scenery.shut = self:answers(self.start)
  return scenery
end

---@param scene gridpuzzle.Scene
---@param start any
---@param looks table<string, gridpuzzle.Look>
---@param ask fun(rule: function, state: any): any Calls a `shut` as its kind of rules does.
---@return gridpuzzle.Scene
return function(scene, start, looks, ask)
  local rules = digits.catalog()
  for _, key in ipairs(sorted_keys(looks)) do
    if looks[key].shut then rules:number(looks[key].shut) end
  end
  if not rules.items[1] then return scene end
  return setmetatable({ scene = scene, start = start, rules = rules, ask = ask }, Scene)
end
