-- Levels to order. Each try sweeps one layout; a layout that falls short is nudged towards longer
-- solutions. Every level is solved afresh before it joins the pack.
local clock = require "gridpuzzle.base.clock"
local map = require "gridpuzzle.engine.map"
local new_duplicates = require "gridpuzzle.tools.duplicates"
local options = require "gridpuzzle.base.options"
local puzzles = require "gridpuzzle.engine.puzzle"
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

---@class gridpuzzle.Generator: gridpuzzle.Generated
---@field rules gridpuzzle.Rules
---@field order gridpuzzle.Order
---@field random gridpuzzle.Random
---@field duplicates gridpuzzle.Duplicates
---@field bounds gridpuzzle.Settings The limit on each search.
---@field effort number Spent since the last find.
---@field position_effort? integer That of the layout being tried.
---@field too_large integer Layouts in a row that could not be swept.
---@field complaint? string The latest reason why a layout was invalid.
local Generator = {}
Generator.__index = Generator

local DEFAULT_STATES, CANDIDATES, PATIENCE, GIVE_UP_SWEEPING = 300000, 8, 150, 3
local SAMPLE_ERROR = 2
local NO_PICTURE = "no picture for the start"
-- Without a budget, the search ends after this much effort with no find. A position in C is 1.
local MOST_EFFORT, TRY_EFFORT = 1e8, 3000

---@param states integer
function Generator:spend(states) self.effort = self.effort + states * self.position_effort end

---@param game gridpuzzle.Game
---@param state any
---@param layout gridpuzzle.LoadedLevel
---@return gridpuzzle.Level?
local function level_at(game, state, layout)
  if game:key(state) ~= game:key(game.start) then return game:level_at(state) end
  return { rows = layout.rows, properties = layout.properties, under = layout.under }
end

---One backward sweep gives the distance from every start that a layout offers.
---@param game gridpuzzle.Game
---@param placements? integer[]
---@return gridpuzzle.Map
function Generator:sweep(game, placements)
  local settings = { max_states = self.bounds.max_states, placements = placements, threads = 1 }
  local all = map.new(game, game.start, settings)
  self:spend(all.count)
  return all
end

---The shortest length that is of use: once the pack is full, only a harder level is.
---@return integer
function Generator:least_length()
  local last = self.levels[self.order.count]
  return last and last.length + 1 or self.order.min_length
end

---@param puzzle gridpuzzle.Puzzle
---@param length integer
---@return string? failure
function Generator:check_demands(puzzle, length)
  local game = puzzles.open("generate", puzzle)
  if self.order.unique then
    local count, states = map.count_shortest(game, length, self.bounds)
    self:spend(states)
    if count ~= 1 then return count and "not unique" or "too large" end
  end
  for _, char in ipairs(self.order.needs) do
    local result = puzzle:avoiding(char):solve(self.bounds)
    self:spend(result.states)
    if result.status ~= "unsolvable" then
      return result.moves and char .. " not needed" or "too large"
    end
  end
end

---Solves a level, and adds it to the pack if it is all that was ordered.
---@param level gridpuzzle.Level?
---@return string? failure
---@return integer? length
function Generator:consider(level)
  local puzzle = level and self.rules:load(level)
  if not (level and puzzle) then return NO_PICTURE end
  local result = puzzle:solve(self.bounds)
  local length = result.length
  self:spend(result.states)
  if not length then return result.limit and "too large" or "unsolvable" end
  if length < self:least_length() then return "too short", length end
  if length > (self.order.max_length or length) then return "too long", length end
  local failure = self:check_demands(puzzle, length)
    or self.duplicates:find_or_add(puzzle, result.moves, "") and "seen before"
  if failure then return failure, length end
  local at = #self.levels + 1
  while self.order.hardest and at > 1 and self.levels[at - 1].length < length do
    at = at - 1
  end
  table.insert(self.levels, at, {
    rows = level.rows,
    properties = level.properties,
    under = level.under,
    length = length,
    moves = result.moves,
  })
  self.levels[self.order.count + 1], self.effort = nil, self.order.hardest and self.effort or 0
  return nil, length
end

---@param all gridpuzzle.Map
---@param last integer
---@param most number
---@param unique? boolean
---@return integer distance -1 if no start can be won.
local function longest(all, last, most, unique)
  local distance, id = -1, all:next_at(0, most, unique, 0, last)
  while id do
    distance = all:distance(id) --[[@as integer]]
    id = all:next_at(distance + 1, most, unique, id, last)
  end
  return distance
end

