-- Shares a search between the exact search and the finder, and says what they have come to.
--
-- The exact search goes first, and the finder takes over when memory or most of the time is gone.
-- With `any`, they go the other way round. One is closed before the other begins, so each has all
-- the memory.
local costs = require "gridpuzzle.engine.costs"
local options = require "gridpuzzle.base.options"

---@class gridpuzzle.Relay: gridpuzzle.Driver
---@field states integer Those of the exact search, once that has run.
---@field is_spent? boolean Its handle is closed, and no other has taken its place.
---@field package game gridpuzzle.Game
---@field package from any
---@field package settings gridpuzzle.Settings
---@field package driver gridpuzzle.Driver
---@field package is_finding boolean
---@field package may_hand_over boolean
---@field package limit? string The one that stopped the exact search, if the finder came after it.
---@field package at_least number
---@field package best? gridpuzzle.Solution
local Relay = {}
Relay.__index = Relay

-- With no limit on time, the finder works for about a third as long as it took to fill the memory.
local BYTES_A_POSITION = 128
local LEAST_POSITIONS = 100000
local MOST_POSITIONS = 1 << 26
-- Threads start by the clock. In less than this, what they take would change what is found.
local MEMORY_FOR_THREADS = 16 << 20
local ROUNDING = 1e-9

---@param limit? number
---@return boolean
local function is_set(limit) return limit ~= nil and limit < math.huge end

---The time at the end that is kept for the finder: a quarter, but little of the first second.
---@param seconds? number
---@return number
local function finders_share(seconds)
  if not seconds or not is_set(seconds) then return 0 end
  return math.min(seconds / 4, math.max(seconds - 1, seconds / 20))
end

---The ids from a start to `id`.
---@param handle gridpuzzle.core.Search
---@param id integer?
---@return integer[]
function Relay.path(handle, id)
  local ids = {}
  while id do
    ids[#ids + 1] = id
    id = handle:parent(id)
  end
  for index = 1, #ids // 2 do
    ids[index], ids[#ids + 1 - index] = ids[#ids + 1 - index], ids[index]
  end
  return ids
end

---@return gridpuzzle.Settings
function Relay:finders_settings()
  local given = self.settings
  local memory = given.max_memory or options.DEFAULT_MEMORY
  local settings = { finds = true, threads = given.threads, max_memory = memory }
  if memory < MEMORY_FOR_THREADS then settings.threads = 1 end
  if not given.any and not is_set(given.max_seconds) then
    local positions = memory / BYTES_A_POSITION
    settings.max_states = math.min(math.max(positions, LEAST_POSITIONS), MOST_POSITIONS)
  end
  return settings
end

---@param finds boolean
---@return boolean has_begun
function Relay:begin(finds)
  local driver = self.game:drive(self.from, finds and self:finders_settings() or self.settings)
  if not driver then return false end
  self.driver = driver
  self.handle = driver.handle
  self.is_best_first = driver.is_best_first
  self.is_finding = finds
  return true
end

---@param game gridpuzzle.Game
---@param from any
---@param settings gridpuzzle.Settings
---@return gridpuzzle.Relay? relay nil if there is no memory.
function Relay.new(game, from, settings)
  local self = { game = game, from = from, settings = settings, states = 0, at_least = 0 }
  local is_bounded = is_set(settings.max_states) or is_set(settings.max_moves)
  self.may_hand_over = not is_bounded and game:has_finder()
  setmetatable(self, Relay)
  return self:begin(self.may_hand_over and settings.any == true) and self or nil
end

function Relay:advance(seconds) self.driver:advance(seconds) end

-- The finder's rounds make no story, so it tells of no step.
function Relay:step()
  if not self.is_finding then return self.driver:step() end
  self.driver:advance(0)
  return nil
end

function Relay:is_hopeless(state) return self.driver:is_hopeless(state) end

---@param id integer A win.
function Relay:keep_if_best(id)
  local moves, cost = self.driver:solution(Relay.path(self.handle, id))
  local found = { moves = moves, length = #moves, cost = cost }
  if not self.best or costs.is_less(costs.of(found), costs.of(self.best)) then self.best = found end
end

---@param is_shortest boolean
---@return gridpuzzle.Result
function Relay:solved(is_shortest)
  local result = self.best --[[@as gridpuzzle.Result]]
  result.status = "solved"
  result.states = self.states
  if self.settings.any then result.shortest = is_shortest end
  return result
end

---@param limit string
---@return gridpuzzle.Result
function Relay:stopped(limit)
  return {
    status = "limit",
    limit = self.limit or limit,
    at_least = math.tointeger(self.at_least) or self.at_least,
    best = self.best,
    states = self.states,
  }
end

---@param limit string
---@return gridpuzzle.Result?
function Relay:hand_over(limit)
  self.may_hand_over = false
  if not self.is_finding then self.limit = limit end
  self.handle:close()
  if self:begin(not self.is_finding) then return nil end
  self.is_spent = true
  return self:stopped(limit)
end

---Looks at what the last work has brought, and sees to it that there is more to do or a result.
---@param seconds_left number
---@return gridpuzzle.Result? result nil while there is more to do.
function Relay:outcome(seconds_left)
  local status, states, last = self.handle:status()
  if not self.limit then self.states = last or states end
  local at_least = self.handle:at_least()
  if not self.game.has_costs then at_least = math.ceil(at_least - ROUNDING) end
  self.at_least = math.max(self.at_least, at_least)
  if status == "solved" then
    self:keep_if_best(last --[[@as integer]])
  end
  if self.best then
    local is_shortest = not self.is_finding or not costs.is_less(self.at_least, costs.of(self.best))
    if is_shortest or self.settings.any then return self:solved(is_shortest) end
  elseif status == "exhausted" then
    return { status = "unsolvable", states = self.states }
  end
  if status == "solved" then
    self
      .handle --[[@as gridpuzzle.core.SpaceSearch]]
      :go_on()
  elseif status == "memory" and self.may_hand_over and seconds_left > 0 then
    return self:hand_over(status)
  elseif status ~= "running" then
    return self:stopped(status)
  end
  if seconds_left <= 0 then return self:stopped "seconds" end
  local is_finders_turn = seconds_left < finders_share(self.settings.max_seconds)
  if is_finders_turn and self.may_hand_over and not self.is_finding then
    return self:hand_over "seconds"
  end
end

return Relay
