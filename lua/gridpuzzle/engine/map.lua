-- Every position that can be reached, and how far each is from a win. The tools read from this.
local Relay = require "gridpuzzle.engine.relay"
local audit = require "gridpuzzle.engine.audit"
local clock = require "gridpuzzle.base.clock"
local costs = require "gridpuzzle.engine.costs"
local watch = require "gridpuzzle.engine.watch"

---Positions have ids from 1, in order of their distance from the start. The best solutions are the
---shortest or, with costs, the cheapest in which each free move brings the win a move nearer.
---@class gridpuzzle.Map
---@field count integer
---@field starts integer The first so many positions are starts.
---@field limit? string The limit that cut it short.
---@field swept boolean Whether there was the time and memory to find the distances.
---@field reason? string Why there is no win, where that is plain; only if it was audited.
---@field warnings? string[] Likewise.
---@field game gridpuzzle.Game
---@field driver? gridpuzzle.Driver
---@field private horizon? number Every position nearer the start than this was expanded.
local Map = {}
Map.__index = Map

function Map:__close()
  if self.driver then self.driver.handle:close() end
end

---@param id integer
---@return any
function Map:state(id) return self.driver.handle:state(id) end

---@param state any
---@return integer? id
function Map:find(state) return self.driver.handle:find(state) end

---The fewest moves of a best solution: math.huge at a dead end, and nil where a limit leaves it
---open. With costs it is always proved.
---@param id integer
---@return number? distance
---@return number? ways How many best solutions there are.
---@return number? cost Theirs, where moves have costs.
function Map:distance(id)
  if self.swept and id <= self.count then return self.driver.handle:distance(id) end
end

---A shortest way from a start to a position.
---@param id integer
---@return string[]
function Map:moves_to(id) return (self.driver:solution(Relay.path(self.driver.handle, id))) end

---The first id after `after`, up to `last`, that is `low` to `high` moves from a win.
---@param low number
---@param high number
---@param unique? boolean Only one with a single best solution.
---@param after? integer
---@param last? integer
---@return integer?
function Map:next_at(low, high, unique, after, last)
  if self.swept then
    return self.driver.handle:next_at(low, high, unique, after or 0, last or self.count)
  end
end

---The moves from a start to a position.
---@param id integer
---@return integer
function Map:depth(id) return #Relay.path(self.driver.handle, id) - 1 end

---As `distance`, but only where that is proved. In a map that was cut short, a shorter way or
---another as short may lead through the positions that were not expanded.
---@param id integer
---@return number? distance
---@return number? ways
---@return number? cost
function Map:proved_distance(id)
  if self.game.has_costs then return self:distance(id) end
  local distance, ways = self:distance(id)
  if not distance or not self.limit or distance == 0 or distance == math.huge then
    return distance, ways
  end
  if not self.horizon then
    local expanded = self.driver.handle:summary()
    self.horizon = expanded < self.count and self:depth(expanded + 1) or math.huge
  end
  if self:depth(id) + distance <= self.horizon then return distance, ways end
end

---@return integer count
---@return integer? nearest Only if no position that a limit left undecided is nearer the start.
function Map:dead_ends()
  if not self.swept then return 0 end
  local _, count, first, undecided = self.driver.handle:summary()
  if first and undecided and self:depth(undecided) < self:depth(first) then return count end
  return count, first
end

---Minus log2 of the chance that a random player plays a best solution, if that is proved.
---@return number?
---@return "memory"? limit If only that hides it.
function Map:difficulty()
  if (self:proved_distance(1) or math.huge) == math.huge then return nil end
  local bits = self.driver.handle:difficulty()
  return bits, not bits and "memory" or nil
end

---A rough measure of how much play can change: the most bits in which a key is not the start's.
---@return integer
function Map:most_change() return self.swept and self.driver.handle:most_change() or 0 end

---A hash of the whole graph, with its wins and costs, that is equal for maps that play alike.
---@param deadline number
---@return string? fingerprint nil if a limit hides it.
function Map:fingerprint(deadline)
  if self.limit then return nil end
  local before
  repeat
    local colours, sum = self.driver.handle:refine()
    if not colours then return nil end
    if colours == before then return ("%d %x"):format(self.count, sum) end
    before = colours
  until clock.now() >= deadline
