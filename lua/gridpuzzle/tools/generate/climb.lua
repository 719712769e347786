-- Fills an order by simulated annealing: change the layout a little, sweep it, move its start to
-- the farthest position, and keep the change unless it loses much.
--
-- A layout's score is the longest solution that it offers, and falls again past the longest that
-- was ordered. Far below come the layouts that cannot be won, by how much play changes in them.
local variation = require "gridpuzzle.tools.generate.variation"

local UNSOLVABLE = -1000000
-- A change that loses the temperature's share of the score is kept once in e times. The best
-- temperature differs fivefold between rules, but the rate of falls that it brings hardly does, so
-- it is steered to hold that rate.
local FIRST_TEMPERATURE, HOTTEST, WARMING, TRIES_A_FALL, LEAST_SCALE = 0.05, 0.2, 1.001, 60, 10
-- A climb gives way to a new one when it has not risen for so many tries, or a multiple of them.
local PATIENCE, PATIENCE_FOR_HARDEST = 100, 3000
local FRESH_TRIES = 10
local QUICK_STATES, GIVE_UP_SWEEPING = 10000, 3

---@class gridpuzzle.Climb
---@field generator gridpuzzle.Generator
---@field temperature number
---@field most_states? number After a useful sweep, a much larger one is not worth its time.
---@field useless_sweeps integer Those in a row that were too large, or whose start had no picture.
---@field quick_states number The limit on a search that is only a guide.
---@field places boolean Whether it pays to sweep from every placement of the pieces.
local Climb = {}
Climb.__index = Climb

---Scores a layout from its own start alone.
---@param puzzle gridpuzzle.Puzzle
---@param game gridpuzzle.Game
---@param threshold number
---@return string? failure
---@return number score
function Climb:try_start(puzzle, game, threshold)
  local generator, hopeless = self.generator, UNSOLVABLE
  if threshold < UNSOLVABLE / 2 then
    local near <close> = generator:sweep(game, self.quick_states)
    hopeless = UNSOLVABLE + near:most_change()
    if not near:next_at(0, 0) and (hopeless < threshold or not near.limit) then
      return near.limit and "too large" or "unsolvable", hopeless
    end
  end
  local failure, length = generator:consider(puzzle.level)
  if not length then return failure, hopeless end
  local excess = length - generator:most_length()
  return failure,
    excess > 0 and generator.order.min_length - excess or generator:score_after(failure, length)
end

---Scores a layout by every way to place its pieces.
---@param puzzle gridpuzzle.Puzzle
---@param game gridpuzzle.Game
---@param threshold number
---@return string? failure
---@return number? score nil if there are too many ways, or none can be won.
function Climb:try_placements(puzzle, game, threshold)
  local generator, cells, sample = self.generator, game:placements(self.quick_states)
  if not cells then return nil end
  local score = sample
    and generator:rule_out(game, sample, math.max(threshold, generator.order.min_length))
  if score then return "too short", score end
  local all <close> = generator:sweep(game, self.quick_states, cells)
  self.places = not all.limit
  if all.limit or generator:longest(all, all.starts) < 0 then return nil end
  return generator:pick(puzzle, all, all.starts)
end

---Scores a layout by the positions that its start leads to.
---@param puzzle gridpuzzle.Puzzle
---@param game gridpuzzle.Game
---@param threshold number
---@return string? failure
---@return number? score nil if the sweep was of no use.
---@return gridpuzzle.LoadedLevel? level The one that begins at the farthest of them.
function Climb:try_positions(puzzle, game, threshold)
  local generator = self.generator
  local all <close> = generator:sweep(game, self.most_states or generator.bounds.max_states)
  if all.limit and self.most_states then return "too large", -math.huge end
  local longest, id = generator:longest(all, all.count)
  if not all.limit then
    if not id then return "unsolvable", UNSOLVABLE + all:most_change() end
    if longest < math.min(threshold, generator:least_length()) then return "too short", longest end
    -- A picture leaves flags behind, so the level that it shows may be another.
    local level = generator.level_at(puzzle, all:state(id))
    local moved = level and generator.rules:load(level)
    if moved and (id == 1 or generator:solve(moved).length == longest) then
      local room = math.min(math.max(2 * all.count, QUICK_STATES), generator.bounds.max_states)
      self.useless_sweeps, self.most_states = 0, self.most_states or room
      local failure, score = generator:pick(puzzle, all, all.count)
      return failure, score, moved.level
    end
  end
  self.useless_sweeps = self.useless_sweeps + 1