---Tries a few of the starts that look right, from a random one on.
---@param puzzle gridpuzzle.Puzzle
---@param all gridpuzzle.Map
---@param last integer
---@return string? failure
---@return integer score
function Generator:pick(puzzle, all, last)
  local order, game = self.order, puzzles.open("generate", puzzle)
  local low, high = self:least_length(), order.max_length or math.huge
  local score = longest(all, last, high, order.unique)
  if score < low then
    if score < 0 then return "unsolvable", score end
    return all:next_at(low, high, false, 0, last) and "not unique" or "too short", score
  end
  low = order.hardest and score or low
  local failure, first = nil, nil
  local id = self.random(last) - 1 ---@type integer?
  for _ = 1, CANDIDATES do
    id = all:next_at(low, high, order.unique, id, last)
      or all:next_at(low, high, order.unique, 0, last)
    if not id or id == first then break end
    first, failure = first or id, self:consider(level_at(game, all:state(id), puzzle.level))
    if not failure then break end
  end
  -- A layout that is long enough, but fails in other ways, is no better than one just short.
  return failure, failure and math.min(score, self:least_length()) or score
end

---The longest solution that a sample of the starts shows, if that is far too short.
---@param game gridpuzzle.Game
---@param cells integer[]
---@return integer? score
function Generator:rule_out(game, cells)
  local sample <close> = self:sweep(game, cells)
  local score = longest(sample, sample.count, self.order.max_length or math.huge, self.order.unique)
  return score >= 0 and score < self:least_length() - SAMPLE_ERROR and score or nil
end

---@param layout string|gridpuzzle.Level
---@return string? failure
---@return integer score The longest solution that the layout offers.
function Generator:try(layout)
  local puzzle, message = self.rules:load(layout)
  if not puzzle then
    self.complaint = message
    return "invalid", -1
  end
  local game = puzzles.open("generate", puzzle)
  self.position_effort = game.effort
  if self.too_large < GIVE_UP_SWEEPING then
    local cells, sample
    if game.placements then
      cells, sample = game:placements(self.bounds.max_states)
    end
    local score = sample and self:rule_out(game, sample)
    if score then return "too short", score end
    local all <close> = self:sweep(game, cells)
    self.too_large = all.limit and self.too_large + 1 or 0
    if not all.limit then
      local failure, longest_offered = self:pick(puzzle, all, cells and all.starts or all.count)
      if failure ~= NO_PICTURE then return failure, longest_offered end
    end
  end
  local failure, length = self:consider(level_at(game, game.start, puzzle.level))
  return failure, failure ~= "too long" and length or -1
end

---@param deadline number
---@return "tries"|"seconds"|nil
function Generator:spent_budget(deadline)
  local order = self.order
  if clock.now() >= deadline then return "seconds" end
  local has_budget = order.max_tries or order.max_seconds
  if
    self.tries >= (order.max_tries or math.huge) or not has_budget and self.effort >= MOST_EFFORT
  then
    return "tries"
  end
end

---@param source gridpuzzle.Layouts
---@return string? message If the source gave no layout.
function Generator:run(source)
  local order, deadline = self.order, clock.deadline(self.order.max_seconds)
  local best, best_score, stale = nil, -1, 0
  while order.hardest or #self.levels < order.count do
    self.limit = self:spent_budget(deadline)
    if self.limit then break end
    local layout = best and source:nudge(self.random, best) ---@type any
    if not layout then
      local message
      layout, message = source:fresh(self.random)
      if not layout then return tostring(message or "random_level returned nil") end
    end
    self.tries, self.effort = self.tries + 1, self.effort + TRY_EFFORT
    local failure, score = self:try(layout)
    if failure then self.failures[failure] = (self.failures[failure] or 0) + 1 end
    stale = score > best_score and 0 or stale + 1
    if score >= math.max(best_score, 0) and source.nudge then
      best, best_score = layout, score
    end
    -- A new layout after each find keeps the pack varied.
    if stale > PATIENCE * (order.hardest and 4 or 1) or not failure and not order.hardest then
      best, best_score, stale = nil, -1, 0
    end
    if self.failures.invalid == self.tries and self.tries == 100 then
      return "every layout is invalid: " .. self.complaint
    end
    if order.progress then
      order.progress(
        #self.levels,
        self.tries,
        self.levels[1] and self.levels[1].length or best_score
      )
    end
  end
end

---@param under gridpuzzle.Rules
---@param given? gridpuzzle.Order
---@return gridpuzzle.Generated?
---@return string? message
return function(under, given)
  options.argument("generate", "the rules", under, rules.check)
  local order = read_order(given)
  local source, message = rules.layouts(under, order)
  if not source then return nil, message end
  local shard = order.shard and order.shard[1] or 1
  local generator = setmetatable({
    rules = under,
    order = order,
    random = require "gridpuzzle.base.random"(order.seed, shard),
    duplicates = new_duplicates(),
    bounds = { max_states = order.max_states or DEFAULT_STATES },
    levels = {},
    failures = {},
    tries = 0,
    effort = 0,
    too_large = 0,
  }, Generator)
  message = generator:run(source)
  if message then return nil, message end
  for index, level in ipairs(generator.levels) do
    level.name = ("seed %d%s, level %d"):format(
      order.seed,
      order.shard and ", shard " .. shard or "",
      index
    )
    level.comments = { ("%d moves: %s"):format(level.length, table.concat(level.moves, " ")) }
  end
  local limit = #generator.levels < order.count and generator.limit or nil
  return {
    levels = generator.levels,
    limit = limit,
    tries = generator.tries,
    failures = generator.failures,
  }
end