end

---Whether a move between two positions begins a best solution.
---@param from integer
---@param to integer
---@param cost number The move's.
---@return boolean
function Map:is_best(from, to, cost)
  return self.swept and self.driver.handle:is_best(from, to, cost)
end

---The moves that begin a best solution, and where they lead. The first is a move nearer a win.
---@param state any One that is not won, and has a distance.
---@return { move: string, state: any }[]
function Map:best_moves(state)
  local game = self.game
  local from = self:find(state) --[[@as integer]]
  local best = {}
  local nearer = 0
  for _, move in ipairs(game:attempts(state)) do
    local reached = game:attempt(state, move)
    local id = reached ~= nil and self:find(reached)
    if id and self:is_best(from, id, game:cost(state, move)) then
      local at = #best + 1
      if self:distance(id) < self:distance(from) then
        nearer = nearer + 1
        at = nearer
      end
      table.insert(best, at, { move = move, state = reached })
    end
  end
  if best[1] then return best end
  error("a move led to another state when made again; rules must be pure", 0)
end

---Iterates over the best solutions from a state. The first has the fewest moves.
---@param state any One that is won, or whose distance is proved.
---@return fun(): string[]?
function Map:solutions(state)
  local choices = { [0] = { { state = state } } }
  local taken = { [0] = 0 }
  local depth = 0
  return function()
    while depth >= 0 do
      taken[depth] = taken[depth] + 1
      local choice = choices[depth][taken[depth]]
      if not choice then
        depth = depth - 1
      elseif not self.game:won(choice.state) then
        depth = depth + 1
        choices[depth] = self:best_moves(choice.state)
        taken[depth] = 0
      else
        local moves = {}
        for index = 1, depth do
          moves[index] = choices[index][taken[index]].move
        end
        return moves
      end
    end
  end
end

---A best solution from the start, in the fewest moves, if one is proved.
---@return gridpuzzle.Solution?
function Map:solution()
  local win = self:next_at(0, 0)
  if not win then return nil end
  local start = self:state(1)
  if not self.game.has_costs then return costs.solution(self.game, start, self:moves_to(win)) end
  if not self:distance(1) then return nil end
  return costs.solution(self.game, start, self:solutions(start)() --[[@as string[] ]])
end

-- The sweep that follows takes up to half as long again.
local EXPLORING_SHARE = 0.65
-- So few positions are swept in no time, even when none is left.
local ALWAYS_SWEPT = 10000
-- Where it is plain that there is no win, positions are not worth counting until memory runs out.
local MOST_WHEN_HOPELESS = 2000000

---@param self gridpuzzle.Map
---@param driver gridpuzzle.Driver
---@param settings gridpuzzle.Settings
local function explore(self, driver, settings)
  local handle = driver.handle
  local seconds = settings.max_seconds or math.huge
  local deadline = clock.deadline(seconds)
  self.starts = select(2, handle:status())
  local ending = clock.run_until(clock.deadline(seconds * EXPLORING_SHARE), function(slice)
    driver:advance(slice)
    local status, count = handle:status()
    self.count = count
    if settings.progress then settings.progress(count) end
    return status ~= "running" and status
  end)
  self.limit = ending or "seconds"
  if ending == "exhausted" then self.limit = nil end
  if self.count < ALWAYS_SWEPT then deadline = math.huge end
  local outcome = clock.run_until(deadline, function()
    local is_done = handle:sweep()
    if is_done == nil then return "memory" end
    return is_done and "swept"
  end)
  self.swept = outcome == "swept"
  if not self.swept and (not self.limit or self.limit == "moves") then
    self.limit = outcome or "seconds"
  end
end

local map = {}

---Hold the result in a `<close>` variable.
---@param game gridpuzzle.Game
---@param from any
---@param given gridpuzzle.Settings
---@return gridpuzzle.Map
function map.new(game, from, given)
  local settings = setmetatable({ records_graph = true }, { __index = given })
  local self = setmetatable({ count = 0, starts = 0, swept = false, limit = "memory" }, Map)
  local _ <close> = watch.search(game, settings)
  self.game = game
  self.driver = game:drive(from, settings)
  if self.driver then explore(self, self.driver, settings) end
  return self
