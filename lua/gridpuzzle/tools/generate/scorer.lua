-- Scores the layouts of one climb, and offers the generator the levels that they hold.
--
-- A layout's score is the longest solution that it offers, and falls again past the longest that
-- was ordered. Far below come the layouts that cannot be won, by how much play changes in them.

local UNSOLVABLE = -1000000
-- The limit on a search that is only a guide.
local QUICK_STATES = 10000
local MOST_USELESS_SWEEPS = 3

---@class gridpuzzle.Scorer
---@field generator gridpuzzle.Generator
---@field quick_states number
---@field most_states? number After a useful sweep, a much larger one is not worth its time.
---@field useless_sweeps integer Those in a row that were too large, or whose start had no picture.
---@field tries_placements boolean Whether it pays to sweep from every placement of the pieces.
local Scorer = {}
Scorer.__index = Scorer

---@param generator gridpuzzle.Generator
---@return gridpuzzle.Scorer
function Scorer.new(generator)
  return setmetatable({
    generator = generator,
    quick_states = math.min(QUICK_STATES, generator.bounds.max_states),
    useless_sweeps = 0,
    tries_placements = true,
  }, Scorer)
end

---@param score number
---@return boolean
function Scorer.is_unsolvable(score) return score < UNSOLVABLE / 2 end

---Scores a layout from its own start alone.
---@param puzzle gridpuzzle.Puzzle
---@param game gridpuzzle.Game
---@param threshold number
---@return string? failure
---@return number score
function Scorer:by_start(puzzle, game, threshold)
  local generator = self.generator
  local unsolved_score = UNSOLVABLE
  if Scorer.is_unsolvable(threshold) then
    local near <close> = generator:sweep(game, self.quick_states)
    unsolved_score = UNSOLVABLE + near:most_change()
    if not near:next_at(0, 0) and (unsolved_score < threshold or not near.limit) then
      return near.limit and "too large" or "unsolvable", unsolved_score
    end
  end
  local failure, length = generator:consider(puzzle.level)
  if not length then return failure, unsolved_score end
  local excess = length - generator:most_length()
  if excess > 0 then return failure, generator.order.min_length - excess end
  return failure, generator:score_after(failure, length)
end

---Scores a layout by every way to place its pieces.
---@param puzzle gridpuzzle.Puzzle
---@param game gridpuzzle.Game
---@param threshold number
---@return string? failure
---@return number? score nil if there are too many ways, or none can be won.
function Scorer:by_placements(puzzle, game, threshold)
  local generator = self.generator
  local cells, sample = game:placements(self.quick_states)
  if not cells then return nil end
  if sample then
    local score = generator:rule_out(game, sample, math.max(threshold, generator.order.min_length))
    if score then return "too short", score end
  end
  local all <close> = generator:sweep(game, self.quick_states, cells)
  self.tries_placements = not all.limit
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
function Scorer:by_positions(puzzle, game, threshold)
  local generator = self.generator
  local all <close> = generator:sweep(game, self.most_states or generator.bounds.max_states)
  if all.limit and self.most_states then return "too large", -math.huge end
  if not all.limit then
    local longest, id = generator:longest(all, all.count)
    if not id then return "unsolvable", UNSOLVABLE + all:most_change() end
    if longest < math.min(threshold, generator:least_length()) then return "too short", longest end
    -- A picture leaves flags behind, so the level that it shows may be another.
    local level = generator.level_at(puzzle, all:state(id))
    local moved = level and generator.rules:load(level)
    if moved and (id == 1 or generator:solve(moved).length == longest) then
      local room = math.min(math.max(2 * all.count, QUICK_STATES), generator.bounds.max_states)
      self.most_states = self.most_states or room
      self.useless_sweeps = 0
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
---@return gridpuzzle.LoadedLevel? level The layout, with its start perhaps moved; nil if invalid.
function Scorer:score(layout, threshold)
  local puzzle, game = self.generator:load(layout)
  if not (puzzle and game) then return "invalid", -math.huge end
  local failure, score, level
  if self.tries_placements then
    failure, score = self:by_placements(puzzle, game, threshold)
  end
  if not score and self.useless_sweeps < MOST_USELESS_SWEEPS then
    failure, score, level = self:by_positions(puzzle, game, threshold)
  end
  if not score then
    failure, score = self:by_start(puzzle, game, threshold)
  end
  return failure, score, level or puzzle.level
end

return Scorer
