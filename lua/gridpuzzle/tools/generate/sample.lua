-- Fills an order from random layouts, each of which is nudged a little while that does no harm.
-- A seed's levels come from here and are promised to stay, so no random number may be drawn
-- otherwise than it now is.
local clock = require "gridpuzzle.base.clock"

local PATIENCE, GIVE_UP_SWEEPING = 150, 3

---@class gridpuzzle.Sampler
---@field generator gridpuzzle.Generator
---@field too_large integer Layouts in a row that could not be swept.
local Sampler = {}
Sampler.__index = Sampler

---@param layout string|gridpuzzle.Level
---@return string? failure
---@return integer score The longest solution that the layout offers.
function Sampler:try(layout)
  local generator = self.generator
  local puzzle, game = generator:load(layout)
  if not puzzle then return "invalid", -1 end
  if self.too_large < GIVE_UP_SWEEPING then
    local max_states, cells, sample = generator.bounds.max_states, nil, nil
    if game.placements then
      cells, sample = game:placements(max_states)
    end
    local score = sample and generator:rule_out(game, sample, generator:least_length())
    if score then return "too short", score end
    local all <close> = generator:sweep(game, max_states, cells)
    self.too_large = all.limit and self.too_large + 1 or 0
    if not all.limit then
      local failure, longest = generator:pick(puzzle, all, cells and all.starts or all.count)
      if failure ~= generator.NO_PICTURE then return failure, longest end
    end
  end
  local failure, length = generator:consider(puzzle.level)
  return failure, failure ~= "too long" and length or -1
end

---Under a budget of seconds, it gives up once it has gone without a find for as long as is left.
---@param generator gridpuzzle.Generator
return function(generator)
  local layouts = generator.layouts
  local sampler = setmetatable({ generator = generator, too_large = 0 }, Sampler)
  local best, best_score, stale, found_at = nil, -1, 0, clock.now()
  while generator:goes_on() and clock.now() - found_at < clock.left(generator.deadline) do
    local layout = best and layouts:nudge(generator.random, best)
      or generator:fresh(generator.random)
    if not layout then return end
    local failure, score = sampler:try(layout)
    stale = score > best_score and 0 or stale + 1
    if score >= math.max(best_score, 0) and layouts.nudge then
      best, best_score = layout, score
    end
    -- A new layout after each find keeps the pack varied.
    if stale > PATIENCE or not failure then
      best, best_score, stale = nil, -1, 0
    end
    found_at = failure and found_at or clock.now()
    generator:count_try(failure, best_score)
  end
end
