-- The inputs that a seed stands for: those built on purpose, and random ones without end.
local case = require "gridpuzzle.judge.case"
local lists = require "gridpuzzle.base.lists"
local sampler = require "gridpuzzle.classic.common.sampler"

local suite = {}

---@class gridpuzzle.Suite
---@field problem gridpuzzle.Problem
---@field small gridpuzzle.Case[] The report card's, and others that are quick to solve.
---@field package seed integer
local Suite = {}
Suite.__index = Suite

---Each is made when it is asked for.
---@param large boolean whether to give the worst cases for time and memory, or the others
---@return fun(): gridpuzzle.Case?
function Suite:built(large)
  local recipes = lists.values(
    lists.filter(
      self.problem.puzzle.recipes(),
      function(recipe) return (recipe.large or false) == large end
    )
  )
  local random = sampler.new(self.seed, large and "large" or "small")
  return function()
    local recipe = recipes()
    return recipe and case.new(self.problem, recipe.make(random), recipe.name)
  end
end

---@param growth integer they grow over this many, and then start small again
---@return fun(): gridpuzzle.Case
function Suite:random(growth)
  local inputs = self.problem.puzzle.inputs()
  local random = sampler.new(self.seed, "random")
  local made = 0
  return function()
    local scale = (made % growth + 1) / growth
    made = made + 1
    return case.new(self.problem, inputs.random(random, scale), "random")
  end
end

---@param problem gridpuzzle.Problem
---@param seed integer
---@return gridpuzzle.Suite
function suite.new(problem, seed)
  local self = setmetatable({ problem = problem, seed = seed, small = {} }, Suite)
  local is_present = {}
  local function add(new)
    if not is_present[new.text] then table.insert(self.small, new) end
    is_present[new.text] = true
  end
  for _, rule in ipairs(problem.puzzle.card(problem).rules) do
    for _, level in ipairs(rule.levels) do
      add(case.new(problem, level, rule.name))
    end
  end
  for built in self:built(false) do
    add(built)
  end
  table.sort(self.small, case.is_smaller)
  return self
end

return suite
