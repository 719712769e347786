-- Every position that can be reached, and how far each is from a win. The tools read from this.
local clock = require "gridpuzzle.base.clock"
local search = require "gridpuzzle.engine.search"

---Positions have ids from 1, in order of their distance from the start.
---@class gridpuzzle.Map
---@field count integer
---@field starts integer The first so many positions are starts.
---@field limit? string The limit that cut it short.
---@field swept boolean Whether there was the time and memory to find the distances.
---@field driver? gridpuzzle.Driver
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

---Moves to a win: math.huge at a dead end, and nil where a limit leaves it open.
---@param id integer
---@return number? distance
---@return number? ways How many move sequences are that short.
function Map:distance(id)
  if self.swept and id <= self.count then return self.driver.handle:distance(id) end
end

---A shortest way from a start to a position.
---@param id integer
---@return string[]
function Map:moves_to(id) return (self.driver:solution(search.path(self.driver.handle, id))) end

---The first id after `after`, up to `last`, that is `low` to `high` moves from a win.
---@param low number
---@param high number
---@param unique? boolean Only one with a single shortest solution.
---@param after? integer
---@param last? integer
---@return integer?
function Map:next_at(low, high, unique, after, last)
  if self.swept then
    return self.driver.handle:next_at(low, high, unique, after or 0, last or self.count)
  end
end

---@return integer count
---@return integer? first
function Map:dead_ends()
  if not self.swept then return 0 end
  return select(2, self.driver.handle:summary())
end

-- The sweep that follows takes up to half as long again.
local EXPLORING_SHARE = 0.65
-- So few positions are swept in no time, even when none is left.
local ALWAYS_SWEPT = 10000

---@param self gridpuzzle.Map
---@param driver gridpuzzle.Driver
---@param settings gridpuzzle.Settings
local function explore(self, driver, settings)
  local handle, seconds = driver.handle, settings.max_seconds or math.huge
  local deadline = clock.deadline(seconds)
  if settings.placements then handle:add_placements(settings.placements) end
  self.starts = select(2, handle:status())
  local ending = clock.run_until(clock.deadline(seconds * EXPLORING_SHARE), function()
    driver:advance(clock.SLICE)
    local status, count = handle:status()
    self.count = count
    if settings.progress then settings.progress(count) end
    return status ~= "running" and status
  end)
  self.limit = ending ~= "exhausted" and (ending or "seconds") or nil
  local outcome = clock.run_until(self.count < ALWAYS_SWEPT and math.huge or deadline, function()
    local is_done = handle:sweep()
    return is_done and "swept" or is_done == nil and "memory"
  end)
  self.swept = outcome == "swept"
  if not self.swept then self.limit = self.limit or outcome or "seconds" end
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
  self.driver = game:drive(from, settings)
  if self.driver then explore(self, self.driver, settings) end
  return self
end

---A count as users get it: an integer while that is exact.
---@param ways number
---@return number
function map.count_of(ways) return ways < 2 ^ 53 and math.tointeger(ways) or ways end

---How many shortest solutions there are, given their length; nil if a limit hides it.
---@param game gridpuzzle.Game
---@param length integer
---@param given gridpuzzle.Settings
---@return number?
---@return integer states
function map.count_shortest(game, length, given)
  local near <close> =
    map.new(game, game.start, setmetatable({ max_moves = length }, { __index = given }))
  local _, ways = near:distance(1)
  local is_exact = ways and (near.limit or "moves") == "moves"
  return is_exact and map.count_of(ways --[[@as number]]) or nil, near.count
end

return map