end

---As `new`, with the checks for mistakes in the rules that a search makes.
---@param game gridpuzzle.Game
---@param from any
---@param given gridpuzzle.Settings
---@return gridpuzzle.Map
function map.audited(game, from, given)
  local review = audit.begin(game, from)
  local reason = game:unsolvable(from)
  local bounds = given
  if reason and not given.max_states then
    bounds = setmetatable({ max_states = MOST_WHEN_HOPELESS }, { __index = given })
  end
  local self = map.new(game, from, bounds)
  local win = self:next_at(0, 0)
  local result = { states = self.count }
  if win then
    result.status = "solved"
    result.moves = self:moves_to(win)
  else
    result.status = self.limit and "limit" or "unsolvable"
    result.reason = reason
  end
  review:conclude(
    result,
    math.min(clock.SLICE, given.max_seconds or math.huge),
    self.driver and self.driver.handle
  )
  if bounds ~= given and not review:stands() then
    self:__close()
    return map.audited(game, from, given)
  end
  self.reason = result.reason
  self.warnings = result.warnings
  return self
end

---A count as users get it: an integer while that is exact, and math.huge past the largest float.
---@param ways number
---@return number
function map.count_of(ways) return ways < 2 ^ 53 and math.tointeger(ways) or ways end

---@class gridpuzzle.Count
---@field ways? number How many best solutions there are, unless a limit hides it.
---@field limit? string That limit.
---@field solution? gridpuzzle.Solution With `ways`, one of them that has the fewest moves.
---@field states integer

-- No number of moves bounds a cheapest solution, so maps grow until one proves the count.
local FIRST_STATES = 1000
local GROWTH = 4

---@param game gridpuzzle.Game
---@param from any
---@param solved gridpuzzle.Result
---@param given gridpuzzle.Settings
---@return gridpuzzle.Count
local function count_cheapest(game, from, solved, given)
  local deadline = clock.deadline(given.max_seconds)
  local most = given.max_states or math.huge
  local bounds = setmetatable({ max_states = FIRST_STATES + solved.states }, { __index = given })
  local states = 0
  while true do
    bounds.max_states = math.min(bounds.max_states * GROWTH, most)
    bounds.max_seconds = clock.left(deadline)
    local near <close> = map.new(game, from, bounds)
    local _, ways = near:distance(1)
    states = states + near.count
    if ways then
      return { ways = map.count_of(ways), solution = near:solution(), states = states }
    end
    if near.limit ~= "states" or bounds.max_states == most then
      return { limit = near.limit, states = states }
    end
  end
end

---Counts the best solutions of a level, and explores no more of it than that takes.
---@param game gridpuzzle.Game
---@param solved gridpuzzle.Result With one of them.
---@param given gridpuzzle.Settings
---@return gridpuzzle.Count
function map.count_best(game, solved, given)
  if game.has_costs then return count_cheapest(game, game.start, solved, given) end
  local near <close> =
    map.new(game, game.start, setmetatable({ max_moves = solved.length }, { __index = given }))
  local _, ways = near:proved_distance(1)
  if not ways then return { limit = near.limit, states = near.count } end
  local solution = { moves = solved.moves, length = solved.length }
  return { ways = map.count_of(ways), solution = solution, states = near.count }
end

-- A map takes no shortcuts, so it may need many times the positions of the search.
local MOST_FOR_A_HINT = 200000

---The solution to take a hint from. Hints from just any cheapest ones could go round on free moves.
---@param game gridpuzzle.Game
---@param from any
---@param solved gridpuzzle.Result With one move at least.
---@param given gridpuzzle.Settings
---@return gridpuzzle.Solution|gridpuzzle.Result
function map.for_hint(game, from, solved, given)
  if game:cost(from, solved.moves[1]) > 0 then return solved end
  local most = given.max_states or MOST_FOR_A_HINT + GROWTH * solved.states
  local bounds = setmetatable({ max_states = most }, { __index = given })
  return count_cheapest(game, from, solved, bounds).solution or solved
end

return map
