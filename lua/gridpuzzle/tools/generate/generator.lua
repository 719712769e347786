-- One order being filled: what it still wants, the work spent on it, and the tests that a level
-- must pass. Every level is solved afresh before it joins the pack.
local clock = require "gridpuzzle.base.clock"
local costs = require "gridpuzzle.engine.costs"
local map = require "gridpuzzle.engine.map"
local new_duplicates = require "gridpuzzle.tools.duplicates"
local puzzles = require "gridpuzzle.engine.puzzle"
local quote = require("gridpuzzle.base.text").quote

---@class gridpuzzle.Generator: gridpuzzle.Generated
---@field rules gridpuzzle.Rules
---@field order gridpuzzle.Order
---@field layouts gridpuzzle.Layouts
---@field fitting gridpuzzle.Fitting
---@field random gridpuzzle.Random
---@field duplicates gridpuzzle.Duplicates
---@field bounds { max_states: number } The limit on each search.
---@field deadline number
---@field effort number Spent since the last find.
---@field position_effort integer That of the latest layout.
---@field solutions table<string, true> Those found in one climb, which must not come again.
---@field complaint? string The latest reason why a layout was invalid.
---@field message? string Why the order makes no sense.
local Generator = {}
Generator.__index = Generator

local DEFAULT_STATES = 300000
-- Another level is cheaper than a proof, so a larger one is dropped if it looks like a twin.
local STATES_OF_A_TWIN = 5000
local CANDIDATES = 8
local SAMPLE_ERROR = 2
local MOST_REFUSALS = 100
local REFUSED = "invalid under the other rules"
local SEEN = "seen before"
-- Without a budget, a search for levels ends after this much effort with no find.
local MOST_EFFORT = 1e8
local TRY_EFFORT = 3000

---As the command takes it.
---@param need string|table
---@return string
local function name_of(need)
  if type(need) == "string" then return need end
  return (need.kind and tostring(need.kind) .. ":" or "") .. table.concat(need, ",")
end

---@param under gridpuzzle.Rules
---@param order gridpuzzle.Order
---@param layouts gridpuzzle.Layouts
---@param fitting gridpuzzle.Fitting
---@return gridpuzzle.Generator
function Generator.new(under, order, layouts, fitting)
  return setmetatable({
    rules = under,
    order = order,
    layouts = layouts,
    fitting = fitting,
    random = require "gridpuzzle.base.random"(order.seed, order.shard and order.shard[1] or 1),
    duplicates = new_duplicates(under, { max_states = STATES_OF_A_TWIN }, true),
    bounds = { max_states = order.max_states or DEFAULT_STATES },
    deadline = clock.deadline(order.max_seconds),
    levels = {},
    solutions = {},
    failures = {},
    tries = 0,
    effort = 0,
    position_effort = 1,
  }, Generator)
end

---@param states integer
function Generator:spend(states) self.effort = self.effort + states * self.position_effort end

---Whether to try another layout. If the budget says no, `limit` is set.
---@return boolean
function Generator:goes_on()
  local order = self.order
  if self.message or #self.levels == order.count and not order.hardest then return false end
  local has_budget = order.max_tries or order.max_seconds
  if clock.now() >= self.deadline then
    self.limit = "seconds"
  elseif self.tries >= (order.max_tries or math.huge) then
    self.limit = "tries"
  elseif not has_budget and self.effort >= MOST_EFFORT then
    self.limit = "tries"
  end
  return not self.limit
end

---A new layout, and the function that varies it if there is one; or else `message` is set.
---@param random gridpuzzle.Random
---@return string|gridpuzzle.Level|nil
---@return gridpuzzle.Vary?
function Generator:fresh(random)
  local layout, second = self.layouts:fresh(random)
  if not layout then self.message = tostring(second or "random_level returned nil") end
  return layout, type(second) == "function" and second or nil
end

---Why a level cannot have one of the order's needs, if it cannot.
---@param game gridpuzzle.Game
---@return string?
function Generator:fault_of_needs(game)
  for _, need in ipairs(self.order.needs) do
    if type(need) == "table" then
      local is_kind, expected = game:check_kind(need.kind)
      if need.kind ~= nil and not is_kind then
        self.message = ("needs: the kind must be %s, not %s"):format(expected, quote(need.kind))
        return self.message
      end
      local rows, cols = game:size()
      if need[2] and (need[1] > rows or need[2] > cols) then
        return ("it has no cell %s, which the order needs"):format(name_of(need))
      end
    end
  end
