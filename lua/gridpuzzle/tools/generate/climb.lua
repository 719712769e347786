-- Fills an order by simulated annealing: change the layout a little, sweep it, move its start to
-- the farthest position, and keep the change unless it loses much.
local Scorer = require "gridpuzzle.tools.generate.scorer"
local level_key = require("gridpuzzle.input.level").key
local variation = require "gridpuzzle.tools.generate.variation"

-- A change that loses the temperature's share of the score is kept once in e times. The best
-- temperature differs fivefold between rules, but the rate of falls that it brings hardly does, so
-- it is steered to hold that rate.
local FIRST_TEMPERATURE = 0.05
local HOTTEST = 0.2
local WARMING = 1.001
local TRIES_A_FALL = 60
local LEAST_SCALE = 10
-- A climb gives way to a new one when it has not risen for so many tries, or a multiple of them.
local PATIENCE = 100
local PATIENCE_FOR_HARDEST = 3000
local FRESH_TRIES = 10

---@class gridpuzzle.Climb
---@field generator gridpuzzle.Generator
---@field scorer gridpuzzle.Scorer
---@field temperature number
---@field scores table<string, number> Those of the layouts that it has tried, by key.
---@field tries integer
---@field here? gridpuzzle.Variation The latest layout that was kept.
---@field level? gridpuzzle.LoadedLevel That layout, with its start perhaps moved.
---@field height number Its score.
local Climb = {}
Climb.__index = Climb

---@param generator gridpuzzle.Generator
---@param temperature number
---@return gridpuzzle.Climb
function Climb.new(generator, temperature)
  return setmetatable({
    generator = generator,
    scorer = Scorer.new(generator),
    temperature = temperature,
    scores = {},
    tries = 0,
    height = -math.huge,
  }, Climb)
end

---The lowest score that the next change may have, and yet be kept.
---@return number
function Climb:threshold()
  local scale = self.temperature * math.max(self.height, LEAST_SCALE)
  return self.height + scale * math.log(1 - self.generator.random())
end

---Whether a new layout promises more than a small change. Many orders are filled by almost any
---layout that can be won, and the score is no guide to demands other than length.
---@return boolean
function Climb:wants_fresh()
  if Scorer.is_unsolvable(self.height) then return self.tries < FRESH_TRIES end
  return self.height >= self.generator:least_length() and self.tries % 2 == 0
end

---@return gridpuzzle.Variation
function Climb:propose()
  if not self.here or self:wants_fresh() then return variation.draw(self.generator, {}) end
  return variation.vary(self.generator, self.here, self.level)
end

---Scores a layout, and moves to it unless that loses too much.
---@param there gridpuzzle.Variation
---@return string? failure
---@return number score
function Climb:try(there)
  local threshold = self:threshold()
  local known = self.level and self.scores[there.key]
  if known and (known < threshold or there.key == level_key(self.level)) then
    self:steer(false)
    return "tried before", known
  end
  local failure, score, level = self.scorer:score(there.layout, threshold)
  self.scores[there.key] = score
  local is_kept = level ~= nil and score >= threshold
  self:steer(is_kept and score < self.height)
  if is_kept then
    self.here = there
    self.level = level
    self.height = score
  end
  return failure, score
end

---@param has_fallen boolean
function Climb:steer(has_fallen)
  local steps = has_fallen and -TRIES_A_FALL or 1
  self.temperature = math.min(self.temperature * WARMING ^ steps, HOTTEST)
end

---Climbs until it gives a level or stops rising.
---@param patience integer
function Climb:run(patience)
  local generator = self.generator
  local best = -math.huge
  local last_try = patience
  generator.solutions = {}
  while self.tries < last_try and generator:goes_on() do
    local there = self:propose()
    if generator.message then return end
    local failure, score = self:try(there)
    if score > best then
      best = score
      last_try = self.tries + patience
    end
    self.tries = self.tries + 1
    generator:count_try(failure, best)
    if not failure and not generator.order.hardest then return end
  end
end

---Luby's sequence of restarts: 1 1 2 1 1 2 4 1 ... Some orders need many short climbs and others
---one long one, and it spends as much on each length of climb as on any other.
---@param index integer
---@return integer
local function luby(index)
  local power = 1
  while 2 * power - 1 < index do
    power = 2 * power
  end
  if index == 2 * power - 1 then return power end
  return luby(index - power + 1)
end

---On a ramp, the climbs take turns among the lengths that are still missing.
---@param generator gridpuzzle.Generator
return function(generator)
  local order = generator.order
  local missing = order.lengths
  local turn = 0
  local fruitless = 0
  local temperature = FIRST_TEMPERATURE
  while generator:goes_on() do
    if missing then
      turn = turn % #missing + 1
      order.min_length = missing[turn]
      order.max_length = missing[turn]
    end
    local before = #generator.levels
    local climb = Climb.new(generator, temperature)
    climb:run(order.hardest and PATIENCE_FOR_HARDEST or PATIENCE * luby(fruitless + 1))
    temperature = climb.temperature
    local has_found = #generator.levels > before
    fruitless = has_found and 0 or fruitless + 1
    if missing and has_found then
      table.remove(missing, turn)
      turn = turn - 1
    end
  end
end
