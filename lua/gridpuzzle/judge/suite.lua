-- The inputs that a seed stands for: those built on purpose, and random ones without end.
local case = require "gridpuzzle.judge.case"
local lists = require "gridpuzzle.classic.common.lists"
local mistakes_of = require "gridpuzzle.judge.mistakes"
local sampler = require "gridpuzzle.classic.common.sampler"

local suite = {}

-- Each known mistake gives a wrong answer on at least this many of the small inputs.
local TELLING = 4

---@class gridpuzzle.Suite
---@field problem gridpuzzle.Problem
---@field mistakes gridpuzzle.Mistake[]
---@field small gridpuzzle.Case[] Built on purpose and quick to solve, smallest first.
---@field package seed integer
local Suite = {}
Suite.__index = Suite

---@package
---@param large boolean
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

---The worst cases for time and memory, each made when it is asked for.
---@return fun(): gridpuzzle.Case?
function Suite:large() return self:built(true) end

---@param growth integer they grow over this many, and then start small again
---@param purpose? string each has inputs of its own
---@return fun(): gridpuzzle.Case
function Suite:random(growth, purpose)
  local inputs, random, made =
    self.problem.puzzle.inputs(), sampler.new(self.seed, purpose or "random"), 0
  return function()
    local scale = (made % growth + 1) / growth
    made = made + 1
    return case.new(self.problem, inputs.random(random, scale), "random")
  end
end

---Takes in a small case, unless it is there already.
---@package
---@param new gridpuzzle.Case
---@return boolean added
function Suite:add(new)
  for _, old in ipairs(self.small) do
    if old.text == new.text then return false end
  end
  table.insert(self.small, new)
  return true
end

---Adds random inputs on which a mistake shows, until the small ones hold enough of them.
---@package
---@param mistake gridpuzzle.Mistake
function Suite:expose(mistake)
  local wanted = TELLING
  for _, present in ipairs(self.small) do
    if wanted > 0 and mistake.shows(present) then wanted = wanted - 1 end
  end
  local inputs, random = self.problem.puzzle.inputs(), sampler.new(self.seed, mistake.name)
  while wanted > 0 do
    local sample = mistake.sample and mistake.sample(random) or inputs.random(random, 0.2)
    local drawn = case.new(self.problem, sample, "catches-" .. mistake.name)
    if mistake.shows(drawn) and self:add(drawn) then wanted = wanted - 1 end
  end
end

---@param a gridpuzzle.Case
---@param b gridpuzzle.Case
---@return boolean
local function smaller(a, b)
  if #a.text ~= #b.text then return #a.text < #b.text end
  return a.text < b.text
end

---@param problem gridpuzzle.Problem
---@param seed integer
---@return gridpuzzle.Suite
function suite.new(problem, seed)
  local mistakes = mistakes_of(problem)
  local self =
    setmetatable({ problem = problem, seed = seed, mistakes = mistakes, small = {} }, Suite)
  for built in self:built(false) do
    self:add(built)
  end
  for _, mistake in ipairs(mistakes) do
    if mistake.shows then self:expose(mistake) end
  end
  table.sort(self.small, smaller)
  return self
end

return suite