end

---@param layout string|gridpuzzle.Level
---@return gridpuzzle.Puzzle?
---@return gridpuzzle.Game?
function Generator:load(layout)
  local puzzle, message = self.rules:load(layout)
  if not puzzle then
    self.complaint = message .. self.fitting:suspects()
    return nil
  end
  local game = puzzles.open("generate", puzzle)
  local fault = self.fitting:fault(puzzle.level) or self:fault_of_needs(game)
  if fault then
    self.complaint = fault
    return nil
  end
  self.position_effort = game.effort
  return puzzle, game
end

---@param failure? string
---@param score number The longest solution that the present layout offers, or less than 0.
function Generator:count_try(failure, score)
  local failures = self.failures
  local first = self.levels[1]
  self.tries = self.tries + 1
  self.effort = self.effort + TRY_EFFORT
  if not failure and not self.order.hardest then self.effort = 0 end
  if failure then failures[failure] = (failures[failure] or 0) + 1 end
  if failures.invalid == self.tries and self.tries == MOST_REFUSALS then
    self.message = "every layout is invalid: " .. self.complaint
  elseif failures[REFUSED] == MOST_REFUSALS and not first then
    self.message = "the other rules must know these levels' characters: " .. self.complaint
  elseif self.order.progress then
    local longest = first and first.length or math.floor(math.max(score, -1))
    self.order.progress(#self.levels, self.tries, longest)
  end
end

---The shortest length that is of use: once the pack is full, only a harder level is.
---@return integer
function Generator:least_length()
  local last = self.levels[self.order.count]
  return last and last.length + 1 or self.order.min_length
end

---@return number
function Generator:most_length() return self.order.max_length or math.huge end

---@param puzzle gridpuzzle.Puzzle
---@return gridpuzzle.Result
function Generator:solve(puzzle)
  local result = puzzle:solve(self.bounds)
  self:spend(result.states)
  return result
end

---@param level gridpuzzle.Level
---@param result gridpuzzle.Result Under the order's own rules.
---@return string? failure
function Generator:check_differs(level, result)
  local puzzle, message = self.order.differs_from:load(level)
  if not puzzle then
    self.complaint = message
    return REFUSED
  end
  local other = self:solve(puzzle)
  if other.limit then return "too large" end
  local is_same = other.moves and costs.are_equal(costs.of(other), costs.of(result))
  return is_same and "the same under the other rules" or nil
end

---@param puzzle gridpuzzle.Puzzle
---@param result gridpuzzle.Result
---@return string? failure
function Generator:check_demands(puzzle, result)
  local order = self.order
  if self.fitting:fault(puzzle.level) then return "other amounts" end
  if order.unique or result.cost then
    local best = map.count_best(puzzles.open("generate", puzzle), result, self.bounds)
    self:spend(best.states)
    if order.unique and best.ways ~= 1 then return best.ways and "not unique" or "too large" end
    if best.ways and best.solution.length < result.length then return "as cheap in fewer moves" end
  end
  for _, need in ipairs(order.needs) do
    local avoiding = self:solve(puzzle:avoiding(need))
    if avoiding.status ~= "unsolvable" then
      return avoiding.moves and name_of(need) .. " not needed" or "too large"
    end
  end
  local failure = order.differs_from and self:check_differs(puzzle.level, result)
  if failure then return failure end
  if order.accept and not order.accept(puzzle, result) then return "not accepted" end
end

---@param puzzle gridpuzzle.Puzzle
---@param result gridpuzzle.Result
---@return string? failure
function Generator:admit(puzzle, result)
  local failure = self:check_demands(puzzle, result)
  if not failure and self.order.tidy then
    local tidy = require "gridpuzzle.tools.tidy"
    puzzle, result = tidy.puzzle(self.rules, puzzle, self.bounds --[[@as table]])
    self:spend(result.states)
    failure = result.limit and "too large" or self:check_demands(puzzle, result)
  end
  if failure then return failure end
  local solution = table.concat(result.moves, " ")
  if self.solutions[solution] then return SEEN end
  if self.duplicates:find_or_add(puzzle, result, "") then return SEEN end
  self.solutions[solution] = true
  self:add(puzzle.level, result)
end

---@param level gridpuzzle.LoadedLevel
---@param result gridpuzzle.Result
function Generator:add(level, result)
  local at = #self.levels + 1
  if self.order.hardest then
    while at > 1 and self.levels[at - 1].length < result.length do
      at = at - 1
    end
  end
  table.insert(self.levels, at, {
    rows = level.rows,
    properties = level.properties,
    under = level.under,
    length = result.length,
    moves = result.moves,
  })
  self.levels[self.order.count + 1] = nil
end

---Solves a level, and adds it to the pack if it is all that was ordered.
---@param level gridpuzzle.Level?
---@return string? failure
---@return integer? length
function Generator:consider(level)
  local puzzle = level and self.rules:load(level)
  if not puzzle then return "no picture for the start" end
  local result = self:solve(puzzle)
  local length = result.length
  if not length then return result.limit and "too large" or "unsolvable" end
  if length < self:least_length() then return "too short", length end
  if length > self:most_length() then return "too long", length end
  return self:admit(puzzle, result), length
end

---One backward sweep gives the distance from every start that a layout offers.
---@param game gridpuzzle.Game
---@param max_states number
---@param placements? integer[]
---@return gridpuzzle.Map
function Generator:sweep(game, max_states, placements)
  local all =
    map.new(game, game.start, { max_states = max_states, placements = placements, threads = 1 })
  self:spend(all.count)
  return all
end

---The longest solution within the order's bounds that begins at one of the first positions.
---@param all gridpuzzle.Map
---@param last integer
---@return integer distance -1 if there is none.
---@return integer? id
function Generator:longest(all, last)
  local most = self:most_length()
  local unique = self.order.unique
  local distance = -1
  local best
  local id = all:next_at(0, most, unique, 0, last)
  while id do
    distance = all:distance(id) --[[@as integer]]
    best = id
    id = all:next_at(distance + 1, most, unique, id, last)
  end
  return distance, best
end

---The longest solution that a sample of the starts shows, if that is far short of `wanted`.
---@param game gridpuzzle.Game
---@param cells integer[]
---@param wanted number
---@return integer? score
function Generator:rule_out(game, cells, wanted)
  local sample <close> = self:sweep(game, self.bounds.max_states, cells)
  local score = self:longest(sample, sample.count)
  if score >= 0 and score < wanted - SAMPLE_ERROR then return score end
end

---The level that begins at a position of a layout, if a picture can show it.
---@param puzzle gridpuzzle.Puzzle
---@param state any
---@return gridpuzzle.Level?
function Generator.level_at(puzzle, state)
  local game = puzzles.open("generate", puzzle)
  if game:key(state) == game:key(game.start) then return puzzle.level end
  return game:level_at(state)
end

---A layout that is long enough, but fails in other ways, is no better than one just short. On the
---way to the hardest, though, one that has already given its level is as good as ever.
---@param failure? string
---@param length integer
---@return integer
function Generator:score_after(failure, length)
  if not failure or failure == SEEN and self.order.hardest then return length end
  return math.min(length, self:least_length())
end

---Tries a few of the starts that look right, from a random one on.
---@param puzzle gridpuzzle.Puzzle
---@param all gridpuzzle.Map
---@param last integer The positions up to this one may serve as starts.
---@return string? failure
---@return integer score
function Generator:pick(puzzle, all, last)
  local order = self.order
  local low, high = self:least_length(), self:most_length()
  local score = self:longest(all, last)
  if score < low then
    if score < 0 then return "unsolvable", score end
    return all:next_at(low, high, false, 0, last) and "not unique" or "too short", score
  end
  if order.hardest then low = score end
  local failure, first
  local id = self.random(last) - 1 ---@type integer?
  for _ = 1, CANDIDATES do
    id = all:next_at(low, high, order.unique, id, last)
      or all:next_at(low, high, order.unique, 0, last)
    if not id or id == first then break end
    first = first or id
    failure = self:consider(Generator.level_at(puzzle, all:state(id)))
    if not failure then break end
  end
  return failure, self:score_after(failure, score)
end

return Generator
