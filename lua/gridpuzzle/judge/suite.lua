-- The inputs that a seed stands for: those built on purpose, and random ones without end.
local case = require "gridpuzzle.judge.case"
local dice = require "gridpuzzle.judge.dice"
local lists = require "gridpuzzle.judge.lists"
local problems = require "gridpuzzle.judge.problems"

local suite = {}

---@class gridpuzzle.Recipe
---@field name string
---@field make fun(random: gridpuzzle.Dice): table
---@field large? boolean Slow to make and to solve.

-- How many inputs are sought for each known mistake, on which it gives a wrong answer.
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
      problems.part(self.problem, "cases"),
      function(recipe) return (recipe.large or false) == large end
    )
  )
  local random = dice.new(self.seed, large and "large" or "small")
  return function()
    local recipe = recipes()
    return recipe and case.new(self.problem, recipe.make(random), recipe.name)
  end
end

---The worst cases for time and memory, each made when it is asked for.
---@return fun(): gridpuzzle.Case?
function Suite:large() return self:built(true) end

---@param growth integer they grow over this many, and then start small again
---@return fun(): gridpuzzle.Case
function Suite:random(growth)
  local level, random, made = problems.part(self.problem, "level"), dice.new(self.seed, "random"), 0
  return function()
    local scale = (made % growth + 1) / growth
    made = made + 1
    return case.new(self.problem, level.random(random, scale), "random")
  end
end

---Draws small random inputs until each mistake has shown on enough of them.
---@package
---@return gridpuzzle.Case[]
function Suite:telling()
  local level, random = problems.part(self.problem, "level"), dice.new(self.seed, "telling")
  local found = {}
  for _, mistake in ipairs(self.mistakes) do
    local wanted, taken = #found + TELLING, {}
    while #found < wanted do
      local drawn = case.new(self.problem, level.random(random, 0.2), "catches-" .. mistake.name)
      if not taken[drawn.text] and mistake.shows(drawn) then
        found[#found + 1], taken[drawn.text] = drawn, true
      end
    end
  end
  return found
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
  local mistakes = problems.part(problem, "mistakes")(problem)
  local self = setmetatable({ problem = problem, seed = seed, mistakes = mistakes }, Suite)
  local cases, taken = {}, {}
  for _, source in ipairs { self:built(false), lists.values(self:telling()) } do
    for made in source do
      if not taken[made.text] then cases[#cases + 1] = made end
      taken[made.text] = true
    end
  end
  table.sort(cases, smaller)
  self.small = cases
  return self
end

return suite