end

---@param layout string|gridpuzzle.Level
---@param threshold number A lower score need not be exact.
---@return string? failure
---@return number score
---@return gridpuzzle.LoadedLevel? level
function Climb:try(layout, threshold)
  local puzzle, game = self.generator:load(layout)
  if not puzzle then return "invalid", -math.huge end
  local failure, score, level
  if self.places and game.placements then
    failure, score = self:try_placements(puzzle, game, threshold)
  end
  if not score and self.useless_sweeps < GIVE_UP_SWEEPING then
    failure, score, level = self:try_positions(puzzle, game, threshold)
  end
  if not score then
    failure, score = self:try_start(puzzle, game, threshold)
  end
  return failure, score, level or puzzle.level
end

---The lowest score that the next change may have, and yet be kept.
---@param height number
---@return number
function Climb:threshold(height)
  local scale = self.temperature * math.max(height, LEAST_SCALE)
  return height + scale * math.log(1 - self.generator.random())
end

---Whether a new layout promises more than a small change. Many orders are filled by almost any
---layout that can be won, and the score is no guide to demands other than length.
---@param height number
---@param tries integer Those of this climb so far.
---@return boolean
function Climb:wants_fresh(height, tries)
  if height < UNSOLVABLE / 2 then return tries < FRESH_TRIES end
  return height >= self.generator:least_length() and tries % 2 == 0
end

---Climbs from one new layout, until it gives a level or stops rising.
---@param patience integer
function Climb:run(patience)
  local generator, scores = self.generator, {}
  local here, level, height, best = nil, nil, -math.huge, -math.huge
  local first_try, last_try = generator.tries, generator.tries + patience
  generator.solutions, self.useless_sweeps, self.most_states, self.places = {}, 0, nil, true
  while generator.tries < last_try and generator:goes_on() do
    local is_fresh = self:wants_fresh(height, generator.tries - first_try)
    local there = not is_fresh and here and level and variation.vary(generator, here, level)
      or variation.draw(generator, {})
    if generator.message then return end
    local threshold = self:threshold(height)
    ---@type string?, number?, any
    local failure, score, moved = "tried before", scores[there.key], nil
    if not (score and level) or score >= threshold and there.key ~= variation.key(level) then
      failure, score, moved = self:try(there.layout, threshold)
      scores[there.key] = score
    end
    local falls = moved and score >= threshold and score < height
    self.temperature =
      math.min(self.temperature * WARMING ^ (falls and -TRIES_A_FALL or 1), HOTTEST)
    if moved and score >= threshold then
      here, level, height = there, moved, score
    end
    if score > best then
      best, last_try = score, generator.tries + patience
    end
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
  local missing, at = generator.order.lengths, 0
  local climb = setmetatable({ generator = generator, temperature = FIRST_TEMPERATURE }, Climb)
  climb.quick_states = math.min(QUICK_STATES, generator.bounds.max_states)
  local fruitless = 0
  while generator:goes_on() do
    local found = #generator.levels
    if missing then
      at = at % #missing + 1
      generator.order.min_length, generator.order.max_length = missing[at], missing[at]
    end
    climb:run(generator.order.hardest and PATIENCE_FOR_HARDEST or PATIENCE * luby(fruitless + 1))
    fruitless = #generator.levels > found and 0 or fruitless + 1
    if missing and #generator.levels > found then
      table.remove(missing, at)
      at = at - 1
    end
  end
end
